"""What the tests share."""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

import hipport
from hipport.cli.main import main
from hipport.pipeline.examples import convert_example
from hipport.rules.kinds import Example
from hipport.rules.ruleset import builtin_rules

REPOSITORY = Path(__file__).parent.parent
FIXTURES = REPOSITORY / "fixtures"
STYLES = list(hipport.Style)
SHUFFLE = "__device__ int first(int v) {\n  return __shfl_sync(~0u, v, 0);\n}\n"


def source(text):
    return dedent(text).lstrip("\n")


def without_hashes(text):
    return re.sub(r"  // hipport [0-9a-f]{4}", "", text)


def convert(text, style=hipport.Style.GUARDS):
    """Convert one file in memory. Returns its text, and the rule and line of what needs a person."""
    conversion = convert_example(Example(text, 1), builtin_rules(), style).conversion
    remaining = [
        (finding.rule, finding.line) for finding in sorted(conversion.findings) if not finding.pending
    ]
    return conversion.document.text, remaining


@dataclass(frozen=True)
class Project:
    root: Path

    def write(self, files):
        for name, content in files.items():
            file = self.root / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else source(content).encode())

    def read(self, name):
        return (self.root / name).read_text()

    def edit(self, name, old, new):
        assert old in self.read(name)
        (self.root / name).write_text(self.read(name).replace(old, new, 1))

    @property
    def header(self):
        return self.read("hip_compat/cuda_to_hip.h")

    def snapshot(self):
        files = (file for file in self.root.rglob("*") if file.is_file())
        return {file.relative_to(self.root).as_posix(): file.read_bytes() for file in files}

    def run(self, *arguments, exit_code=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    def findings(self, *paths):
        return [(found.path, found.line, found.rule) for found in hipport.plan(paths or self.root).findings]
