"""Shows where two runs of a program differ."""

import difflib
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hipport.report.text import Line
from hipport.simulator.execute import NOT_MODELLED, TIME_LIMIT, Ended

_MOST_LINES_SHOWN = 200
_MOST_LINES_ALIGNED = 2000
_CONTEXT = 3
_STYLES = {"-": "red", "+": "green", "@": "cyan"}
_SIMULATOR_MESSAGE = re.compile(
    r".*: (error|warning) [a-z-]+ .*\n  in kernel .*\n|hipport: (error|warning) .*\n"
)

Patterns = Sequence[re.Pattern[str]]


class Run(NamedTuple):
    label: str
    ended: Ended


def exit_code(first: Run, second: Run, ignored: Patterns) -> int:
    if unfinished := _unfinished(first, second):
        return unfinished.ended.code
    return 1 if _differ(first, second, ignored) else first.ended.code


def _unfinished(*runs: Run) -> Run | None:
    """One that the simulator gave up on, which says nothing of the program."""
    return next((run for run in runs if run.ended.code in (TIME_LIMIT, NOT_MODELLED)), None)


def _differ(first: Run, second: Run, ignored: Patterns) -> bool:
    return first.ended.code != second.ended.code or _output(first, ignored) != _output(second, ignored)


def comparison(first: Run, second: Run, ignored: Patterns) -> tuple[list[Line], list[Line]]:
    """For stdout, the output or its differences. For stderr, the simulator's messages and the verdict."""
    remarks: list[Line] = [
        [line]
        for run in (first, second)
        for message in _SIMULATOR_MESSAGE.finditer(_text(run.ended.stderr))
        for line in message[0].splitlines()
    ]
    if unfinished := _unfinished(first, second):
        verdict = f"The runs were not compared: {unfinished.label} stopped with {unfinished.ended.code}."
        return [], [*remarks, [(verdict, "bold red")]]
    if not _differ(first, second, ignored):
        printed = "the same" if _output(first, ignored) else "nothing"
        verdict = f"{first.label} and {second.label} print {printed}, and exit with {first.ended.code}."
        remarks += [*([line] for line in _own_errors(first)), [(verdict, "bold")]]
        return [[line.removesuffix("\r")] for line in _lines(_text(first.ended.stdout))], remarks
    codes = ", and ".join(f"{run.label} exits with {run.ended.code}" for run in (first, second))
    remarks.append(
        [("The runs differ. ", "bold red"), f"{codes}. To leave out timings or the GPU's name, use --ignore."]
    )
    return list(differences(first, second, ignored)), remarks


def _text(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def _lines(text: str) -> list[str]:
    """`splitlines` would make several different bytes of a binary output the same."""
    return text.removesuffix("\n").split("\n") if text else []


def _own_errors(run: Run) -> list[str]:
    return _SIMULATOR_MESSAGE.sub("", _text(run.ended.stderr)).splitlines()


def _output(run: Run, ignored: Patterns) -> list[str]:
    lines = [*_lines(_text(run.ended.stdout)), *(f"(stderr) {line}" for line in _own_errors(run))]
    return ["(ignored)" if any(pattern.search(line) for pattern in ignored) else line for line in lines]


def differences(first: Run, second: Run, ignored: Patterns) -> Iterator[Line]:
    before, after = _output(first, ignored), _output(second, ignored)
    # Aligning takes quadratic time, so only the stretch from the first difference on is looked at.
    same = next(
        (n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b),
        min(map(len, (before, after))),
    )
    skipped = max(0, same - _CONTEXT)
    window = slice(skipped, skipped + _MOST_LINES_ALIGNED)
    lines = difflib.unified_diff(
        before[window], after[window], first.label, second.label, n=_CONTEXT, lineterm=""
    )
    for line in islice(lines, _MOST_LINES_SHOWN):
        if line.startswith("@@"):
            line = re.sub(r"(?<=[-+])\d+", lambda number: str(int(number[0]) + skipped), line)
        yield [(line, _STYLES.get(line[:1], ""))]
    if next(lines, None) or before[window.stop :] != after[window.stop :]:
        yield [("(more lines differ)", "dim")]
