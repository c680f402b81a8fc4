"""The user's own lasting folders within the temporary folder."""

import os
import stat
from pathlib import Path
from tempfile import gettempdir

from hipport.model import HipportError


def own_folder(purpose: str) -> Path:
    """In the temporary folder, which a compiler's container shares. Programs run from it."""
    user = os.getuid() if hasattr(os, "getuid") else None
    folder = Path(gettempdir(), f"hipport-{purpose}-{user or 0}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    is_shared = user is not None and (status.st_uid != user or status.st_mode & 0o022)
    if not stat.S_ISDIR(status.st_mode) or is_shared:
        raise HipportError(f"{folder} is not a folder of yours alone; remove it, or set TMPDIR")
    return folder.resolve()
