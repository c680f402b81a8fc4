"""Gathers what a set of files needs from the generated folder."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from hipport.emit.needs import Needs, Ownership, defining_rule
from hipport.engine.context import Context
from hipport.engine.used_names import HELPERS, needed_names, pasted_names
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.sema.own_names import Declared
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.includes import includes
from hipport.syntax.preprocessor.macros import paste_patterns
from hipport.syntax.preprocessor.passes import Build, is_rocm_only


class Uses(NamedTuple):
    """What one file asks of the generated folder."""

    names: set[str]
    headers: set[str]
    pastes: set[str]
    words: str
    """All its identifiers, with blanks between: a set for each file of a big root would fill the memory."""


def uses_of(document: Document, context: Context) -> Uses:
    rules = context.rules
    headers = {
        include.name
        for include in includes(document)
        if rules.forwarding(include.name) and include.seen_by & Build.ROCM
        if not context.is_own_header(include)
    }
    names = needed_names(document, rules, context.native_warp)
    pastes = set(paste_patterns(document.code, document.macros, document.names))
    return Uses(names, headers, pastes, " ".join(document.names))


def _uses_as_it_is(workspace: Workspace, path: str, context: Context) -> Uses:
    return uses_of(workspace.document(path), context)


def gather_needs(workspace: Workspace, paths: Iterable[str], converted: Mapping[str, Uses]) -> Needs:
    """The needs of `paths` and all that they include. `converted` speaks for files that will change."""
    reached = workspace.reached_from(paths)
    uses = [converted[path] for path in reached & converted.keys()]
    others = sorted(reached - converted.keys())
    uses += workspace.recall.results("uses", others, partial(_uses_as_it_is, workspace))
    names = {name for each in uses for name in each.names}
    if pastes := {paste for each in uses for paste in each.pastes}:
        words: set[str] = set()
        for each in uses:
            words.update(each.words.split())
        names.update(pasted_names(pastes, words, workspace.rules))
    return Needs(frozenset(names), frozenset(header for each in uses for header in each.headers))


def helpers_in_hip_files(workspace: Workspace) -> Needs:
    """hipport does not port `.hip` files, but they may call its helpers."""
    rules, names = workspace.rules, set[str]()
    for path, role in workspace.roles.items():
        is_read = path.endswith(".hip") and role is Role.OWN and not workspace.left_out.is_ignored(path)
        if is_read and HELPERS in (text := workspace.text(path)).lower():
            names |= needed_names(Document(text, rules.builds), rules)
    return Needs(frozenset(name for name in names if name.lower().startswith(HELPERS)))


def find_ownership(workspace: Workspace, needs: Needs) -> Ownership:
    rules = workspace.rules
    defined = [
        each for name in needs.names if defining_rule(name, rules) for each in workspace.declarations_of(name)
    ]
    watched = [
        each
        for shim in rules.shims
        for name in shim.when_declared
        for each in workspace.declarations_of(name)
    ]
    return Ownership(
        functions=frozenset(d.name for d in defined if d.kind is Declared.FUNCTION and d.seen_by & Build.HIP),
        constants=frozenset(
            d.name for d in defined if d.kind is Declared.VARIABLE and is_rocm_only(d.seen_by)
        ),
        macros=frozenset(d.name for d in defined if d.kind is Declared.MACRO and d.seen_by & Build.ROCM),
        file_scope=frozenset(d.name for d in watched if d.is_global and d.seen_by & Build.HIP),
        headers=frozenset(
            header
            for header in needs.headers
            if any(workspace.roles[path] is Role.OWN for path in workspace.resolver.ending_in(header))
        ),
    )
