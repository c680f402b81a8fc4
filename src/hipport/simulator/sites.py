"""The tables that describe a module's sites to the runtime (`Site` in runtime/module.h)."""

import enum
import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from hipport.simulator.ir import Metadata, string_constant

ShownPath = Callable[[str], str | None]
"""How to show a file, if it is the user's own and not a library's or a generated one."""
_SITE_TYPE = "{ ptr, i64, ptr }"
_SITE_SIZE = 24
_SHUFFLE = re.compile(r"shfl|permute|swizzle")
_AMD_LIBRARY = re.compile(r"/(?:rocprim|hipcub|thrust|rocwmma|rocrand)/")


class Flag(enum.IntFlag):
    NONE = 0
    OWN_SOURCE = enum.auto()
    """Its place is in the user's source, or it was inlined there."""
    DIRECT_SHUFFLE = enum.auto()
    """The user's own shuffle, and not one inside a library's algorithm."""
    IN_AMD_LIBRARY = enum.auto()
    READS = enum.auto()
    WRITES = enum.auto()
    COMPUTED_ON = enum.auto()
    """The value that is read matters."""
    COPIED = enum.auto()
    """The value is only stored elsewhere, and may be a struct's padding."""
    DISCARDED = enum.auto()
    """The source may not ask for this read at all."""
    SIGNALS = enum.auto()
    """An atomic, or a volatile read of what may be a flag."""
    VOLATILE = enum.auto()
    RELEASES = enum.auto()
    COMPARES_AND_SWAPS = enum.auto()
    SHOWS_ORDER = enum.auto()
    """An atomic whose outcome depends on which block comes first."""
    ADDS_REAL = enum.auto()
    """An atomic addition to a float or double."""
    OFFERS_AGAIN = enum.auto()
    """A shuffle of the value that the lanes have just exchanged."""


class Sites:
    """Sites are added in the order in which a wavefront passes them."""

    def __init__(self, metadata: Metadata, shown_path: ShownPath) -> None:
        self._metadata, self._shown_path = metadata, shown_path
        self._rows: list[str] = []
        self._strings: dict[str, str] = {}

    def add(self, instruction: str, flags: Flag = Flag.NONE) -> str:
        """Returns the new site as an argument."""
        frames = self._metadata.frames(instruction)
        library = list(takewhile(lambda frame: not self._shown_path(frame.file), frames))
        # The optimiser gives line 0 to an instruction that it has merged from several.
        own = [frame for frame in frames if frame.line and self._shown_path(frame.file)]
        if own:
            flags |= Flag.OWN_SOURCE
        if own and (not library or _SHUFFLE.search(library[-1].function)):
            flags |= Flag.DIRECT_SHUFFLE
        # The user's functor, too, may be handed a library's shared memory.
        callers = frames if "addrspace(3)" in instruction else library
        if any(_AMD_LIBRARY.search(frame.file) for frame in callers):
            flags |= Flag.IN_AMD_LIBRARY
        place = "ptr null"
        for file, line, column, _ in own[:1] or frames[-1:]:
            shown = self._shown_path(file) or file
            place = self.string(f"{shown}:{line}:{column}" if line else shown)
        self._rows.append(f"{_SITE_TYPE} {{ {place}, i64 {flags.value}, ptr null }}")
        return f"ptr getelementptr (i8, ptr @sim.sites, i64 {_SITE_SIZE * (len(self._rows) - 1)})"

    def string(self, text: str) -> str:
        """Returns a C string as an argument."""
        return "ptr " + self._strings.setdefault(text, f"@sim.text{len(self._strings)}")

    def definitions(self) -> Iterator[str]:
        rows = f"[{', '.join(self._rows)}]" if self._rows else "zeroinitializer"
        yield f"@sim.sites = internal global [{len(self._rows)} x {_SITE_TYPE}] {rows}"
        for text, name in self._strings.items():
            yield string_constant(name, text).replace(" = ", " = private ", 1)
