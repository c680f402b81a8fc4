"""What editors and shells need to know."""

import json

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("subject", type=click.Choice(["rule", "settings"]))
def schema(subject: str) -> None:
    """Print the JSON schema of a rule file or of hipport.toml, for your editor."""
    from hipport.project.settings import settings_schema
    from hipport.rules.schema import rule_schema  # `--help` loads this module, and needs no YAML parser.

    click.echo(json.dumps(rule_schema() if subject == "rule" else settings_schema(), indent=2))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes a shell complete hipport's arguments."""
    script = get_completion_class(shell)
    assert script
    click.echo(script(ctx.find_root().command, {}, "hipport", "_HIPPORT_COMPLETE").source())
