"""The closing lines of `simulate`."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from hipport.pipeline.own_build import Simulated
from hipport.report.comparison import Run, differences
from hipport.report.text import Line, counted
from hipport.simulator.execute import Ended
from hipport.simulator.support import usual_wave_size

_MOST_REPORTS_SHOWN = 20
_MOST_DIFFERENCES_SHOWN = 40
_LONGEST_NAME = 160
_VARYING = [
    re.compile(
        r"(?i)\d *(?:[mun\N{MICRO SIGN}]?s|(?:m|u|milli|micro|nano)?sec(?:ond)?s?)\b|\w/s(?:ec)?\b|flops?\b"
    ),
    re.compile(r"(?i)(?:\b(?:run)?time|elapsed|duration|throughput|bandwidth|speed-?up)\b.*\d|\d:\d\d:\d\d"),
    re.compile("hipport simulator"),
]


def summary(run: Simulated) -> Iterator[Line]:
    """Repeats the simulator's reports, since test runners hide what their programs print."""
    journal = run.journal
    reports = [*journal.errors, *journal.warnings]
    yield []
    yield from ([report] for report in reports[:_MOST_REPORTS_SHOWN])
    if len(reports) > _MOST_REPORTS_SHOWN:
        yield [(f"(and {len(reports) - _MOST_REPORTS_SHOWN} more)", "dim")]
    launches = f"{journal.launches} launch{'' if journal.launches == 1 else 'es'}"
    work = f"{counted(journal.kernels, 'kernel')} ran in {launches}"
    if journal.library_calls:
        work += f", beside {counted(journal.library_calls, 'library call')}"
    found = f"{counted(len(journal.errors), 'error')} and {counted(len(journal.warnings), 'warning')}"
    yield [(f"{_label(run)}: {work}, with {found}. The command exited with {run.code}.", "bold")]
    yield [(f"It ran in {run.folder}", "dim")]
    if not journal.launches:
        yield [("NO KERNEL RAN, so this says nothing about the port's kernels.", "bold red")]
        yield ["  That is expected of a command that only builds. Tests may need a switch, such as GPU=1."]
    if journal.errors and run.code == 0:
        yield [("THE COMMAND PASSED, BUT THE SIMULATOR STOPPED A PROGRAM with the errors above.", "bold red")]


def verdict(runs: Sequence[Simulated]) -> Iterator[Line]:
    """Only the exit codes decide, since much that a build or a test runner prints varies from run to run."""
    first, second = runs
    work = list(_differences_in_work(first, second))
    printed = [Run(_label(run), Ended(run.code, 0, *run.printed)) for run in runs]
    output = list(islice(differences(printed[0], printed[1], _VARYING), _MOST_DIFFERENCES_SHOWN + 1))
    yield from work
    if output:
        yield [
            (
                "What they printed differs. (ignored) stands for a line with a timing or the GPU's name.",
                "bold yellow",
            )
        ]
        yield from output[:_MOST_DIFFERENCES_SHOWN]
    if output[_MOST_DIFFERENCES_SHOWN:]:
        yield [("(more lines differ)", "dim")]
    if first.code != second.code:
        codes = ", and ".join(f"{_label(run)} exits with {run.code}" for run in runs)
        yield [("The runs differ. ", "bold red"), f"{codes}."]
        return
    alike = " They ran the same kernels, and printed the same but for timings."
    remark = " See above for what differs." if work or output else alike if first.journal.launches else ""
    yield [(f"{_label(first)} and {_label(second)} both exit with {first.code}.", "bold"), remark]


def _differences_in_work(first: Simulated, second: Simulated) -> Iterator[Line]:
    for run, other in ((first, second), (second, first)):
        if own := sorted(run.journal.kernel_names - other.journal.kernel_names):
            yield [(f"{counted(len(own), 'kernel')} ran only on {_label(run)}:", "bold yellow")]
            yield from ([f"  {name[:_LONGEST_NAME]}"] for name in own[:_MOST_REPORTS_SHOWN])
    if first.journal.launches != second.journal.launches:
        counts = " and ".join(f"{run.journal.launches} on {_label(run)}" for run in (first, second))
        yield [(f"The number of launches differs: {counts}.", "bold yellow")]


def _label(run: Simulated) -> str:
    return f"{run.arch} ({usual_wave_size(run.arch)} lanes)"
