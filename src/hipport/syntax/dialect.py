"""Respells CUDA as the C++ that tree-sitter knows, with every offset unchanged."""

import re

from hipport.syntax.index import ATTRIBUTES
from hipport.syntax.regex import Regex

QUALIFIERS = frozenset(
    {"__host__", "__device__", "__global__", "__shared__", "__constant__", "__managed__", "__grid_constant__"}
    | {"__forceinline__", "__noinline__", "__inline__"}
)
PARENTHESES = r"\((?:[^()]++|\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))*+\)"
ATTRIBUTE = Regex(rf"\b(?:{'|'.join(sorted(ATTRIBUTES))})\s*{PARENTHESES}|\[\[.*?\]\]")
_QUALIFIER = rf"(?:{'|'.join(sorted(QUALIFIERS))})\b"
_SPECIAL = Regex(
    rf"""(?=[]_atn<\#R])(?:
      (?P<lambda> \] (?:\s*{_QUALIFIER})++ (?=\s*(?:[({{]|mutable\b)) )
    | \b(?P<qualifier> {_QUALIFIER} )
    | \b(?P<attribute> (?:{"|".join(sorted(ATTRIBUTES))}) \s* {PARENTHESES} )
    | \b(?P<volatile> __volatile(?:__)?\b )
    | (?<!operator)(?P<open> <\s*<\s*< ) (?P<sizes> [^;]*? ) (?P<close> >\s*>\s*> ) (?=\s*\()
    | (?P<paste> \#\#?\s* )
    | \b(?P<new> new \s [\w\s:<>,]*+ ) \*[\s*]*+ (?=\[)
    | \b(?P<typeid> typeid\b )
    | (?P<raw> R" ) )""",
    re.VERBOSE,
)
# Strings with macros between or after them, as in `"%" PRIu64`. A plain one stays the same.
_JOINED_STRINGS = Regex(r'" *+"(?:(?:\s*+[A-Za-z_]\w*+)++\s*+(?:" *+"|(?=[,;)])))*+')
_BLANKS_BEFORE_PASTE = Regex(r"(?<=\w)\s+(?=\#\#)")


def as_plain_cpp(code: str) -> bytes:
    """A qualifier becomes a `type_qualifier` node, a launch a call, and a pasted name one name."""
    if "##" in code:
        code = _BLANKS_BEFORE_PASTE.sub(lambda blanks: "_" * len(blanks[0]), code)
    plain = _SPECIAL.sub(_respelled, code)
    plain = _JOINED_STRINGS.sub(lambda strings: '"'.ljust(len(strings[0]) - 1) + '"', plain)
    return (plain if plain.isascii() else re.sub(r"[^\x00-\x7f]", "_", plain)).encode()


def _respelled(match: re.Match[str]) -> str:
    length = len(match[0])
    if match["open"]:
        return "(".ljust(len(match["open"])) + match["sizes"] + ")".rjust(len(match["close"]))
    if match["new"]:  # The grammar has no `new T*[n]`.
        return match["new"].ljust(length)
    stand_ins = {
        "lambda": "]",
        "qualifier": "mutable",
        "volatile": "volatile",
        "paste": "_" * length,
        "raw": '"',
        "typeid": "sizeof",
    }
    return stand_ins.get(match.lastgroup or "", "").ljust(length)
