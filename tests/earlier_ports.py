"""The ports that earlier releases made, as scripts/record-earlier-ports stored them."""

import json
import re
from functools import cache

from support import FIXTURES

STORE = FIXTURES / "earlier-ports"
PORTS = {
    f"{index.stem}-{name}": port
    for index in sorted(STORE.glob("*.json"))
    for name, port in json.loads(index.read_text()).items()
}


@cache
def _texts():
    stored = "".join(file.read_text() for file in STORE.glob("*.txt"))
    return {
        digest: text.encode() for digest, text in re.findall(r"(?ms)^@@@@ (\w+)\n(.*?)\n(?=@@@@ |\Z)", stored)
    }


def files_of(port, stage):
    """`stage` is "before" or "after" the conversion."""
    return {path: _texts()[digest] for path, digest in PORTS[port][stage].items()}
