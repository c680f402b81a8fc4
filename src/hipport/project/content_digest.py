"""Sums up a project's code, so that a stored result can be told from one for other files."""

import hashlib
import os
import re
from dataclasses import fields
from pathlib import Path

from hipport.project.build_files import is_build_file
from hipport.project.discovery import Role, is_source, list_files
from hipport.project.encoding import read_bytes
from hipport.project.project import Project
from hipport.rules.languages import language_of

_INCLUDED_NAME = re.compile(rb"""include\s*["<](?:[^">\n]*[/\\])?([^">\n]+)""")
_ALSO_BUILT = (".hip", ".in", ".cmakein", "CMakePresets.json")


def content_digest(project: Project) -> str:
    """Of the sources, the build files, the generated folder and the settings.

    It is the same in every checkout, with either kind of line end. Notes and results do not count.
    """
    root, settings = project.root, project.settings
    listed = [path for path, role in list_files(root, settings).roles.items() if role is not Role.IGNORED]
    generated = (file for file in (root / settings.folder).rglob("*") if file.parent.name != "__pycache__")
    code = [
        *(path for path in listed if _is_code(path)),
        *(file.relative_to(root).as_posix() for file in generated if file.is_file()),
    ]
    digests, included = {}, set[bytes]()
    for path in code:
        content = _content(root / path)
        digests[path] = hashlib.sha256(content).hexdigest()
        included.update(_INCLUDED_NAME.findall(content) if is_source(path) else ())
    for path in listed:
        if path not in digests and os.fsencode(path.rpartition("/")[2]) in included:
            digests[path] = hashlib.sha256(_content(root / path)).hexdigest()
    chosen = [
        (each.name, value)
        for each in fields(settings)
        if (value := getattr(settings, each.name)) != each.default
    ]
    return hashlib.sha256(ascii((chosen, sorted(digests.items()))).encode()).hexdigest()


def _is_code(path: str) -> bool:
    return is_source(path) or is_build_file(path) or path.endswith(_ALSO_BUILT) or bool(language_of(path))


def _content(file: Path) -> bytes:
    try:
        return read_bytes(str(file)).replace(b"\r\n", b"\n")
    except (OSError, ValueError):
        return b""  # `check` reports a source that cannot be read.
