"""Lines of styled text, and writing them to a terminal or a pipe."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

Piece = str | tuple[str, str]
"""Text, or text and a rich style."""
Line = Sequence[Piece]
# Control characters, those that reorder a line, and bytes that were not UTF-8.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def write(lines: Iterable[Line], stream: TextIO) -> None:
    """Source text is never read as markup, and its control characters never reach the terminal."""
    styled = ([_printable(piece, stream.encoding or "utf-8") for piece in line] for line in lines)
    if not stream.isatty() or os.environ.get("NO_COLOR"):
        stream.writelines("".join(text for text, _ in line) + "\n" for line in styled)
        return
    # Imported here because it is slow to load, and hooks and pipes do not need it.
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True, highlight=False)
    for line in styled:
        console.print(Text.assemble(*line))


def _printable(piece: Piece, encoding: str) -> tuple[str, str]:
    text, style = (piece, "") if isinstance(piece, str) else piece
    return printable(text).encode(encoding, "replace").decode(encoding), style


def printable(line: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", line)


def shown_path(file: Path) -> str:
    """Relative to the working folder, if it lies below that."""
    return os.path.relpath(file) if file.is_relative_to(Path.cwd()) else str(file)


def listed(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
