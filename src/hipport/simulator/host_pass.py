"""Compiles a file's host code for `simulate`, from the cache where that gives the build all it asks for."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hipport.project import cache
from hipport.toolchain.compiler_runs import SCRATCH, Job, run_job
from hipport.toolchain.dependencies import SCRATCH_PREFIX, digest

# These write or read files that the cache does not know of, or print what a build reads.
_BEYOND_THE_CACHE = re.compile(
    r"--coverage|-ftest-coverage|-fprofile.*|-gsplit-dwarf.*|--?save-temps.*|-ftime-trace.*|-fstack-usage|"
    r"-MJ.*|-MF.+|-Wp,-M.*|-include-pch|-fmodules.*|--?serialize-diagnostics|.*-header|-v|-###|-|/dev/.*"
)


def compile_host_code(job: Job, output: Path, use_cache: bool) -> None:
    """Writes the object, its make rules and the compiler's messages, as the compiler would."""
    # With line tables, a report can say where an allocation was made.
    job = replace(job, arguments=("-gline-tables-only", *job.arguments, "-c"))
    if not use_cache or any(map(_BEYOND_THE_CACHE.fullmatch, job.arguments)):
        _compile_directly(job, output)
        return
    job, rules = _with_named_rules(job, output)
    key = digest("make rules", job)
    kept_rules = cache.load(key) if rules else None
    outcome = run_job(job, use_cache=True)
    if rules and outcome.cached and kept_rules is None:
        outcome = run_job(job, use_cache=False)
    sys.stderr.buffer.write(os.fsencode(outcome.messages))
    if outcome.output is None:
        raise subprocess.CalledProcessError(1, job.compiler.path)
    output.write_bytes(outcome.output)
    if rules and outcome.cached:
        rules.write_bytes(kept_rules or b"")
    elif rules:
        cache.store(key, rules.read_bytes())


def _with_named_rules(job: Job, output: Path) -> tuple[Job, Path | None]:
    """The compiler would name the file of rules, and their target, after the job's temporary output."""
    arguments, rules = list(job.arguments), output.with_suffix(".d")
    if not {"-MD", "-MMD"}.intersection(arguments):
        return job, None
    while "-MF" in arguments:
        at = arguments.index("-MF")
        rules = Path(arguments[at + 1])
        del arguments[at : at + 2]
    if not any(each.startswith(("-MT", "-MQ")) for each in arguments):
        arguments += ["-MQ", str(output)]
    # As one word, or the cache would take the file for an input.
    return replace(job, arguments=(*arguments, f"-MF{rules}")), rules


def _compile_directly(job: Job, output: Path) -> None:
    with TemporaryDirectory(prefix=SCRATCH_PREFIX) as scratch:
        for name, content in job.inputs.items():
            Path(scratch, name).write_bytes(content)
        arguments = (each.replace(SCRATCH, scratch) for each in job.arguments)
        subprocess.run([job.compiler.path, *arguments, "-o", str(output)], check=True, close_fds=False)
