"""Translates the text of one `asm` statement, instruction by instruction. It translates all or nothing."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from hipport.ptx.forms import Match, Table, matches
from hipport.ptx.grammar import Brace, Instruction, Item, Label, NotUnderstoodError, Registers, parse_ptx
from hipport.ptx.registers import Piece, RegisterFile
from hipport.syntax.asm import Operand
from hipport.syntax.patterns import PLACEHOLDER
from hipport.syntax.regex import Regex

_ASSIGNED = Regex(rf"({PLACEHOLDER.pattern}) = ")


class Line(NamedTuple):
    code: tuple[Piece, ...]
    condition: tuple[Piece, ...] = ()
    is_expression: bool = True


class Translation(NamedTuple):
    lines: tuple[Line, ...]
    declarations: tuple[str, ...]
    labels: tuple[str, ...]
    tables: tuple[Table, ...]
    """Those that were used."""
    is_one_call: bool
    """It is a single helper's call, which reads all its inputs before it writes anything."""
    reads_earlier_flag: bool


@dataclass
class _State:
    tables: Sequence[Table]
    registers: RegisterFile
    labels: Mapping[tuple[tuple[int, ...], str], str]
    """The C++ name of each label, by its scope and its name in PTX."""
    lines: list[Line] = field(default_factory=list)
    used: list[Table] = field(default_factory=list)
    targets: set[str] = field(default_factory=set)
    flags: dict[str, str] = field(default_factory=dict)
    """The variable of each flag, such as the carry."""
    homes: dict[str, str] = field(default_factory=dict)
    """Where each flag's variable is kept between statements, if its table has such a place."""
    set_flags: set[str] = field(default_factory=set)
    fetched_flags: set[str] = field(default_factory=set)
    unread_flags: set[str] = field(default_factory=set)
    has_lists: bool = False


def translate_ptx(
    template: str,
    operands: Sequence[Operand],
    tables: Sequence[Table],
    keep_flags: Callable[[], bool] = lambda: False,
) -> Translation:
    """Raises NotUnderstoodError. `keep_flags` says whether any flag may be read by a later statement."""
    items = list(parse_ptx(template)) or _operands_alone(operands)
    scoped = list(_with_scopes(items))
    places = [(scope, item.name) for scope, item in scoped if isinstance(item, Label)]
    labels = {place: re.sub(r"\W", "", f"ptx_{place[1]}_{number}") for number, place in enumerate(places)}
    state = _State(tables, RegisterFile(operands), labels)
    for scope, item in scoped:
        _add(state, scope, item)
    unused = {Line((f"{label}:",), is_expression=False) for label in set(labels.values()) - state.targets}
    kept = (
        state.set_flags if state.homes and (labels or keep_flags()) else state.unread_flags
    ) & state.homes.keys()
    lines = [
        *(Line((flag, " = ", state.homes[flag])) for flag in sorted(state.fetched_flags)),
        *(line for line in state.lines if line not in unused),
        *(Line((state.homes[flag], " = ", flag)) for flag in sorted(kept)),
    ]
    return Translation(
        tuple(lines),
        tuple(_declarations(state.registers.used, lines)),
        tuple(sorted(state.targets)),
        tuple(dict.fromkeys(state.used)),
        state.has_lists and len(lines) == 1,
        bool(state.fetched_flags),
    )


def _declarations(variables: Mapping[str, str], lines: Sequence[Line]) -> Iterator[str]:
    pieces = [piece for line in lines for piece in (*line.condition, *line.code)]
    read = {piece for piece, following in pairwise([*pieces, ""]) if not str(following).startswith(" = ")}
    for name, kind in variables.items():
        attribute = "" if name in read else "__attribute__((unused)) "
        yield f"{attribute}{kind} {name} = {'false' if kind == 'bool' else 0}"


def _operands_alone(operands: Sequence[Operand]) -> Sequence[Item]:
    """An empty statement counts as `operand.CONSTRAINT` for each operand, unless any compiler can read it."""
    if all(each.constraint.lstrip("=+") == "r" for each in operands):
        return []
    return [
        Instruction("asm", "operand", (operand.constraint,), (f"%{number}",))
        for number, operand in enumerate(operands)
        if not operand.is_constant
    ]


def _with_scopes(items: Sequence[Item]) -> Iterator[tuple[tuple[int, ...], Item]]:
    """Each item with the positions of the braces that are open there."""
    scope: tuple[int, ...] = ()
    for position, item in enumerate(items):
        if item is Brace.CLOSE and not scope:
            raise NotUnderstoodError("}")
        scope = (*scope, position) if item is Brace.OPEN else scope[:-1] if item is Brace.CLOSE else scope
        yield scope, item
    if scope:  # Its registers live on into another statement.
        raise NotUnderstoodError("{")


def _add(state: _State, scope: tuple[int, ...], item: Item) -> None:
    if item is Brace.OPEN:
        state.registers.open_scope()
    elif item is Brace.CLOSE:
        state.registers.close_scope()
    elif isinstance(item, Registers):
        if not (cpp_type := _register_type(state.tables, item.type)):
            raise NotUnderstoodError(item.text)
        state.registers.declare(item, cpp_type)
    elif isinstance(item, Label):
        state.lines.append(Line((f"{state.labels[scope, item.name]}:",), is_expression=False))
    elif isinstance(item, Instruction):
        condition = state.registers.value(item.predicate) if item.predicate else ()
        if condition is None:
            raise NotUnderstoodError(item.text)
        line = _branch(state, scope, item) if item.opcode == "bra" else _operation(state, item)
        state.lines.append(line._replace(condition=condition))
        state.registers.note_use([*condition, *line.code])


def _register_type(tables: Sequence[Table], name: str) -> str | None:
    """By the choice that is named `$REG`, or else by any table's words."""
    sources = [*(table.choices.get("$REG", {}) for table in tables), *(table.words for table in tables)]
    return next((types[name] for types in sources if name in types), None)


def _branch(state: _State, scope: tuple[int, ...], instruction: Instruction) -> Line:
    places = ((scope[:depth], ",".join(instruction.operands)) for depth in range(len(scope), -1, -1))
    label = next((state.labels[place] for place in places if place in state.labels), "")
    for table in state.tables if label else ():
        for match in matches(table, instruction.opcode, instruction.qualifiers, label):
            state.used.append(table)
            state.targets.add(label)
            return Line((PLACEHOLDER.sub(label, match.replacement),), is_expression=False)
    raise NotUnderstoodError(instruction.text)


def _operation(state: _State, instruction: Instruction) -> Line:
    operands = state.registers.spelled_out(instruction)
    for table in state.tables:
        for match in matches(table, instruction.opcode, instruction.qualifiers, operands):
            if (values := _values(state.registers, match)) is None:
                continue
            state.used.append(table)
            state.has_lists = "$$$" in match.replacement and not _ASSIGNED.search(match.replacement)
            copies: list[Piece] = []
            for name in _overwritten_sources(match, values):
                copy = f"ptx_old_{name.lstrip('$').lower()}"
                copies += [f"const auto {copy} = ", *values[name], "; "]
                values[name] = (copy,)
            values |= {placeholder: (cpp,) for placeholder, cpp in match.chosen.items()}
            for flag in set(PLACEHOLDER.findall(match.replacement)) - values.keys():
                values[flag] = (_flag(state, table, flag, match, instruction),)
            parts = re.split(f"({PLACEHOLDER.pattern})", match.replacement)
            code = tuple(piece for part in parts for piece in values.get(part, (part,)))
            return Line(("{ ", *copies, "(", *code, "); }"), is_expression=False) if copies else Line(code)
    raise NotUnderstoodError(instruction.text)


def _values(registers: RegisterFile, match: Match) -> dict[str, tuple[Piece, ...]] | None:
    values = {}
    for placeholder, words in match.operands.items():
        pieces: list[Piece] = []
        for word in words.split(","):
            if (value := registers.value(word)) is None:
                return None
            pieces += [", ", *value]
        values[placeholder] = tuple(pieces[1:])
    return values


def _overwritten_sources(match: Match, values: Mapping[str, tuple[Piece, ...]]) -> list[str]:
    """An instruction reads before it writes, but C++ with several results writes them one after another."""
    results = [name for name in _ASSIGNED.findall(match.replacement) if name in values]
    early = {piece for name in results[:-1] for piece in values[name]}
    return [name for name, pieces in values.items() if name not in results and not early.isdisjoint(pieces)]


def _flag(state: _State, table: Table, flag: str, match: Match, instruction: Instruction) -> str:
    """A placeholder that only the C++ has is a flag. It is read unless the C++ assigns to it."""
    if flag not in state.flags:
        state.flags[flag] = state.registers.variable(f"{flag[1:].lower()}_flag", "bool")
    variable = state.flags[flag]
    if flag in table.words:
        state.homes[variable] = table.words[flag]
    is_assigned = f"{flag} = " in match.replacement
    if variable not in state.set_flags and (
        not is_assigned or (instruction.predicate and flag in table.words)
    ):
        if flag not in table.words:
            raise NotUnderstoodError(instruction.text)  # Another statement sets it.
        state.fetched_flags.add(variable)
    if is_assigned or "cc" in instruction.qualifiers:
        state.set_flags.add(variable)
        state.unread_flags.add(variable)
    else:
        state.unread_flags.discard(variable)
    return variable
