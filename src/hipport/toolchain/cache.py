"""The user's store of compiler results. A store that cannot be read or written only costs time."""

import hashlib
import json
import os
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

from hipport.project.cache import cache_folder, is_only_mine

SCRATCH_PREFIX = "hipport-"
_FORMAT = "compiled-2"
_DAY = 24 * 60 * 60
_DAYS_KEPT = 30


class Entry(NamedTuple):
    facts: Mapping[str, Any]
    content: bytes


@dataclass(frozen=True)
class Cache:
    folder: Path | None
    """None keeps nothing."""

    def get(self, key: str) -> Entry | None:
        if self.folder:
            with suppress(OSError, ValueError, zlib.error):
                # What is kept here gets linked and run.
                if not is_only_mine((self.folder / key).stat()):
                    return None
                facts, _, content = zlib.decompress((self.folder / key).read_bytes()).partition(b"\n")
                with suppress(OSError):
                    os.utime(self.folder / key)
                return Entry(json.loads(facts), content)
        return None

    def put(self, key: str, entry: Entry) -> None:
        if self.folder:
            with suppress(OSError):
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                with NamedTemporaryFile(dir=self.folder, delete=False) as file:
                    file.write(zlib.compress(json.dumps(entry.facts).encode() + b"\n" + entry.content, 1))
                Path(file.name).replace(self.folder / key)


def open_cache(enabled: bool = True) -> Cache:
    """Also drops the entries that have not been used for a month."""
    if not enabled or not (shared := cache_folder()):
        return Cache(None)
    folder = shared.absolute() / _FORMAT
    with suppress(OSError):
        for file in folder.iterdir():
            if time.time() - file.stat().st_mtime > _DAYS_KEPT * _DAY:
                file.unlink()
    return Cache(folder)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
