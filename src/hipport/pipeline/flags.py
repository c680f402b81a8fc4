"""`flags`: how to compile a converted project."""

from pathlib import Path

from hipport.buildsys.glue.rocm import find_compiler, rocm_of
from hipport.emit.compiler_flags import dialect_flags, fix_flags, hip_flags, host_flags
from hipport.emit.header import NATIVE_WARP
from hipport.model import HipportError
from hipport.pipeline.workspace.enabled_fixes import with_every_fix_decided
from hipport.pipeline.workspace.load import project_rules
from hipport.project.globs import Patterns
from hipport.project.project import Project, StrPath, open_project
from hipport.project.settings import Settings


def flags(path: StrPath = ".", *, host: bool = False) -> list[str]:
    """The flags for hipcc, or with `host` for a host compiler. Paths in them are absolute."""
    project = _converted_project(path)
    settings = project.settings
    folder = project.root / settings.folder
    if host:
        result = host_flags(str(folder)) + _rocm_include_flags()
    else:
        rules = project_rules(project)
        of_fixes = fix_flags(rules, with_every_fix_decided(project, rules).disable)
        dialect = dialect_flags(settings.strict_aliasing, settings.fp_contract, of_fixes)
        result = hip_flags(str(folder), str(folder / settings.header), dialect)
    if Patterns(settings.native_warp).match(project.paths[0]):
        result.append(f"-D{NATIVE_WARP}")
    return result


def _converted_project(path: StrPath) -> Project:
    project = open_project(path)
    header = project.root / project.settings.folder / project.settings.header
    if header.is_file():
        return project
    # With no repository and no settings, `convert src` makes src the root.
    below = list(project.root.glob(f"*/{Settings.folder}/{Settings.header}"))
    if len(below) == 1 and project.paths == (".",):
        return open_project(below[0].parent.parent)
    raise HipportError(f"{header} does not exist; run `hipport convert` first, or name a converted folder")


def _rocm_include_flags() -> list[str]:
    """hipcc knows where ROCm's headers are. A host compiler has to be told."""
    rocm = rocm_of(find_compiler())
    return [f"-I{rocm / 'include'}"] if rocm and rocm != Path("/usr") else []
