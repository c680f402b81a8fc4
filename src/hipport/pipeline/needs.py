"""Gathers what a set of files needs from the generated folder."""

from collections.abc import Iterable, Mapping

from hipport.emit.header import Needs, Ownership, defining_rule
from hipport.engine.needs import needed_names, pasted_names
from hipport.pipeline.workspace import Workspace
from hipport.project.discovery import Role
from hipport.syntax.builds import Build, is_rocm_only
from hipport.syntax.declarations import Declared
from hipport.syntax.document import Document
from hipport.syntax.includes import includes
from hipport.syntax.macros import paste_patterns


def gather_needs(workspace: Workspace, paths: Iterable[str], converted: Mapping[str, Document]) -> Needs:
    """The needs of `paths` and all that they include, once the files in `converted` are written."""
    rules = workspace.rules
    names: set[str] = set()
    headers: set[str] = set()
    words: set[str] = set()
    pastes: set[str] = set()
    for path in workspace.reached_from(paths):
        document = converted.get(path) or workspace.document(path)
        names |= needed_names(document, rules, workspace.is_native_warp(path))
        words |= document.names
        pastes.update(paste_patterns(document.code, document.macros))
        headers.update(
            include.name
            for include in includes(document)
            if include.seen_by & Build.ROCM and rules.forwarding(include.name)
            if not workspace.is_own_header(path, include)
        )
    names.update(pasted_names(pastes, words, rules))
    return Needs(frozenset(names), frozenset(headers))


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
        file_scope=frozenset(d.name for d in watched if d.is_global and d.seen_by & Build.HIP),
        headers=frozenset(
            header
            for header in needs.headers
            if any(workspace.roles[path] is Role.OWN for path in workspace.resolver.ending_in(header))
        ),
    )
