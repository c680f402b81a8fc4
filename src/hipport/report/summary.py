"""What each command says at its end."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby

from hipport.model import FileChange, Means, Plan, Severity
from hipport.report.coverage import not_covered
from hipport.report.findings import concise, grouped, tally
from hipport.report.next_steps import next_steps
from hipport.report.text import Line, counted, shown_path

_MEANS = {
    Means.GUARD: "Under USE_ROCM guards",
    Means.NEUTRAL_EDIT: "By edits that nvcc reads the same",
    Means.HEADER: "By the header, with no edit",
}


def _split_changes(plan: Plan) -> tuple[list[FileChange], list[FileChange]]:
    """Those to sources, and those in the generated folder."""
    generated = [change for change in plan.changes if change.path.startswith(plan.folder + "/")]
    # Deleted files outside the folder are hipport's too, such as those under the folder's earlier name.
    others = (change for change in plan.changes if not change.path.startswith(plan.folder + "/"))
    return [change for change in others if change.after is not None], generated


def check_summary(plan: Plan) -> Iterator[Line]:
    checked = f"Checked {counted(len(plan.files), 'file')}"
    pending = len(plan.findings) - len(plan.remaining)
    if not plan.findings:
        yield [f"{checked}: ", ("nothing to do.", "green")]
    else:
        yield [
            f"{checked}: {tally(plan.findings)}.",
            f" `hipport convert` deals with {pending}." if pending else "",
        ]
    yield from not_covered(plan)
    yield from _hidden(plan)


def convert_summary(plan: Plan, written: bool, left_out: Sequence[str] = ()) -> Iterator[Line]:
    """`left_out` are the patterns of what the settings keep from being converted."""
    sources, generated = _split_changes(plan)
    folder = shown_path(plan.root / plan.folder)
    edited, wrote = ("Edited", "wrote") if written else ("Would edit", "write")
    if not plan.changes:
        yield [(f"Nothing to change in {counted(len(plan.files), 'file')}.", "bold")]
    else:
        build_files = [
            shown_path(plan.root / change.path) for change in sources if change.path not in plan.files
        ]
        share = f"{len(sources) - len(build_files)} of {counted(len(plan.files), 'file')}"
        and_folder = f" and {wrote} {folder}/" if generated else ""
        yield [
            (
                f"{edited} {share}{and_folder} ({plan.style} style).",
                "bold",
            )
        ]
        by_means = sorted(plan.ported, key=lambda each: (list(Means).index(each.means), -each.count))
        for means, group in groupby(by_means, key=lambda each: each.means):
            yield [f"  {_MEANS[means]}: ", ", ".join(f"{each.rule} ({each.count})" for each in group)]
        if build_files:
            yield ["  Wired into the build: ", ", ".join(build_files)]
    yield []
    yield from _remaining(plan)
    yield from not_covered(plan)
    if left_out:
        yield [(f"Left out by the settings: {', '.join(left_out)}", "dim")]
    if plan.unported_includes:
        files = [shown_path(plan.root / path) for path in plan.unported_includes]
        yield []
        yield [("These included files need edits too, but lie outside the paths you gave:", "bold yellow")]
        yield [f"  hipport convert {shlex.join(files)}"]
    if written:
        yield from next_steps(plan)


def _remaining(plan: Plan) -> Iterator[Line]:
    remaining, hint = plan.remaining, "`hipport check` shows each with its remedy"
    if any(finding.severity is not Severity.NOTE for finding in remaining):
        yield [(f"Needs a person ({tally(remaining)}; {hint}):", "bold")]
    elif remaining:
        yield [("No errors or warnings.", "green"), f" Worth a look ({tally(remaining)}; {hint}):"]
    elif plan.silenced:
        yield [("No new findings.", "green")]
    elif plan.unported_includes or not all(build.is_wired for build in plan.builds):
        yield [("No findings in these files, but the port is not complete.", "green")]
    else:
        yield [("Nothing needs a person.", "green")]
    yield from grouped(plan.root, remaining)
    yield from _hidden(plan)


def _hidden(plan: Plan) -> Iterator[Line]:
    if plan.silenced:
        yield [(f"Not shown: {counted(plan.silenced, 'finding')}, ignored or in the baseline.", "dim")]


def revert_summary(plan: Plan) -> Iterator[Line]:
    sources, generated = _split_changes(plan)
    folder = shown_path(plan.root / plan.folder)
    yield from concise(plan.root, plan.findings)
    if any(change.after is None for change in generated):
        about_folder = f" and removed hipport's files in {folder}/"
    else:
        about_folder = (
            f"; {folder}/ stays for the files that are still ported"
            if (plan.root / plan.folder).is_dir()
            else ""
        )
    yield [(f"Took the port out of {counted(len(sources), 'file')}{about_folder}.", "bold")]
