"""Decides which fixes are on in a project, from its settings and from what the port started with."""

import re
from contextlib import suppress
from dataclasses import replace

from hipport.emit.folder import MANIFEST, parse_manifest
from hipport.model import HipportError
from hipport.project.generated import record_in
from hipport.project.project import Project
from hipport.project.settings import Settings
from hipport.project.writing import read_if_present
from hipport.rules.kinds import FixScope
from hipport.rules.ruleset import RuleSet

_PINNED = re.compile(rb'"stops-if-untried":\s*true')


def check_switches(project: Project, rules: RuleSet) -> None:
    settings = project.settings
    fixes = [fix.id for fix in rules.fixes]
    optional = [shim.id for shim in rules.shims if shim.optional]
    for key, names, known in (
        ("enable", settings.enable, [*optional, *fixes]),
        ("disable", settings.disable, fixes),
    ):
        for name in names:
            if name not in known:
                raise HipportError(
                    f"{project.root}: the `{key}` setting lists {name}; it can list {', '.join(known)}"
                )
    if both := sorted(set(settings.enable) & set(settings.disable)):
        raise HipportError(f"{project.root}: the `enable` and `disable` settings both list {both[0]}")


def initial_fixes(project: Project, rules: RuleSet) -> frozenset[str]:
    """Of the fixes for new ports, those that existed when this port was made."""
    for_new_ports = [fix for fix in rules.fixes if fix.fix is FixScope.NEW_PORTS]
    folder = project.root / project.settings.folder
    if (manifest := read_if_present(folder / MANIFEST)) is not None:
        with suppress(HipportError):  # The commands that need the rest of the manifest report this.
            return parse_manifest(MANIFEST, manifest).fixes
    # The manifest is lost. Only a port that started with these fixes has pinned versions.
    is_new = read_if_present(folder / project.settings.header) is None or _PINNED.search(record_in(folder))
    return frozenset(fix.id for fix in for_new_ports if is_new)


def with_every_fix_decided(project: Project, rules: RuleSet) -> Settings:
    """The project's settings, with each fix listed under either `enable` or `disable`."""
    settings = project.settings
    on = {fix.id for fix in rules.fixes if fix.fix is FixScope.ALL_PORTS} | initial_fixes(project, rules)
    on = on.union(settings.enable).difference(settings.disable)
    off = {fix.id for fix in rules.fixes} - on
    return replace(settings, enable=tuple(sorted(on)), disable=tuple(sorted(off)))
