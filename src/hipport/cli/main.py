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
    "simulate": "simulate",
    "describe": "describe",
    "init": "init",
    "revert": "convert",
    "rule": "rules",
    "test": "rules",
    "audit": "rules",
    "schema": "editors",
    "completion": "editors",
}
# For the list of commands, which would cut each one's own help short.
_SUMMARIES = {
    "convert": "Port a project's sources and build files in place.",
    "check": "Report what is left to convert, and what needs a person.",
    "flags": "Print the compiler flags that the port needs.",
    "verify": "Compile and link the port, and compare the NVIDIA build's PTX.",
    "run": "Run a converted program in the CPU simulator.",
    "simulate": "Run the project's own build and tests in the CPU simulator.",
    "describe": "Write the text of a pull request for the port.",
    "init": "Add a settings file, a pre-commit hook and a CI job.",
    "revert": "Remove the port, and keep your own edits.",
    "rule": "Explain a rule, or say how a CUDA name is ported.",
    "test": "Run the examples in rule files.",
    "audit": "Compare the name tables with installed CUDA and HIP headers.",
    "schema": "Print the JSON schema of rule files or of the settings.",
    "completion": "Print a completion script for a shell.",
}
_EXAMPLES = {
    "": {
        "convert .": "port the project in this folder",
        "check": "fail if the port has fallen behind",
        "rule __shfl_sync": "say what becomes of a CUDA name",
    },
    "convert": {
        "convert --diff .": "show the changes, and write nothing",
        "convert src include": "port two folders",
        "convert --style header .": "make the smallest diff",
    },
    "check": {
        "check --strict": "fail on warnings too",
        "check --select hazards src": "report only code that compiles but misbehaves",
        "check --output-format html -o amd.html": "write the report as a web page",
        "check --update-baseline": "report only new findings from now on",
    },
    "flags": {"flags": "for hipcc", "flags --host": "for g++"},
    "verify": {"verify src --arch gfx90a": "compile the port with hipcc"},
    "run": {"run test.cu --arch gfx90a": "run it on the CPU, with 64 lanes"},
    "simulate": {
        "simulate -- make check": "the project's own tests, with 64 lanes",
        "simulate --compare -- make check": "with 64 and with 32 lanes",
    },
    "describe": {
        "describe -o port.md": "the text of the pull request",
        "describe --verify verify.json --simulate simulate.json": "with what the tests showed",
    },
    "init": {
        "init": "settings, commit hook and CI job",
        "init gpu --ci gitlab": "for one folder of a repository",
    },
    "revert": {
        "revert --diff": "show the changes, and write nothing",
        "revert src/kernel.cu": "revert one file",
    },
    "rule": {"rule lane-spinlock": "explain a rule", "rule cudaMalloc": "say what becomes of a name"},
    "test": {"test my-rules/": "run the examples of your own rules"},
    "audit": {"audit --hip-include /opt/rocm/include": "compare with that ROCm"},
    "schema": {"schema rule > rule.schema.json": "for a YAML language server"},
    "completion": {"completion bash >> ~/.bashrc": "complete commands, options and rule ids"},
}


def _examples(command: str) -> str | None:
    examples = _EXAMPLES.get(command, {})
    width = max(map(len, examples), default=0)
    lines = (f"  hipport {line.ljust(width)}  # {meaning}" for line, meaning in examples.items())
    return "\n".join(["\b", "Examples:", *lines]) if examples else None  # `\b` keeps click from rewrapping.


class _Commands(click.Group):
    """Imports only the command that is run, since a commit hook waits for each import."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        command: click.Command = getattr(import_module(f"hipport.cli.{_MODULE_OF[cmd_name]}"), cmd_name)
        command.epilog = command.epilog or _examples(cmd_name)
        command.short_help = _SUMMARIES[cmd_name]
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. No file is half written; run the command again to finish.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            raise
        except (HipportError, OSError) as error:
            from hipport.report.text import write

            write([[("error: ", "bold red"), str(error)]], sys.stderr)
            ctx.exit(2)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=_examples(""),
)
@click.version_option(None, "-V", "--version", package_name="hipport", prog_name="hipport")
def main() -> None:
    """Port CUDA projects to AMD GPUs, and leave their NVIDIA build as it was."""
