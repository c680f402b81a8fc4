"""Where a team's machines get hipport from. It is on no package index, so its bare name is never used."""

import json
import re
from importlib.metadata import PackageNotFoundError, distribution

from hipport.model import HipportError

_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz")
_GIT = re.compile(r"git\+(?P<repo>\w+://[^/]*/[^@#]+)@(?P<rev>[^@#]+)")


def installed_source() -> str | None:
    """The repository and commit from which pip installed this hipport, if other machines can reach that."""
    try:
        record = json.loads(distribution("hipport").read_text("direct_url.json") or "{}")
        source = f"{record['vcs_info']['vcs']}+{record['url']}@{record['vcs_info']['commit_id']}"
    except (PackageNotFoundError, ValueError, KeyError, TypeError):
        return None
    is_plain = repository_and_revision(source) and "subdirectory" not in record and "$" not in source
    return source if is_plain and not source.startswith("git+file:") else None


def check_source(source: str) -> None:
    if re.search(r"://[^/@]*:[^/@]*@", source):
        raise HipportError("--source holds a password, which would be committed; leave that out")
    is_address = "://" in source or source.startswith("git@")
    is_installable = "git+" in source or source.partition("#")[0].endswith(_ARCHIVES)
    if not source.strip() or source.startswith("-") or (is_address and not is_installable):
        raise HipportError(
            f"--source {source}: pip cannot install that; give git+URL@TAG-OR-COMMIT, or a wheel"
        )


def repository_and_revision(source: str | None) -> tuple[str, str] | None:
    found = _GIT.fullmatch(source or "")
    return (found["repo"], found["rev"]) if found else None
