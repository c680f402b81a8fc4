"""Says which code a project's builds leave out by default, and by which macro."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

from hipport.buildsys.definitions import BuildMacros, Definition
from hipport.buildsys.switches.switch_search import MAIN_SWITCH, Tree
from hipport.model import Build
from hipport.pipeline.languages.scan import OtherFiles
from hipport.pipeline.workspace.include_graph import is_host_source
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_gpu_source
from hipport.project.project import Project
from hipport.rules.vocabulary import word
from hipport.syntax.preprocessor.conditions import Macros, integer
from hipport.syntax.preprocessor.directives import Branch, possible_choices
from hipport.syntax.preprocessor.passes import Build as Compilation
from hipport.syntax.regex import Regex

_DEFINED_NAME = Regex(r"#\s*define\s+(\w+)")


class DefaultMacros:
    def __init__(self, project: Project, workspace: Workspace, builds: Sequence[Build]) -> None:
        self._workspace = workspace
        given = (
            each.removeprefix("-D").partition("=") for b in builds for each in (*b.arguments, *b.environment)
        )
        paths = OtherFiles(project, workspace, everywhere=True).small_files
        self._builds = BuildMacros(
            Tree(workspace.roles, cache(workspace.text)),
            [path for path in paths if not path.startswith(".")],  # Less the settings of CI and editors.
            {name: value for name, equals, value in given if equals},
        )
        self._definitions: dict[str, Definition] = {}
        self._files: dict[str, str | None] = {}

    def switch_of(self, path: str, line: int) -> str | None:
        """A macro that would have to be turned on for a line to be compiled."""
        document = self._workspace.document(path)
        return self._switch_at(path, document.branch_at(document.line_start(line)))

    def _switch_at(self, path: str, branch: Branch | None, defining: str = "") -> str | None:
        """A test of the macro that the branch is `defining`, as in `#ifndef X`, is not looked at."""
        for each in branch.outwards() if branch else ():
            off = self._off(each.chain.tested_names - {defining})
            if off and not _may_take(each, off):
                return next((name for name in off if _may_take(each, {**off, name: 1})), min(off))
        return self._switch_of_file(path)

    def _switch_of_file(self, path: str) -> str | None:
        """For a header that is included only under such macros."""
        if path not in self._files:
            self._files[path] = None  # Headers may include each other.
            places = [] if is_gpu_source(path) or is_host_source(path) else self._workspace.includers(path)
            switches = [
                self._switch_at(each, self._workspace.document(each).branch_at(include.span.start))
                for each, include in places
            ]
            self._files[path] = switches[0] if switches and all(switches) else None
        return self._files[path]

    def _off(self, names: set[str]) -> Macros:
        """Those of `names` that are undefined or zero by default."""
        definitions = {name: self._definition(name) for name in sorted(names - {"defined"})}
        return {
            name: None if each is Definition.NONE else 0
            for name, each in definitions.items()
            if each is not Definition.POSSIBLE
        }

    def _definition(self, name: str) -> Definition:
        if word("other-system-macro").fullmatch(name):
            return Definition.NONE
        rules = self._workspace.rules
        is_toolkits = (
            rules.is_ported(name) or name in rules.lints_by_name or name in rules.builds[Compilation.HOST]
        )
        # The switch for all of the GPU code is on in any build that is worth porting.
        if is_toolkits or word("outside-macro").fullmatch(name) or MAIN_SWITCH.fullmatch(name):
            return Definition.POSSIBLE
        if name not in self._definitions:
            self._definitions[name] = Definition.POSSIBLE  # Its definition may lie under a test of itself.
            self._definitions[name] = max([*self._in_sources(name), self._builds.definition(name)])
        return self._definitions[name]

    def _in_sources(self, name: str) -> Iterator[Definition]:
        for path in self._definers.get(name, ()):
            document = self._workspace.document(path)
            for macro in (each for each in document.macros if each.name == name):
                branch = document.branch_at(macro.name_start)
                is_seen = document.seen_by(macro.name_start) is not Compilation.NONE
                if is_seen and not self._switch_at(path, branch, defining=name):
                    is_zero = integer(document.code[slice(*macro.body)].strip("() \t\r")) == 0
                    yield Definition.ZERO if is_zero else Definition.POSSIBLE

    @cached_property
    def _definers(self) -> Mapping[str, list[str]]:
        found = defaultdict(list)
        for path in self._workspace.sources(Role.OWN, Role.BUNDLED, Role.CUDA_ONLY, Role.LINK):
            for name in set(_DEFINED_NAME.findall(self._workspace.text(path))):
                found[name].append(path)
        return found


def _may_take(branch: Branch, macros: Macros) -> bool:
    branches = branch.chain.branches
    return branches.index(branch) in possible_choices((each.condition for each in branches), macros)
