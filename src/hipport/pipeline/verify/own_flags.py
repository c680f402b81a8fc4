"""Finds out how the project is built: from a compile database, or else from the build itself."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from hipport.buildsys.glue.nvcc_flags import FlagError, translate
from hipport.engine.context import file_finding
from hipport.model import Finding, Severity
from hipport.pipeline.compile_commands import CommandMaker, is_hip_by_name
from hipport.pipeline.convert.plan import plan
from hipport.pipeline.verify.asking.answer import Answer, Workshop
from hipport.pipeline.verify.asking.recipe import ASKERS, Recipe, ask_builds
from hipport.project.discovery import Role
from hipport.toolchain.cmake_folder import CMakeFolder
from hipport.toolchain.linking import LinkResult, Status


def find_recipe(maker: CommandMaker, shop: Workshop, may_ask: bool) -> Recipe:
    project, database = maker.project, maker.database
    gpu_files = [path for path in maker.workspace.sources(Role.OWN) if is_hip_by_name(path)]
    # One that lies about may be that of a build for the CPU alone.
    is_of_use = maker.options.database or not gpu_files or any(map(maker.entries, gpu_files))
    if may_ask and maker.is_converted and not (database and is_of_use and not shop.arguments):
        planned = plan([project.root / path for path in project.paths], next_steps=False)
        unwired = {change.path for change in planned.changes}
        builds = [
            build
            for build in planned.builds
            if build.kind in ASKERS and build.is_wired and build.has_command and build.path not in unwired
        ]
        if builds:
            asked = ask_builds(shop, builds, gpu_files)
            return asked if asked.database else replace(asked, database=database)
    if not database:
        return Recipe()
    made = CMakeFolder(database.file.parent.absolute())
    entries = (
        entry for source in (database.sources if made.needs else ()) for entry in database.entries(source)
    )
    optional = made.optional(entry.output for entry in entries if entry.output)
    return Recipe(database, list(made.links()) if database.is_for_rocm else [], optional)


def build_findings(
    maker: CommandMaker, answers: Sequence[Answer], builds_gpu_code: bool
) -> Iterator[Finding]:
    for answer in answers:
        path = answer.build.path
        if answer.works_for_cuda:
            yield _finding(maker, path, "build-fails", answer.failure)
        elif answer.failure:
            yield _finding(maker, path, "build-not-read", answer.failure)
        for flag in sorted(_untranslated(maker, answer)):
            # make has shown that it passes the flag, where `check` can only see it written.
            found = file_finding(path, maker.workspace.rules.lint("build-flag-untranslated"), flag)
            yield replace(found, severity=Severity.ERROR)
    if answers and not builds_gpu_code and not any(answer.failure for answer in answers):
        yield _finding(maker, answers[0].build.path, "build-without-gpu-code", "")


def _untranslated(maker: CommandMaker, answer: Answer) -> set[str]:
    flags = set()
    commands = [*(step.words for step in answer.compiles), *([s.program, *s.words] for s in answer.links)]
    for program, *arguments in () if answer.works_for_cuda else commands:
        if re.search(r"\bnvcc$", program):
            with suppress(FlagError):
                flags.update(translate(arguments, maker.tables).unknown)
    return flags.difference(os.environ.get("HIPPORT_DROP_FLAGS", "").split())


def link_findings(maker: CommandMaker, links: Sequence[LinkResult], anchor: str) -> Iterator[Finding]:
    for link, status, reason in links:
        if status is Status.FAILED:
            yield _finding(maker, anchor, "does-not-link", f"`{link.output.name}` does not link: {reason}")


def _finding(maker: CommandMaker, path: str, rule: str, text: str) -> Finding:
    """`text` is no capture, which would be cut short."""
    found = file_finding(path, maker.workspace.rules.lint(rule))
    return replace(found, message=found.message.replace("$ERROR", text))
