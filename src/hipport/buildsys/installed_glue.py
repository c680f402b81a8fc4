"""Runs hipport's own copy of the Python glue, for a port whose `with-rocm` is a few lines."""

import sys
from pathlib import Path

from hipport.buildsys.files import TABLES
from hipport.buildsys.glue.port import port_of
from hipport.buildsys.glue.with_rocm import main
from hipport.project.generated import record_in


def with_rocm(folder: str, arguments: list[str]) -> int:
    place = Path(folder).resolve()
    try:
        port = port_of(place, record_in(place).decode(), TABLES)
    except (ValueError, KeyError, TypeError):
        print(f"with-rocm: error: {folder} has no whole glue; run `hipport convert`", file=sys.stderr)
        return 2
    return main(arguments, port)
