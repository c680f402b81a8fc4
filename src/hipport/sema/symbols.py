"""Finds what a name means where it is used, scope by scope, as a compiler does.

Each answer is a list: a function has overloads, and `#if` branches may each declare the name. An empty list
means that the project does not declare it, so it is the toolkit's or a library's.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from typing import TypeVar, TypeVarTuple

from hipport.model import Span
from hipport.sema.declarators import CLASSES, Role, Symbol, class_entry, declared_by, enumerators
from hipport.syntax.document import memoized
from hipport.syntax.index import Entry, Kind, index_of, macro_index
from hipport.syntax.lexer import NAME, Token, names_in
from hipport.syntax.names import namespace_aliases
from hipport.syntax.preprocessor.readings import Reading
from hipport.syntax.tree import Form, Node
from hipport.syntax.unit import Unit

_Answer = TypeVar("_Answer")
_Rest = TypeVarTuple("_Rest")
TOO_DEEP = "this code is nested too deeply"
Path = tuple[str, ...]
_BLOCKS = frozenset(
    {
        "compound_statement",
        "case_statement",
        "for_statement",
        "if_statement",
        "while_statement",
        "catch_clause",
    }
    | {"switch_statement", "parameter_list", "template_parameter_list", "condition_clause"}
)
_OWN_SCOPE = frozenset({"for_range_loop", "for_statement", "if_statement", "compound_statement"})
_MOST_GENERATIONS = 50


def acyclic(
    default: _Answer,
) -> Callable[[Callable[[Node, *_Rest], _Answer]], Callable[[Node, *_Rest], _Answer]]:
    """Remember a function's answers. It gives `default` for a question that leads to itself, or too deep."""

    def decorate(function: Callable[[Node, *_Rest], _Answer]) -> Callable[[Node, *_Rest], _Answer]:
        @wraps(function)
        def guarded(node: Node, /, *rest: *_Rest) -> _Answer:
            answers: dict[object, _Answer] = node.memo
            if (key := (function, node, *rest)) not in answers:
                answers[key] = default
                try:
                    answers[key] = function(node, *rest)
                except RecursionError:
                    node.tree.give_up(TOO_DEEP)
                    return default
            return answers[key]

        return guarded

    return decorate


@acyclic(list[Symbol]())
def lookup(node: Node) -> list[Symbol]:
    """For a plain, qualified or template name. `types.symbols_of` also follows `a.b`."""
    parts = name_parts(node)
    if not parts or any(part.type == "decltype" for part in parts):
        return [Symbol(node.text, Role.UNKNOWN)] if parts else []
    unit, reading, names = node.tree.unit, node.tree.reading, [part.text for part in parts]
    is_global = node.text.startswith("::")
    found = _in_namespace(unit, (), names[0], reading) if is_global else lookup_name(names[0], node)
    for name in names[1:]:
        found = [member for owner in found for member in members_named(unit, owner, name, reading)]
    return found


def name_parts(node: Node) -> list[Node]:
    """The `a`, `B` and `c` of `a::B<T>::template c<U>`."""
    if node.type in (
        "qualified_identifier",
        "nested_namespace_specifier",
        "dependent_name",
        "dependent_type",
    ):
        return [part for child in node.children for part in name_parts(child)]
    if node.type in ("template_type", "template_function", "template_method"):
        return node.fields("name")
    return [node] if node.type.endswith(("identifier", "_name", "decltype", "primitive_type")) else []


def lookup_name(name: str, place: Node) -> list[Symbol]:
    """What an unqualified name would mean at a node."""
    tree = place.tree
    is_called = tree.document.after(place.span.end) == "(" or bool(tree.outer)
    if any(is_called or not each.takes_arguments for each in tree.unit.definitions(name, tree.reading)):
        return [Symbol(name, Role.MACRO)]
    found = _local(name, place) or (lookup_name(name, tree.outer) if tree.outer else _outside(name, place))
    return [*found, *_in_other_readings(name, place)] if tree.alternatives else found


def _local(name: str, place: Node) -> list[Symbol]:
    inner = place
    for node in place.ancestors():
        found = []
        if node.type in _BLOCKS:
            found = [symbol for start, symbol in _declared_in(node, name) if not place.precedes(start)]
        elif node.type == "for_range_loop" and inner != node.field("right"):
            found = [each for each in declared_by(node) if each.name == name]
        elif node.type in ("lambda_expression", "function_definition", "template_declaration"):
            heads = (each for each in node.children if each != inner and each.type != "compound_statement")
            lists = (each for head in heads for each in (head, *head.children))
            wanted = ("parameter_list", "template_parameter_list", "lambda_capture_initializer")
            found = [s for each in lists if each.type in wanted for s in declared_by(each) if s.name == name]
        elif node.type == "field_declaration_list" and place.tree.form is not Form.MEMBERS:
            found = [each for each in declared_by(node) if each.name == name]
        if found:
            return found[-1:]
        inner = node
    return []


@memoized
def _declared_in(block: Node, name: str) -> list[tuple[Node, Symbol]]:
    """Each with the node from which it is in scope."""
    found: list[tuple[Node, Symbol]] = []
    unit = block.tree.unit
    for child, text, macro in _declaring_children(block):
        if macro and (name in text or name in unit.macros.words(macro)):
            made = (each for node in unit.expansion(child).statements for each in declared_by(node))
            found += [(child, each) for each in made if each.name == name]
        elif name in text and child.type == "ERROR":
            found.append((child, Symbol(name, Role.UNKNOWN, child)))
        elif name in text:
            found += [(each.declarator or child, each) for each in _declared(child) if each.name == name]
    return found


@memoized
def _declared(node: Node) -> list[Symbol]:
    return list(declared_by(node))


@memoized
def _declaring_children(block: Node) -> list[tuple[Node, str, str]]:
    """Those that may add a name to the block, each with its text and any macro that it starts with."""
    found, tree = [], block.tree
    for child in block.children:
        if child.type == "expression_statement":
            first = NAME.match(tree.code, child.raw.start_byte)
            if first and first[0] in tree.unit.macros.names and not tree.outer:
                found.append((child, child.text, first[0]))
        elif child.type not in _OWN_SCOPE and not _is_branch_of(block, child):
            found.append((child, child.text, ""))
    return found


def _is_branch_of(block: Node, child: Node) -> bool:
    return block.type != "compound_statement" and child in (block.field("body"), block.field("consequence"))


def _in_other_readings(name: str, place: Node) -> Iterator[Symbol]:
    """The local declarations in `#if` branches that the build may take instead."""
    tree = place.tree
    for branch in tree.alternatives:
        if branch.end < place.span.start and tree.document.code.find(name, *branch.body) >= 0:
            other = tree.unit.parse(tree.span, tree.form, tree.reading.taking(branch), document=tree.document)
            twin = other.node_at(*place.span)
            found = _local(name, twin) if twin else []
            yield from (
                each
                for each in found
                if each.declaration and branch.body.holds(each.declaration.span.end - 1)
            )


def _outside(name: str, place: Node) -> list[Symbol]:
    """In the scopes around the tree."""
    tree = place.tree
    unit, document, reading = tree.unit, tree.document, tree.reading
    if macro := document.macro_at(tree.span.start):
        if name in macro.parameters or name == "__VA_ARGS__" or "##" in name:
            return [Symbol(name, Role.UNKNOWN)]
        around = index_of(document).at(macro.name_start)
        # Where the macro is used, a local variable may hide one that is declared here.
        return [
            Symbol(name, Role.UNKNOWN)
            if each.role is Role.VARIABLE and each.specifiers.isdisjoint(("const", "constexpr"))
            else each
            for each in _in_namespaces(unit, around.path if around else (), name, reading)
        ]
    entry = index_of(document).at(tree.span.start)
    parameters = (
        entry.parameters if entry and entry.parameters and entry.parameters.end <= tree.span.start else None
    )
    if entry and parameters and (found := _in_span(unit, entry, parameters, Form.PARAMETERS, name, reading)):
        return found
    namespace = entry.scope if entry else ()
    for each in _scopes_around(unit, entry):
        is_inside = each.kind is Kind.CLASS and each is not entry
        found = class_members(unit, each, name, reading) if is_inside else []
        for span in each.templates:
            found = found or _in_span(unit, each, span, Form.TEMPLATE_HEAD, name, reading)
        if found:
            return found

    def is_visible(symbol: Symbol) -> bool:
        where = symbol.entry
        is_later = where and where.document is document and where.span.start > tree.span.start
        return not is_later or symbol.role in (Role.FUNCTION, Role.CLASS)

    return _in_namespaces(unit, namespace, name, reading, is_visible)


def _scopes_around(unit: Unit, entry: Entry | None) -> Iterator[Entry]:
    """The entry, and the classes that it is in or that it is defined outside of."""
    while entry and entry.kind is not Kind.NAMESPACE:
        yield entry
        entry = owner_of(unit, entry) or entry.parent


@memoized
def owner_of(unit: Unit, member: Entry) -> Entry | None:
    """The class that a member belongs to, even if it is defined outside."""
    if not member.qualifier:
        return member.parent if member.parent and member.parent.kind is Kind.CLASS else None
    classes = (each for each in unit.entries(member.qualifier[-1]) if each.kind is Kind.CLASS)
    found = [each for each in classes if each.path[-len(member.qualifier) :] == member.qualifier]
    return next((each for each in found if each.path == member.scope), found[0] if len(found) == 1 else None)


@memoized
def _in_span(unit: Unit, entry: Entry, span: Span, form: Form, name: str, reading: Reading) -> list[Symbol]:
    if entry.document.code.find(name, *span) < 0 and unit.macros.names.isdisjoint(
        NAME.findall(entry.document.code, *span)
    ):
        return []
    tree = unit.parse(span, form, reading, document=entry.document)
    if not tree.is_complete:
        return [Symbol(name, Role.UNKNOWN)] * (name in NAME.findall(tree.code))
    lists = list(tree.root.walk(("parameter_list", "template_parameter_list")))[:1]
    found = [each for listed in lists for each in declared_by(listed) if each.name == name]
    return found + [Symbol(name, Role.UNKNOWN)] * any(
        tree.document.code.find(name, *b.body) >= 0 for b in tree.alternatives
    )


def parameters_of(unit: Unit, function: Entry, reading: Reading | None = None) -> list[Symbol] | None:
    """In order, with an empty name for one that has none. None if the list does not parse."""
    assert function.parameters
    tree = unit.parse(function.parameters, Form.PARAMETERS, reading, document=function.document)
    listed = [each for each in tree.root.children if each.text != "void"]
    symbols = (
        (*declared_by(each), Symbol("", Role.PARAMETER, each, each.field("declarator")))[0] for each in listed
    )
    return list(symbols) if tree.is_complete else None


def _in_namespaces(
    unit: Unit, path: Path, name: str, reading: Reading, is_visible: Callable[[Symbol], bool] = bool
) -> list[Symbol]:
    if not unit.entries(name):
        return []
    for depth in range(len(path), -1, -1):
        if found := list(filter(is_visible, _in_namespace(unit, path[:depth], name, reading))):
            return found
    used = {
        path.split(":")[-1]
        for each in unit.holding("using")
        for alias, path in namespace_aliases(each)
        if not alias
    }
    paths = dict.fromkeys(
        each.scope for each in unit.entries(name) if each.scope[-1:] and each.scope[-1] in used
    )
    return [symbol for each in paths for symbol in _in_namespace(unit, each, name, reading)]


@memoized
def _in_namespace(unit: Unit, path: Path, name: str, reading: Reading) -> list[Symbol]:
    entries = [each for each in unit.entries(name) if not each.parent or each.parent.kind is Kind.NAMESPACE]
    entries = [each for each in entries if each.scope == path]
    opened = [each for each in entries if each.kind is Kind.NAMESPACE]  # One stands for all.
    return (
        [Symbol(name, Role.NAMESPACE, entry=opened[0])] if opened else _symbols(unit, entries, name, reading)
    )


def _symbols(unit: Unit, entries: Iterable[Entry], name: str, reading: Reading) -> list[Symbol]:
    visible = (each for each in entries if reading.allows(each.document, each.span.start))
    found = [symbol for entry in visible for symbol in entry_symbols(unit, entry, name)]
    return [target for each in found for target in (_imported(each) or [each])]


def _imported(symbol: Symbol) -> list[Symbol]:
    return (
        lookup(symbol.declaration.children[-1]) if symbol.role is Role.IMPORT and symbol.declaration else []
    )


@memoized
def entry_symbols(unit: Unit, entry: Entry, name: str) -> list[Symbol]:
    """The symbols of this name that an entry declares. A class is not parsed unless declarators follow it."""
    role = {Kind.FUNCTION: Role.FUNCTION, Kind.NAMESPACE: Role.NAMESPACE, Kind.CLASS: Role.CLASS}.get(
        entry.kind
    )
    if role and entry.name == name:
        return [Symbol(name, role, entry=entry)]
    is_top = not entry.parent or entry.parent.kind is Kind.NAMESPACE
    if (
        entry.kind is Kind.MACRO_CALL
        and is_top
        and not _declares_argument(unit, entry.document.after(entry.span.start))
    ):
        return []
    tree = unit.declaration(entry)
    if not tree.is_complete:
        return [Symbol(name, Role.UNKNOWN, entry=entry)]
    return [
        each._replace(entry=each.entry or entry)
        for node in tree.statements
        for each in declared_by(node)
        if each.name == name
    ]


@memoized
def _declares_argument(unit: Unit, macro: str) -> bool:
    """Most macros that stand among declarations only use their arguments, and need not be expanded."""
    definitions = (each for word in unit.macros.words(macro) for each in unit.macros.definitions(word))
    return any(
        entry.kind is not Kind.MACRO_CALL and not entry.names.isdisjoint(each.macro.parameters)
        for each in definitions
        for entry in macro_index(each.document, each.macro).top
    )


def members_named(unit: Unit, owner: Symbol, name: str, reading: Reading) -> list[Symbol]:
    """What `owner::name` means."""
    if owner.role is Role.NAMESPACE and owner.entry:
        return _in_namespace(unit, owner.entry.path, name, reading)
    if owner.role is Role.ENUM and owner.declaration:
        return [each for each in enumerators(owner.declaration) if each.name == name]
    if owner.role is Role.IMPORT:
        return [each for target in _imported(owner) for each in members_named(unit, target, name, reading)]
    found = [each for entry in classes_of([owner]) for each in class_members(unit, entry, name, reading)]
    return found or [Symbol(name, Role.UNKNOWN)]


def classes_of(symbols: Iterable[Symbol], depth: int = 0) -> list[Entry]:
    """The definitions of the project's classes that these symbols name, through aliases."""
    found = []
    for symbol in symbols:
        if symbol.role is Role.CLASS and symbol.entry:
            found.append(symbol.entry)
        elif symbol.role is Role.ALIAS and symbol.declaration and depth < _MOST_GENERATIONS:
            target = symbol.declaration.field("type")
            target = target.field("type") if target and target.type == "type_descriptor" else target
            if target and target.type in CLASSES and target.field("body"):
                found += filter(None, [class_entry(target)])
            elif target:
                named = lookup(target.field("name") or target if target.type in CLASSES else target)
                found += classes_of((each for each in named if each != symbol), depth + 1)
    return list(dict.fromkeys(found))


def bases_of(unit: Unit, entry: Entry) -> list[Node]:
    """The names of a class's direct bases."""
    tree = entry.after_colon and unit.parse(entry.after_colon, Form.BASES, document=entry.document)
    return [each for each in tree.root.children if name_parts(each)] if tree else []


@acyclic(False)
def is_dependent(node: Node) -> bool:
    """A template's parameter is named in it, perhaps through an alias."""
    symbols = (
        each
        for name in node.walk(("identifier", "type_identifier", "namespace_identifier"))
        for each in lookup(name)
    )
    return any(
        each.role is Role.TEMPLATE_PARAMETER
        or (
            each.role is Role.ALIAS
            and each.declaration
            and any(map(is_dependent, each.declaration.fields("type")))
        )
        for each in symbols
    )


def class_members(
    unit: Unit, entry: Entry, name: str, reading: Reading, *, dependent: bool = False
) -> list[Symbol]:
    """In a class or else its bases. Those that depend on a template's parameter count only if `dependent`."""
    generation, seen = [entry], {entry}
    while generation:
        if found := [each for owner in generation for each in _own_members(unit, owner, name, reading)]:
            return found
        bases = (
            base
            for owner in generation
            for base in bases_of(unit, owner)
            if dependent or not is_dependent(base)
        )
        generation = [each for base in bases for each in classes_of(lookup(base)) if each not in seen]
        seen.update(generation)
    return []


@memoized
def _own_members(unit: Unit, entry: Entry, name: str, reading: Reading) -> list[Symbol]:
    if name == entry.name:  # Not its constructors.
        return [Symbol(name, Role.CLASS, entry=entry)]

    children = _children_by_name(unit, entry)
    found = [symbol for each in children.get("", ()) for symbol in _own_members(unit, each, name, reading)]
    found += _symbols(unit, children.get(name, ()), name, reading)
    return found or [Symbol(name, Role.UNKNOWN)] * (name in _made_in_heads(unit, entry))


@memoized
def _children_by_name(unit: Unit, entry: Entry) -> Mapping[str, list[Entry]]:
    """The members that may declare each name. An anonymous struct or union is under ""."""
    found: dict[str, list[Entry]] = {}
    for child in entry.children:
        names = child.names or ({""} if child.kind is Kind.CLASS else set())
        if child.kind is Kind.MACRO_CALL:
            names = set().union(*map(unit.macros.words, names))
        for name in names if "friend" not in entry.document.code[slice(*child.head)] else ():
            found.setdefault(name, []).append(child)
    return found


@memoized
def _made_in_heads(unit: Unit, entry: Entry) -> frozenset[str]:
    """A macro with no semicolon may share its line, and so its entry, with the next member."""
    heads = (
        each.head if each.name else each.span for each in entry.children if each.kind is not Kind.MACRO_CALL
    )
    used = unit.macros.names & names_in(" ".join(entry.document.code[slice(*span)] for span in heads))
    return frozenset().union(*(words for words in map(unit.macros.words, used) if not words.isdisjoint(";{")))


def is_local(unit: Unit, token: Token) -> bool:
    """The name there is that of a function's own variable or parameter."""
    node = unit.node_at(token.start, token.end)
    return any(
        each.role in (Role.VARIABLE, Role.PARAMETER) and not each.entry
        for each in (lookup(node) if node else ())
    )
