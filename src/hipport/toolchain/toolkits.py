"""What several versions of a vendor's headers declare of one API."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hipport.rules.kinds import Derivation, Version
from hipport.rules.ruleset import match_glob
from hipport.toolchain.headers import Entity, Kind, has_headers, read_entities, unread_names

Entities = Mapping[str, Entity]
Toolkit = Sequence[Path]
"""The include folders of one version."""
_HIP_VERSION = "hip/hip_version.h"
_NOT_CUDAS_OWN = ("CL/", "Openmp/omp-tools.h")
"""Copies of third parties' headers."""
_KNOWN_BY_FOLDER = ("cccl/", "cub/", "thrust/", "cuda/", "nv/")
"""Thousands of headers, which rules name by their folder."""


def cuda_toolkits(folders: Sequence[Path]) -> list[Toolkit]:
    """Newest first."""
    found = _toolkits(folders, "cuda_runtime_api.h")
    return sorted(found, key=lambda each: _number(each, "cuda_runtime_api.h", "CUDART_VERSION"), reverse=True)


def hip_toolkits(folders: Sequence[Path]) -> dict[Version, Toolkit]:
    """Oldest first."""
    found = {
        (
            _number(each, _HIP_VERSION, "HIP_VERSION_MAJOR"),
            _number(each, _HIP_VERSION, "HIP_VERSION_MINOR"),
        ): each
        for each in _toolkits(folders, _HIP_VERSION)
    }
    return dict(sorted(found.items()))


def _toolkits(folders: Sequence[Path], marker: str) -> list[Toolkit]:
    """Each folder that has `marker` is a version of its own. The other folders add to all of them."""
    folders = [folder.resolve() for folder in folders]
    shared = [folder for folder in folders if not has_headers([marker], [folder])]
    versions: list[Toolkit] = [[folder, *shared] for folder in folders if folder not in shared]
    return versions or [shared]


def _number(toolkit: Toolkit, header: str, macro: str) -> int:
    text = (toolkit[0] / header).read_text(errors="replace") if has_headers([header], toolkit[:1]) else ""
    match = re.search(rf"#\s*define\s+{macro}\s+(\d+)", text)
    return int(match[1]) if match else 0


def toolkit_headers(toolkit: Toolkit) -> Iterator[str]:
    for folder in toolkit:
        for file in folder.rglob("*"):
            name = file.relative_to(folder).as_posix()
            if file.suffix in (".h", ".hpp") and not name.startswith(_NOT_CUDAS_OWN + _KNOWN_BY_FOLDER):
                yield name


def read_hip(recipe: Derivation, toolkit: Toolkit) -> Entities:
    defines = ("__HIP_PLATFORM_AMD__", *recipe.defines)
    return read_entities(_installed(recipe.hip_headers, toolkit), toolkit, defines, recipe.stubs)


def read_cuda(recipe: Derivation, toolkit: Toolkit) -> Entities:
    """A name means what it does in the usual way of including the headers, if it is declared there."""
    headers = _installed(recipe.cuda_headers, toolkit)
    readings = [(headers, recipe.defines)]
    readings += [(headers, (*recipe.defines, *recipe.cuda_switches))] * bool(recipe.cuda_switches)
    readings += [([header], recipe.defines) for header in _installed(recipe.separate_headers, toolkit)]
    entities: dict[str, Entity] = {}
    for included, defines in readings:
        entities = read_entities(included, toolkit, defines, recipe.stubs) | entities
    for header in sorted({entity.file for entity in entities.values() if _is_own_file(entity.file, recipe)}):
        file = next(folder / header for folder in toolkit if (folder / header).is_file())
        for name in unread_names(file) - entities.keys():
            if name.startswith(tuple(recipe.prefixes)):
                entities[name] = Entity(Kind.UNREAD, header, name)
    return entities


def public_names(recipe: Derivation, entities: Entities, recipes: Sequence[Derivation]) -> set[str]:
    """The names in this API's headers, and those with its prefix in headers that none of `recipes` claims."""
    files = {entity.file for entity in entities.values()}
    own = {file for file in files if _is_own_file(file, recipe)}
    unclaimed = {file for file in files if not any(_is_own_file(file, each) for each in recipes)}
    prefixes = tuple(recipe.prefixes)
    return {
        name
        for name, entity in entities.items()
        if name not in recipe.private
        if (entity.file in own and name[0] != "_") or (entity.file in unclaimed and name.startswith(prefixes))
    }


def _is_own_file(header: str, recipe: Derivation) -> bool:
    globs = (*recipe.cuda_headers, *recipe.separate_headers, *recipe.declared_in)
    return any(match_glob(glob, header) is not None for glob in globs)


def _installed(headers: Sequence[str], toolkit: Toolkit) -> list[str]:
    return [header for header in headers if has_headers([header], toolkit)]
