"""Writes the table at the end of docs/ptx.md, by converting forms of every instruction. Run this file."""

from collections import defaultdict
from typing import NamedTuple

from support import FIXTURES, REPOSITORY

from hipport import Severity, Style
from hipport.pipeline.examples import convert_example
from hipport.rules.kinds import Example
from hipport.rules.ruleset import builtin_rules

PAGE = REPOSITORY / "docs/ptx.md"
_MARK = "<!-- tests/ptx_isa.py writes what follows. -->\n"
_REGISTERS = ".reg .pred p; .reg .b16 h; .reg .b32 r; .reg .b64 l; .reg .f32 f; .reg .f64 d;"


class Entry(NamedTuple):
    chapter: str
    name: str
    forms: tuple[str, ...]


def entries():
    chapter = ""
    for line in (FIXTURES / "ptx/isa.txt").read_text().splitlines():
        if line.startswith("="):
            chapter = line[2:]
        elif not line.startswith("#"):
            name, forms = line.split(": ", 1)
            yield Entry(chapter, name, tuple(forms.split(" | ")))


def outcomes():
    """For each form, the rules that translate it and those that report it as an error."""
    forms = [form for entry in entries() for form in entry.forms]
    statements = (f'asm volatile("{{ {_REGISTERS} {form}; }}");' for form in forms)
    text = "\n".join(["__device__ void f() {", *statements, "}\n"])
    conversion = convert_example(Example(text, 1), builtin_rules(), Style.GUARDS).conversion
    found = {form: ([], []) for form in forms}
    for finding in conversion.findings:
        if finding.severity is Severity.ERROR:
            found[forms[finding.line - 2]][not finding.pending].append(finding.rule)
    return found


def _quoted(names):
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names)).replace("|", r"\|")


def _shortened(form):
    """The name alone, unless it is the operands that keep the form from being translated."""
    return form if form.startswith(("bar.", "min.", "max.")) else form.split()[0]


def page():
    found, rows = outcomes(), defaultdict(list)
    for chapter, name, forms in entries():
        translating, reporting = ([rule for form in forms for rule in found[form][side]] for side in (0, 1))
        exceptions = [_shortened(form) for form in forms if found[form][1]]
        result = (
            f"Translated by {_quoted(translating)}" if translating else f"Reported as {_quoted(reporting)}"
        )
        result += f". Reported: {_quoted(exceptions)}" if translating and reporting else ""
        rows[chapter].append(f"| {_quoted(name.split(', '))} | {result} |\n")
    heading = "\n### {}\n\n| Instruction | What becomes of it |\n|---|---|\n"
    tables = (heading.format(chapter) + "".join(lines) for chapter, lines in rows.items())
    return PAGE.read_text().partition(_MARK)[0] + _MARK + "".join(tables)


if __name__ == "__main__":
    PAGE.write_text(page())
