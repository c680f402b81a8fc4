"""Turns a file's bytes into text, and back into the same bytes."""

import codecs
import os

from hipport.model import Source

LARGEST_MEGABYTES = 50
_MARKED = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def _errors(encoding: str) -> str:
    # Bytes that are not UTF-8, such as a comment in a national encoding, pass through unchanged.
    return "surrogateescape" if encoding == "utf-8" else "surrogatepass"


def read_bytes(file: str) -> bytes:
    """Raises ValueError for a file that is too large to be source."""
    with open(file, "rb", buffering=0) as stream:  # noqa: PTH123 - Path would take longer than the reading.
        if os.fstat(stream.fileno()).st_size > LARGEST_MEGABYTES * 1_000_000:
            raise ValueError(f"it is larger than the limit of {LARGEST_MEGABYTES} MB")
        return stream.readall()


def decode(path: str, content: bytes) -> Source:
    """Raises ValueError for what is not text."""
    bom = next((bom for bom in _MARKED if content.startswith(bom)), b"")
    encoding = _MARKED.get(bom, "utf-8")
    text = content[len(bom) :].decode(encoding, _errors(encoding))
    if "\0" in text:
        raise ValueError("it has NUL bytes: binary, UTF-32, or UTF-16 with no BOM")
    lone_carriage_returns = "\r" in text and "\n" not in text
    return Source(
        path,
        text.replace("\r", "\n") if lone_carriage_returns else text,
        encoding,
        bom,
        lone_carriage_returns,
    )


def encode(source: Source, text: str) -> bytes:
    """`text`, saved the way that `source` was."""
    if source.lone_carriage_returns:
        text = text.replace("\n", "\r")
    return source.bom + text.encode(source.encoding, _errors(source.encoding))
