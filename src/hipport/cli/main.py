"""The command line. Exit codes: 0 nothing left to do, 1 errors remain, 2 could not run."""

import sys
from importlib import import_module
from typing import Any

import click

from hipport.model import HipportError

_MODULE_OF = {
    "convert": "convert",
    "check": "check",
    "flags": "convert",
    "verify": "verify",
    "run": "run",
    "revert": "convert",
    "rule": "rules",
    "test": "rules",
    "audit": "rules",
}


class _Commands(click.Group):
    """Imports only the command that is run, since a commit hook waits for each import."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULE_OF.get(cmd_name)
        return getattr(import_module(f"hipport.cli.{module}"), cmd_name) if module else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Every file is whole; run the command again to finish.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            raise
        except (HipportError, OSError) as error:
            from hipport.report.text import write

            write([[("error: ", "bold red"), str(error)]], sys.stderr)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hipport")
def main() -> None:
    """Port CUDA projects to AMD GPUs, and leave their NVIDIA build as it was."""
