"""What a pull request's text says was tested, and what was not."""

import shlex
from collections.abc import Iterator

from hipport.pipeline.describe.description import Description
from hipport.pipeline.describe.stored_results import Share, SimulatedRun, Simulation, Verified
from hipport.report.coverage import GAPS
from hipport.report.markdown import bullets, code, names, prose
from hipport.report.text import counted

_MOST_GPUS = 8


def tested(port: Description, results: int, places: int) -> Iterator[str]:
    yield from bullets(port.verified, lambda each: "\n".join(_verified(each, places)), results)
    yield from bullets(port.simulations, lambda each: "\n".join(_simulated(each, places)), results)
    if port.stale:
        yield (
            f"- **Out of date, and left out:** {names([each.name for each in port.stale], places)}, "
            "made from other code or other settings than these."
        )
    elif not port.verified and not port.simulations:
        yield "No test results were given. hipport has only read the sources."


def _verified(result: Verified, places: int) -> Iterator[str]:
    shares = (result.gpu_files, result.host_files, result.links, result.same_ptx)
    is_whole = result.gpu_files.total and all(each.good == each.total for each in shares)
    verdict = "failed" if not result.passed else "passed" if is_whole else "incomplete"
    yield f"**Compiling: {verdict}.** `hipport verify` used {prose(result.hipcc)}."
    gpus = names(result.architectures, _MOST_GPUS)
    yield (
        f"  - {_share(result.gpu_files, 'GPU file')} compiled for {gpus}, with "
        f"{counted(result.kernels, 'kernel')}."
    )
    if result.host_files.total:
        yield f"  - {_share(result.host_files, 'host file')} compiled."
    if result.links.total:
        yield f"  - {_share(result.links, 'link step')} succeeded."
    if result.same_ptx.total:
        base = f"at {code(result.base)}" if result.base else "with the AMD branches taken out"
        yield (
            f"  - For NVIDIA, {_share(result.same_ptx, 'file')} gave the same GPU code (PTX) as {base}, "
            f"using {prose(result.nvcc)}."
        )
    yield from bullets(result.problems, lambda each: f"{code(each[0])}: {prose(each[1])}", places, "  ")


def _share(share: Share, noun: str) -> str:
    return f"{share.good} of {counted(share.total, noun)}"


def _simulated(result: Simulation, places: int) -> Iterator[str]:
    verdict = "passed" if result.passed else "failed" if result.has_failed else "inconclusive"
    yield (
        f"**Running in a simulator: {verdict}.** `hipport simulate` ran {code(shlex.join(result.command))} "
        "with the AMD build's kernels on the CPU."
    )
    yield from bullets(result.runs, lambda each: "\n".join(_run(each, places)), _MOST_GPUS, "  ")
    if missing := result.architectures[len(result.runs) :]:
        yield f"  - It was interrupted before it ran as {names(missing, _MOST_GPUS)}."
    if any(run.unbuilt_edits for run in result.runs):
        yield "  - Nothing was built after the last edit, so it may have run older code."
    if result.stale_guards:
        yield "  - Some AMD branches were older than their CUDA code, so it did not run that code."


def _run(run: SimulatedRun, places: int) -> Iterator[str]:
    launches = f"{run.launches} launch{'' if run.launches == 1 else 'es'}"
    work = f"{counted(run.kernels, 'kernel')} ran in {launches}" if run.launches else "no kernel ran"
    found = f"{counted(len(run.errors), 'error')} and {counted(len(run.warnings), 'warning')}"
    yield (
        f"As {code(run.arch)} ({run.lanes} lanes): {work}, with {found}. The command exited with "
        f"{run.exit_code}."
    )
    yield from bullets([*run.errors, *run.warnings], code, places, "    ")


def not_tested(port: Description, places: int) -> Iterator[str]:
    yield (
        "- **Nothing ran on an AMD GPU**, as far as hipport knows: none of its checks uses one. "
        "Speed was not measured."
    )
    yield from _not_compiled(port, places)
    lanes = {run.lanes for each in port.simulations if each.passed for run in each.runs}
    if not lanes:
        yield "- No run shows that the AMD build gives the right answers."
    else:
        yield (
            "- The simulator ran only the kernels that the command launched. It has not been compared "
            "with hardware."
        )
        yield from (f"- No run passed for GPUs with {each} lanes." for each in sorted({32, 64} - lanes))
    yield from _left_out(port, places)


def _not_compiled(port: Description, places: int) -> Iterator[str]:
    compiled = frozenset[str]().union(*(each.compiled for each in port.verified))
    if not port.verified:
        yield "- No result of `hipport verify` shows that every file compiles for AMD GPUs."
    elif others := [each.path for each in port.plan.gpu_files if each.path not in compiled]:
        yield f"- No result shows that these compile for AMD GPUs: {names(others, places)}."
    if port.verified and not any(each.links.good for each in port.verified):
        yield "- `hipport verify` linked no program or library."
    is_compared = any(each.same_ptx.total for each in port.verified)
    yield (
        "- The CUDA build's own tests were not run by hipport"
        + ("." if is_compared else ", and its GPU code was not compared with that from before the port.")
    )


def _left_out(port: Description, places: int) -> Iterator[str]:
    plan, settings = port.plan, port.project.settings
    left_out = {
        kind: list(dict.fromkeys(each.path for each in plan.remaining if each.rule in rules))
        for kind, rules in GAPS.items()
    }
    left_out |= {
        "Excluded from the port by the settings": list(settings.exclude),
        "Built only for CUDA, by the settings": list(settings.cuda_only),
        "Projects with settings of their own, which this text leaves out": [
            p for each in plan.nested for p in each
        ],
        "This text covers only": [] if "." in port.project.paths else list(port.project.paths),
    }
    yield from (f"- {kind}: {names(paths, places)}." for kind, paths in left_out.items() if paths)
