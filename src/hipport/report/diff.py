"""A plan as a patch that `git apply` and `patch -p1` accept."""

import os
from collections.abc import Iterator
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from hipport.model import Plan


def patch(plan: Plan) -> Iterator[bytes]:
    """Paths are relative to the working folder if the root lies in it, and else to the root."""
    base = plan.root.relative_to(Path.cwd()) if plan.root.is_relative_to(Path.cwd()) else Path()
    for change in plan.changes:
        # The tab tells `patch` where a name with spaces ends.
        name = os.fsencode((base / change.path).as_posix())
        name += b"\t" if b" " in name else b""
        old = b"/dev/null" if change.before is None else b"a/" + name
        new = b"/dev/null" if change.after is None else b"b/" + name
        if change.makes_script:
            yield b"diff --git a/%s b/%s\nnew file mode 100755\n" % (name.rstrip(b"\t"), name.rstrip(b"\t"))
        before, after = (BytesIO(content or b"").readlines() for content in (change.before, change.after))
        for line in diff_bytes(unified_diff, before, after, old, new):
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
