"""The closing lines of `simulate`."""

from collections.abc import Iterator, Sequence

from hipport.pipeline.own_build import Simulated
from hipport.report.text import Line, counted
from hipport.simulator.support import usual_wave_size

_MOST_REPORTS_SHOWN = 20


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


def verdict(runs: Sequence[Simulated]) -> Line:
    first, second = runs
    if first.code != second.code:
        codes = ", and ".join(f"{_label(run)} exits with {run.code}" for run in runs)
        return [("The runs differ. ", "bold red"), f"{codes}."]
    same = f"{_label(first)} and {_label(second)} both exit with {first.code}."
    return [(same, "bold"), " What they printed was not compared."]


def _label(run: Simulated) -> str:
    return f"{run.arch} ({usual_wave_size(run.arch)} lanes)"
