"""How a function uses its variables, and which assignments reach a use."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from hipport.rules.vocabulary import word
from hipport.sema import builtins
from hipport.sema.control_flow import dominates, ends_before, loops_around, outwards
from hipport.sema.declarators import Symbol
from hipport.sema.symbols import lookup, lookup_name, name_parts
from hipport.syntax.document import memoized
from hipport.syntax.index import Kind
from hipport.syntax.tree import Node, Tree

_CASTS = frozenset({"static_cast", "reinterpret_cast", "const_cast"})
_MOST_ASSIGNMENTS = 100


class Mode(Enum):
    DECLARE = "declare"
    READ = "read"
    WRITE = "write"
    UPDATE = "update"
    """It is read and then written, as by `+=`."""
    ATOMIC = "atomic"
    """An atomic function gets its address."""


class Access(NamedTuple):
    """One use of a name, as in `(name + i)[j].member += 1`."""

    name: Node
    whole: Node
    mode: Mode
    steps: tuple[Node, ...] = ()
    """The subscripts, `*`s, `&`s, sums and members that lead from the name to `whole`."""

    @property
    def changes(self) -> bool:
        return self.mode in (Mode.WRITE, Mode.UPDATE, Mode.ATOMIC)

    @property
    def is_address(self) -> bool:
        return any(
            each.type == "pointer_expression" and each.text.startswith("&") for each in self.steps[-1:]
        )

    @property
    def call(self) -> Node | None:
        """The call that has it as an argument."""
        parent = self.whole.parent
        return parent.parent if parent and parent.type == "argument_list" else None


class Assignment(NamedTuple):
    whole: Node
    operator: str
    """Such as `=`, `+=` and `++`, or `&` where the variable's address is taken."""
    value: Node | None


def name_of(node: Node) -> str:
    """The last name in `a::b<T>` or `a.b`, or that of the function in a call or a launch."""
    while node.type in ("call_expression", "field_expression", "parenthesized_expression"):
        node = node.field("function") or node.children[-1]
    return next((each.text for each in name_parts(node)[-1:]), "")


def arguments_of(call: Node) -> list[Node]:
    return listed.children if (listed := call.field("arguments")) else []


def object_of(call: Node) -> Node | None:
    """The `a` of `a.f()`."""
    callee = call.field("function")
    return callee.field("argument") if callee and callee.type == "field_expression" else None


def call_named(name: Node) -> Node | None:
    """The call or launch of which this is the function's name."""
    inner = name
    for outer in name.ancestors():
        if outer.type == "call_expression":
            whole = outer.parent if outer.parent and outer.parent.launch else outer
            return whole if inner == outer.field("function") else None
        if inner not in (outer.field("name"), outer.field("field")) and outer.type != "dependent_name":
            return None
        inner = outer
    return None


@memoized
def calls_named(tree: Tree, name: str) -> list[Node]:
    return [call for each in tree.named(name) if (call := call_named(each))]


def _converted(node: Node) -> Node | None:
    """The operand of parentheses, a cast, or an initialiser with one value."""
    if node.type == "cast_expression":
        return node.field("value")
    if node.type == "call_expression":
        callee = node.children[0].unwrapped
        is_type = callee.type == "primitive_type" or builtins.canonical(callee.text) in builtins.INTEGERS
        return _converted(node.children[-1]) if is_type or callee.field_text("name") in _CASTS else None
    is_list = node.type in ("parenthesized_expression", "initializer_list", "argument_list")
    return node.children[0] if is_list and node.raw.named_child_count == 1 else None


def stripped(node: Node) -> Node:
    """Without the parentheses and casts around it."""
    while inner := _converted(node):
        node = inner
    return node


def spelling(node: Node) -> str:
    """For comparing two expressions. It has no `this->` that could be left out."""
    node = stripped(node)
    text = "".join(node.text.split())
    for member in filter(is_own_member, node.walk(["field_expression"])) if "this" in text else ():
        if all(each.entry for each in lookup_name(name_of(member), member)):
            text = text.replace("".join(member.text.split()), name_of(member), 1)
    return text


def is_own_member(node: Node) -> bool:
    """As `this->a` and `(*this).a` are."""
    return node.type == "field_expression" and node.children[0].unwrapped.text in ("this", "*this")


def is_variable(node: Node) -> bool:
    return node.type == "identifier" or is_own_member(node)


def mentions_in(node: Node) -> Iterator[Node]:
    """Each `a` and `this->a`."""
    return filter(is_variable, node.walk(("identifier", "field_expression")))


def base_of(node: Node) -> Node | None:
    """The variable or member that an address or an element belongs to: `a.b` for `&a.b[i] + 1`."""
    while (node := stripped(node)).type not in (
        "identifier",
        "qualified_identifier",
        "field_expression",
        "this",
    ):
        if node.type not in ("subscript_expression", "pointer_expression", "binary_expression"):
            return base_of(owner) if (owner := object_of(node)) else None
        node = node.children[0]
    return node


def variable_of(node: Node) -> Node | None:
    """The `a` of `&a.b[i]`."""
    found = base_of(node)
    while found and found.type == "field_expression" and not is_own_member(found):
        found = base_of(found.children[0])
    return found


def variables_in(node: Node) -> list[Node]:
    return [each for each in mentions_in(node) if not call_named(each.field("field") or each)]


def symbol_of(name: Node) -> Symbol | None:
    return next(iter(lookup(name)), None)


@memoized
def access_of(name: Node) -> Access:
    """Of a variable's name, or of a whole `a.b`."""
    whole, steps = name, list[Node]()
    for outer in name.ancestors():
        kind, is_first = outer.type, outer.raw.named_child(0) == whole.raw
        if kind.endswith("declarator") and whole != outer.field("value") and whole != outer.field("size"):
            return Access(name, whole, Mode.DECLARE)
        if kind == "declaration" and whole != outer.field("value"):
            return Access(name, whole, Mode.DECLARE)
        is_sum = kind == "binary_expression" and is_first and outer.field_text("operator") in ("+", "-")
        is_sum = is_sum and not any(
            each.type == "subscript_expression" or each.text[0] == "*" for each in steps[-1:]
        )
        if is_sum or (
            is_first and kind in ("subscript_expression", "pointer_expression", "field_expression")
        ):
            steps.append(outer)
        elif kind == "argument_list" and outer.parent and _converted(outer.parent):
            pass
        elif kind in ("initializer_list", "argument_list") or _converted(outer) not in (
            whole,
            *whole.children[:1],
        ):
            return Access(name, whole, _mode(whole, outer), tuple(steps))
        whole = outer
    return Access(name, whole, Mode.READ, tuple(steps))


def _mode(whole: Node, parent: Node) -> Mode:
    is_first = parent.raw.named_child(0) == whole.raw
    if parent.type == "assignment_expression" and is_first:
        return Mode.WRITE if parent.field_text("operator") == "=" else Mode.UPDATE
    if parent.type == "argument_list" and is_first and parent.parent:
        return Mode.ATOMIC if word("atomic").fullmatch(name_of(parent.parent)) else Mode.READ
    if parent.type == "call_expression" and word("atomic-member").fullmatch(name_of(parent)):
        return Mode.ATOMIC
    return Mode.UPDATE if parent.type == "update_expression" else Mode.READ


@memoized
def accesses_named(tree: Tree, name: str) -> list[Access]:
    """Of every variable and member of that name, in source order."""
    names = (each for each in tree.named(name) if each.type in ("identifier", "field_identifier"))
    wholes = (each.parent if each.type == "field_identifier" else each for each in names)
    return [access_of(each) for each in wholes if each and each.type in ("identifier", "field_expression")]


def accesses_to(variable: Node) -> list[Access]:
    """Of this variable, or of a member that is written the same way apart from `this`."""
    return _accesses(variable.tree, name_of(variable), _identity(variable))


def _identity(variable: Node) -> Symbol | str | None:
    if is_own_member(variable):
        return _member_identity(variable.tree, name_of(variable))
    if variable.type != "identifier":
        return spelling(variable)
    return symbol_of(variable) if _is_ambiguous(variable.tree, variable.text) else None


@memoized
def _member_identity(tree: Tree, name: str) -> Symbol | str | None:
    """`this->a` is the same variable as each plain `a` that names a member."""
    for use in (each for each in tree.named(name) if each.type == "identifier"):
        owner = symbol.entry.parent if (symbol := symbol_of(use)) and symbol.entry else None
        if owner and owner.kind is Kind.CLASS:
            return _identity(use)
    return f"this->{name}"


@memoized
def _is_ambiguous(tree: Tree, name: str) -> bool:
    """Most names mean one thing throughout a function, and need no lookup."""
    uses = accesses_named(tree, name)
    declared = [each.mode is Mode.DECLARE for each in uses if each.name.type == "identifier"]
    return any(declared if any(is_own_member(each.name) for each in uses) else declared[1:])


@memoized
def _accesses(tree: Tree, name: str, identity: Symbol | str | None) -> list[Access]:
    return [each for each in accesses_named(tree, name) if _identity(each.name) == identity]


@memoized
def assignments_to(variable: Node) -> list[Assignment]:
    """To the variable as a whole, in source order."""
    return _assignments(variable.tree, name_of(variable), _identity(variable))


@memoized
def _assignments(tree: Tree, name: str, identity: Symbol | str | None) -> list[Assignment]:
    return [found for each in _accesses(tree, name, identity) for found in _assigned_by(each)]


def _assigned_by(access: Access) -> Iterator[Assignment]:
    parent = access.whole.parent
    if access.mode is Mode.DECLARE:
        declarator = next((each for each in outwards(access.name) if each.type == "init_declarator"), parent)
        if declarator and declarator.type == "function_declarator":  # As in `int i(first());`.
            yield Assignment(declarator, "=", declarator.tree.unit.expansion(declarator.children[-1]).root)
        elif declarator and (value := declarator.field("value")):
            yield Assignment(declarator, "=", value)
    elif parent and access.changes and not access.steps and access.mode is not Mode.ATOMIC:
        yield Assignment(parent, parent.field_text("operator"), parent.field("right"))
    elif access.is_address and len(access.steps) == 1:
        yield Assignment(access.whole, "&", None)


@memoized
def reaching(use: Node) -> list[Assignment]:
    """The last plain assignment that is sure to run before a use, and all between the two."""
    found: list[Assignment] = []
    for each in reversed([each for each in assignments_to(use) if ends_before(each.whole, use)]):
        found.append(each)
        if each.operator == "=" and dominates(each.whole, use):
            break
        if len(found) == _MOST_ASSIGNMENTS:
            use.tree.give_up(f"it follows only {_MOST_ASSIGNMENTS} assignments to a variable")
            break
    return found[::-1]


@memoized
def updates_around(use: Node) -> list[Assignment]:
    """The assignments by which a variable changes from one round of a loop to the next."""
    first = next((each for each in reaching(use)[:1] if each.operator == "="), None)
    others = [each for each in assignments_to(use) if each != first]
    loops = loops_around(use) if others else []
    headed = (each for each in loops if not first or not each.fields("body")[0].holds(first.whole))
    return [each for loop in list(headed)[-1:] for each in others if loop.holds(each.whole)]


@memoized
def definition_of(use: Node) -> Node | None:
    """The one expression whose value a local variable has at a use."""
    found = reaching(use) if use.type in ("identifier", "field_expression") else []
    is_only = len(found) == 1 and found[0].operator == "=" and dominates(found[0].whole, use)
    return found[0].value if is_only and not updates_around(use) else None


def resolved(node: Node) -> Node:
    """Through casts, and through variables that have one definition."""
    while value := definition_of(node := stripped(node)):
        node = value
    return node


def sources_of(node: Node) -> Iterator[Node]:
    """An expression, and the values of the variables in it, and so on."""
    pending, seen = [node], {node}
    while pending:
        yield (current := pending.pop())
        values = (each.value for name in mentions_in(current) for each in reaching(name))
        new = [each for each in dict.fromkeys(values) if each and each not in seen]
        seen.update(new)
        pending += new
