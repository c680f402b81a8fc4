"""The text of a pull request, for maintainers who do not know hipport."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import replace

from hipport.model import Finding, Means, Ported, Severity
from hipport.pipeline.describe.description import Description
from hipport.pipeline.describe.port_changes import RuleEdits
from hipport.report.findings import tally
from hipport.report.markdown import bullets, code, names, prose, shell_block
from hipport.report.next_steps import next_steps
from hipport.report.pull_request_tests import not_tested, tested
from hipport.report.text import counted

MOST_BYTES = 60_000
"""GitHub takes 65,536 characters. The rest is for the author's own words."""
_LIST_LENGTHS = ((200, 5), (100, 3), (40, 2), (15, 1), (5, 1), (1, 1))
"""How many rules or results a list may have, and how many places each of them. The first to fit is used."""


def pull_request(port: Description) -> str:
    for rules, places in _LIST_LENGTHS:
        sections = {
            "What changed, and why": _changes(port, rules, places),
            "How to build": _building(port, places),
            "How to review": _reviewing(port, places),
            "What was tested": tested(port, rules, places),
            "What needs a person": _findings(port, rules, places),
            "What was not tested": not_tested(port, places),
        }
        lines = [
            *_opening(port),
            *(line for name, body in sections.items() for line in ("", f"## {name}", "", *body)),
        ]
        if len((text := "\n".join(lines) + "\n").encode()) <= MOST_BYTES:
            break
    return text


def _opening(port: Description) -> Iterator[str]:
    action = "updates the build" if port.is_update else "adds a build"
    where = (
        ""
        if port.place == "."
        else f" of the project in {code(port.place + '/')}, where all the paths below start"
    )
    yield (
        f"This {action} for AMD GPUs (ROCm){where}. It compiles the same sources as the CUDA build, which "
        "stays "
        "the default and needs nothing new. The port was made with hipport, a tool that adapts CUDA code "
        "to HIP, "
        "AMD's counterpart of CUDA."
    )
    pending = [each for each in port.plan.findings if each.pending]
    errors = sum(each.severity is Severity.ERROR for each in port.plan.remaining)
    failures = [not each.passed for each in port.verified] + [each.has_failed for each in port.simulations]
    problems = [
        *([f"`hipport convert` still has {counted(len(pending), 'change')} to make."] * bool(pending)),
        *([f"A person must fix {counted(errors, 'error')}."] * bool(errors)),
        *(["A test failed."] * any(failures)),
    ]
    if problems:
        yield from ("", f"**The port is not finished.** {' '.join(problems)}")


def _changes(port: Description, rules: int, places: int) -> Iterator[str]:
    changes, folder = port.changes, code(port.plan.folder + "/")
    introductions = {
        Means.GUARD: (
            f"**Code for AMD, beside the original.** It stands under `#if defined({changes.guard_macro})`, "
            "and the original lines under `#else`. Functions that start with `hipport::` are defined in "
            f"{folder}."
        ),
        Means.NEUTRAL_EDIT: "**Small edits that both builds read.** They mean the same to nvcc as before.",
    }

    def edits(each: RuleEdits) -> str:
        files = [path for path, _ in each.places.most_common()]
        where = f"{counted(each.places.total(), 'place')} in {names(files, places)}"
        return f"{code(each.rule)} ({where}): {_explained(port, each.rule)}"

    def supplied(each: Ported) -> str:
        return f"{code(each.rule)} ({counted(each.count, 'name')}): {_explained(port, each.rule)}"

    yield (
        "NVIDIA's GPUs run threads in *warps* of 32 *lanes*, and AMD's in *wavefronts* of 64 or 32. In "
        "the port a warp always has 32 lanes, as CUDA code expects. Each item below starts with the name "
        "of hipport's rule, which `hipport rule NAME` explains."
    )
    yield ""
    for means, introduction in introductions.items():
        if made := [each for each in changes.edits if each.means is means]:
            yield from (introduction, "", *bullets(made, edits, rules), "")
    if not port.base:
        yield (
            "Edits that both builds read, such as a test for `__CUDACC__` that also accepts the HIP "
            "compiler, "
            "are not listed, since there was no earlier commit to compare with."
        )
        yield ""
    if changes.build_files:
        yield (
            f"**The build.** Lines in {names(changes.build_files, places)} bring in {folder} for the AMD "
            "build."
        )
        yield ""
    size = f"{counted(len(port.generated), 'file')}, {counted(sum(port.generated.values()), 'line')}"
    yield (
        f"**A generated folder, {folder}** ({size}). It holds the support for the AMD build, and headers "
        "that give "
        "CUDA's names their meaning on AMD GPUs, so that the code which uses those names needs no edit."
    )
    by_header = sorted(
        (each for each in port.plan.ported if each.means is Means.HEADER), key=lambda each: -each.count
    )
    if by_header:
        yield from ("", "<details><summary>What the headers supply</summary>", "")
        yield from (*bullets(by_header, supplied, rules), "", "</details>")


def _explained(port: Description, rule_id: str) -> str:
    rule = port.rules.get(rule_id)
    return f"{prose(rule.summary)} {prose(rule.reason)}" if rule else ""


def _building(port: Description, places: int) -> Iterator[str]:
    wired = tuple(each for each in port.plan.builds if each.is_wired)
    with chdir(port.plan.root):
        lines = [piece for line in next_steps(replace(port.plan, builds=wired)) for piece in line]
    # Headings and remarks have a style, and commands have none.
    commands = [each.strip() for each in lines if isinstance(each, str)]
    if commands:
        place = [] if port.place == "." else [f"cd {shlex.quote('./' + port.place)}"]
        yield "With ROCm 6.4 or later, and the name of your GPU in place of `gfx90a`:"
        yield from ("", *shell_block([*place, *commands]), "")
    runnable = [each.path for each in wired if each.has_command]
    if len(runnable) > len(commands):
        yield from (f"The builds in {names(runnable[len(commands) :], places)} are run in the same way.", "")
    if unwired := [each.path for each in port.plan.builds if not each.is_wired]:
        yield from (f"The port is not part of the build in {names(unwired, places)}.", "")
    yield "The CUDA build is run as before."


def _reviewing(port: Description, places: int) -> Iterator[str]:
    changes, folder = port.changes, code(port.plan.folder + "/")
    if changes.guard_macro:
        yield (
            f"- Compare each `#if defined({changes.guard_macro})` branch with its `#else` branch, which is "
            "all that "
            "nvcc compiles. The `// hipport` comment is a checksum, by which the tool knows its own work."
        )
    if changes.hand_edited:
        yield f"- A person has edited the AMD branch at {names(changes.hand_edited, 4 * places)}."
    if port.not_generated:
        yield f"- A person has written or edited {names(port.not_generated, 4 * places)}."
    if port.base and changes.others:
        yield (
            f"- Read {names(changes.others, 4 * places)} in full. The changes there since "
            f"{code(port.base.commit[:12])} go beyond those of `hipport convert`, and may affect the "
            "CUDA build."
        )
    yield (
        f"- In {folder}, read the README first. The CUDA build compiles none of its files. `hipport check` "
        "fails if they or the AMD branches fall behind the CUDA code."
    )
    yield (
        "- After the merge, edit the CUDA code as before, and run `hipport convert` to update the AMD side. "
        "`hipport revert` takes the port out again."
    )


def _findings(port: Description, rules: int, places: int) -> Iterator[str]:
    plan = port.plan
    if pending := list(dict.fromkeys(each.path for each in plan.findings if each.pending)):
        yield from (
            f"Run `hipport convert`: the port is missing or out of date in {names(pending, places)}.",
            "",
        )
    if plan.unported_includes:
        yield from (f"Included files that are not ported yet: {names(plan.unported_includes, places)}.", "")
    groups: dict[tuple[int, str], list[Finding]] = defaultdict(list)
    for finding in plan.remaining:
        groups[list(Severity).index(finding.severity), finding.rule].append(finding)
    if groups:
        yield (
            f"`hipport check` reports {tally(plan.remaining)}. An error will not build or is known to go "
            "wrong on "
            "AMD GPUs, a warning may go wrong, and a note is worth a look."
        )
        yield ""
        yield from bullets(
            [groups[key] for key in sorted(groups)], lambda each: _group(port, each, places), rules
        )
    else:
        yield f"`hipport check` reports nothing{' else' if pending or plan.unported_includes else ''}."
    if plan.silenced:
        yield from (
            "",
            f"The project's settings or its baseline hide {counted(plan.silenced, 'more finding')}.",
        )


def _group(port: Description, findings: Sequence[Finding], places: int) -> str:
    first = findings[0]

    def place(each: Finding) -> str:
        return f"{code(f'{each.path}:{each.line}')}: {prose(each.message)}"

    head = f"{code(first.rule)} ({tally(findings)}): {_explained(port, first.rule)} {prose(first.help)}"
    return "\n".join([head.rstrip(), *bullets(findings, place, places, "  ")])
