"""The types of expressions and symbols. What cannot be told for certain is `UNKNOWN`."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import reduce

from hipport.sema import builtins
from hipport.sema.declarators import CLASSES, Role, Symbol, class_entry, layers
from hipport.sema.symbols import acyclic, class_members, lookup, name_parts, owner_of, parameters_of
from hipport.syntax.index import Entry, Kind, index_of
from hipport.syntax.tree import Form, Node
from hipport.syntax.unit import Unit

_CASTS = frozenset({"static_cast", "reinterpret_cast", "const_cast", "dynamic_cast"})
_COMPARISONS = frozenset({"<", ">", "<=", ">=", "==", "!=", "&&", "||"})
_TYPE_ROLES = frozenset({Role.ALIAS, Role.CLASS, Role.ENUM})
_FIXED = {"true": "bool", "false": "bool", "char_literal": "char", "sizeof_expression": "unsigned long"}


@dataclass(frozen=True)
class Layer:
    """A pointer, an array or a function."""

    kind: str
    """`*`, `[]` or `()`."""
    size: Node | None = field(default=None, compare=False)


POINTER = Layer("*")


@dataclass(frozen=True)
class Type:
    """References are left out. The shape may be known where the name is not, as for a template's `T*`."""

    name: str = ""
    """With aliases resolved, as in `unsigned int`, `float4` or `cub::BlockReduce`. Empty if unknown."""
    shape: tuple[Layer, ...] = ()
    """Outermost first: `float* a[4]` is an array of pointers."""
    qualifiers: frozenset[str] = field(default=frozenset(), compare=False)
    """`const` and `volatile`, of what lies under all the layers."""
    definition: Entry | None = None
    """For one of the project's classes."""
    is_enum: bool = False
    arguments: tuple[Node, ...] = field(default=(), compare=False)
    """Of a template."""
    options: tuple["Type", ...] = ()
    """What `#if` branches choose among. The name is then empty."""
    alias: str = field(default="", compare=False)
    """For one of the options: the name that stands for any of them."""

    def __bool__(self) -> bool:
        return bool(self.name or self.options)

    def __str__(self) -> str:
        """Such as `float*[]`, `float|double` or `?*`."""
        return "|".join(map(str, self.options)) or (self.name or "?") + "".join(
            each.kind for each in reversed(self.shape)
        )

    @property
    def spelling(self) -> str:
        """Of what lies under all the layers."""
        return self.options[0].alias if self.options else self.name

    def holds(self, test: Callable[["Type"], object]) -> bool:
        """It is known, and passes the test whichever option is chosen."""
        return bool(self) and all(map(test, self.options or (self,)))

    def is_one_of(self, names: Collection[str]) -> bool:
        """Names such as `float4` or `void*`. A class of the project's is not the toolkit's of that name."""
        return self.holds(lambda each: not each.definition and each.name + "*" * len(each.shape) in names)

    @property
    def is_integer(self) -> bool:
        return self.is_one_of(builtins.INTEGERS)

    @property
    def is_floating(self) -> bool:
        return self.is_one_of(builtins.FLOATS)

    @property
    def is_arithmetic(self) -> bool:
        return self.holds(
            lambda each: each.is_integer or each.is_floating or (each.is_enum and not each.shape)
        )

    @property
    def is_pointer(self) -> bool:
        return self.shape[:1] == (POINTER,)

    @property
    def is_array(self) -> bool:
        return bool(self.shape) and self.shape[0].kind == "[]"

    def mapped(self, change: Callable[["Type"], "Type"]) -> "Type":
        return merged(map(change, self.options)) if self.options else change(self)

    def under(self, *outer: Layer) -> "Type":
        return self.mapped(lambda each: replace(each, shape=(*outer, *each.shape))) if outer else self

    @property
    def element(self) -> "Type":
        """What `*` or `[]` gives."""
        return self.mapped(lambda each: replace(each, shape=each.shape[1:]) if each.shape else UNKNOWN)

    @property
    def decayed(self) -> "Type":
        return self.element.under(POINTER) if self.is_array else self


UNKNOWN = Type()


def merged(types: Iterable[Type]) -> Type:
    """The one type that they all are, or else one with them as its options."""
    found = list(dict.fromkeys(option for each in types for option in each.options or (each,)))
    if len(found) == 1:
        return found[0]
    if not found or any(each.shape != found[0].shape for each in found):
        return UNKNOWN
    qualifiers = frozenset.intersection(*(each.qualifiers for each in found))
    return Type("", found[0].shape, qualifiers, options=tuple(found) if all(found) else ())


def symbols_of(node: Node) -> list[Symbol]:
    """What a name, or the member in `a.b` or `a->b`, refers to."""
    node = node.unwrapped
    if node.type != "field_expression":
        return lookup(node)
    owner, names = _owner(node), [part.text for each in node.fields("field") for part in name_parts(each)]
    classes = [each.definition for each in owner.options or (owner,)]
    unit, reading = node.tree.unit, node.tree.reading
    found = [
        class_members(unit, each, names[-1], reading, dependent=True) if each and names else []
        for each in classes
    ]
    return [symbol for each in found for symbol in each] if all(found) else []


def _owner(access: Node) -> Type:
    owner = _type_of_field(access, "argument")
    owner = owner.element if access.field_text("operator") == "->" else owner
    return UNKNOWN if owner.shape or access.field_text("operator") == ".*" else owner


def _type_of_field(node: Node, name: str) -> Type:
    return type_of(child) if (child := node.field(name)) else UNKNOWN


@acyclic(UNKNOWN)
def type_of(node: Node) -> Type:
    """Of an expression, or of the name in a declarator."""
    kind, unit = node.type, node.tree.unit
    if node.has_error:
        return UNKNOWN
    if kind in ("identifier", "qualified_identifier", "field_identifier", "type_identifier"):
        symbols = lookup(node)
        if any(each.role is Role.MACRO for each in symbols):
            return merged(map(type_of, unit.expansions(node)))
        is_value = all(each.role not in (*_TYPE_ROLES, Role.FUNCTION) for each in symbols)
        return (
            merged(symbol_type(unit, each) for each in symbols if is_value)
            if symbols
            else Type(builtins.VARIABLES.get(node.text, ""))
        )
    # The `y` of `T x(y);` parses as a parameter's type.
    if kind in ("parenthesized_expression", "comma_expression") or (
        kind == "parameter_declaration" and len(node.children) == 1
    ):
        return type_of(node.children[-1])
    if kind in ("cast_expression", "compound_literal_expression"):
        return named_type(node.fields("type")[0])
    if kind in ("assignment_expression", "update_expression"):
        return type_of(node.children[0])
    if kind == "subscript_expression":
        return _type_of_field(node, "argument").element
    if kind == "pointer_expression":
        operand = _type_of_field(node, "argument")
        return operand.element if node.field_text("operator") == "*" else operand.under(POINTER)
    if kind == "conditional_expression":
        return _common(
            _type_of_field(node, "consequence").decayed, _type_of_field(node, "alternative").decayed
        )
    if kind in ("string_literal", "concatenated_string"):
        return Type("char", (Layer("[]"),), frozenset(["const"]))
    if kind in _BY_KIND:
        return _BY_KIND[kind](node)
    return Type(builtins.literal_type(node.text) if kind == "number_literal" else _FIXED.get(kind, ""))


def _this(node: Node) -> Type:
    local = node.inside(*CLASSES) if node.tree.form is Form.STATEMENTS else None
    entry = index_of(node.tree.document).at(node.span.start)
    owner = class_entry(local) if local else entry and owner_of(node.tree.unit, entry)
    return (_class_type(owner) if owner else UNKNOWN).under(POINTER)


def _member(node: Node) -> Type:
    owner, name = _owner(node), node.field_text("field")
    if symbols := symbols_of(node):
        found = merged(
            UNKNOWN if each.role is Role.FUNCTION else symbol_type(node.tree.unit, each) for each in symbols
        )
    else:
        found = owner.mapped(lambda each: _component(each, name))
    return found if found.is_pointer else _qualified(found, owner.qualifiers)


def _component(vector: Type, name: str) -> Type:
    parts = None if vector.definition else builtins.vector_parts(vector.name)
    return Type(parts[0]) if parts and name in tuple("xyzw"[: parts[1]]) else UNKNOWN


def _operation(node: Node) -> Type:
    operator, operands = node.field_text("operator"), node.children
    if (
        operands[0].type == "parenthesized_expression"
        and (cast := as_type(operands[0].unwrapped)) is not None
    ):
        return cast  # `(T)-x` parses as a difference.
    left, right = type_of(operands[0]).decayed, type_of(operands[-1]).decayed
    if not all(each.is_arithmetic or each.is_pointer for each in (left, right)):
        return left if left.is_pointer and operator == "+" else UNKNOWN
    if operator in _COMPARISONS or operator == "!":
        return Type("bool")
    if left.is_pointer or right.is_pointer:
        return Type("long") if left.is_pointer == right.is_pointer else left if left.is_pointer else right
    return _converted(left, left if operator in ("<<", ">>") else right)


def _converted(left: Type, right: Type) -> Type:
    return left.mapped(lambda a: right.mapped(lambda b: Type(builtins.arithmetic_result(a.name, b.name))))


def _common(left: Type, right: Type) -> Type:
    return (
        left
        if left == right
        else _converted(left, right)
        if left.is_arithmetic and right.is_arithmetic
        else UNKNOWN
    )


def as_type(node: Node) -> Type | None:
    """The type that a name in an expression stands for, as in `T(x)`. None if it is not known to be one."""
    if node.type in ("primitive_type", "sized_type_specifier"):
        return named_type(node)
    symbols = lookup(node)
    name = builtins.canonical(node.text)
    is_type = all(each.role in _TYPE_ROLES for each in symbols) if symbols else builtins.size_of_builtin(name)
    return named_type(node) if is_type else None


def constructed_by(call: Node) -> Type | None:
    """For `T(x)` and `static_cast<T>(x)`. None for any other call."""
    callee = call.children[0].unwrapped
    if callee.type == "template_function" and callee.field_text("name") in _CASTS:
        return merged(map(named_type, callee.children[-1].children))
    return as_type(callee)


def _call(node: Node) -> Type:
    callee, unit = node.children[0].unwrapped, node.tree.unit
    if (constructed := constructed_by(node)) is not None:
        return constructed
    symbols = symbols_of(callee)
    if any(each.role is Role.MACRO for each in symbols):
        return merged(map(type_of, unit.expansions(node)))
    results = {return_type(unit, each) for each in callees(node)}
    name = callee.text.removeprefix("std").removeprefix("::")
    if builtins.is_math(name):  # The project may overload these, and the toolkit's are never out of sight.
        given = [type_of(each) for each in node.children[-1].children]
        if given and all(each.is_arithmetic for each in given):
            results.add(_math_result(name, given))
        elif not any(each.shape or each.definition or builtins.vector_parts(each.name) for each in given):
            return UNKNOWN
    elif not symbols and name.startswith("make_") and builtins.vector_parts(name[5:]):
        return Type(name[5:])
    return results.pop() if len(results) == 1 else UNKNOWN


def _math_result(name: str, arguments: list[Type]) -> Type:
    if builtins.is_math(name[:-1]) and name.endswith("f"):
        return Type("float")
    common = reduce(_converted, arguments)
    return common if common.is_floating or name in ("min", "max", "abs") else Type("double")


def callees(call: Node) -> list[Entry]:
    """The project's functions, prototypes too, that fit a call or a launch."""
    symbols = symbols_of(launch.kernel if (launch := call.launch) else call.children[0])
    functions = [each.entry for each in symbols if each.entry and each.entry.kind is Kind.FUNCTION]
    return fitting(functions, call.children[-1]) if len(functions) == len(symbols) else []


def fitting(functions: list[Entry], arguments: Node) -> list[Entry]:
    """Those overloads that a list of arguments does not rule out."""
    unit, given = arguments.tree.unit, arguments.children
    lists = {each: parameters_of(unit, each) for each in functions}

    def fits(function: Entry, listed: list[Symbol]) -> bool:
        if "..." in unit.head_text(function, function.parameters):
            return True
        # A definition does not repeat its prototype's defaults.
        alike = (other for other in lists.values() if other is not None and len(other) == len(listed))
        required = min(sum(not each.value for each in other) for other in alike)
        clashes = (
            _clash(symbol_type(unit, each), type_of(value))
            for each, value in zip(listed, given, strict=False)
        )
        return required <= len(given) <= len(listed) and not any(clashes)

    return [each for each, listed in lists.items() if listed is None or fits(each, listed)]


def _clash(parameter: Type, argument: Type) -> bool:
    """No conversion leads from the one to the other."""
    vectors = [
        each.name for each in (parameter, argument) if builtins.vector_parts(each.name) and not each.shape
    ]
    if not vectors or "dim3" in vectors or parameter.name == argument.name:
        return False
    return len(vectors) == 2 or parameter.is_arithmetic or argument.is_arithmetic


_BY_KIND = {"this": _this, "field_expression": _member, "call_expression": _call}
_BY_KIND |= dict.fromkeys(["binary_expression", "unary_expression"], _operation)


def return_type(unit: Unit, function: Entry) -> Type:
    tree = unit.parse(function.trailing_type or function.head, Form.TYPE, document=function.document)
    return named_type(tree.root) if tree.is_complete and not tree.alternatives else UNKNOWN


def symbol_type(unit: Unit, symbol: Symbol) -> Type:
    """Of a variable, or what an alias or a class names, or what a function returns."""
    declaration = symbol.declaration
    if symbol.entry and symbol.role is Role.CLASS:
        return _class_type(symbol.entry)
    if symbol.entry and symbol.entry.kind is Kind.FUNCTION:
        return return_type(unit, symbol.entry)
    if declaration is None or symbol.role in (Role.IMPORT, Role.UNKNOWN, Role.FUNCTION):
        return UNKNOWN
    if symbol.role in (Role.ENUM, Role.ENUMERATOR):
        return named_type(declaration.inside("enum_specifier") or declaration)
    specifier = declaration.field("type")
    if specifier is None:
        return UNKNOWN
    if specifier.type == "placeholder_type_specifier":
        return _qualified(_deduced(symbol, declaration), symbol.specifiers)
    declarator = symbol.declarator
    if (
        symbol.role is Role.VARIABLE
        and declarator
        and [each.type for each in layers(declarator)][-2:-1] == ["function_declarator"]
    ):
        return _declared(named_type(specifier), declaration, declarator).element  # As in `T x(y);`.
    declared = _declared(named_type(specifier), declaration, declarator)
    return declared.decayed if symbol.role is Role.PARAMETER and not symbol.is_reference else declared


def _deduced(symbol: Symbol, declaration: Node) -> Type:
    if any(each.type == "structured_binding_declarator" for each in layers(symbol.declarator)):
        return UNKNOWN
    if declaration.type == "for_range_loop":
        whole = _type_of_field(declaration, "right")
        return whole.element if whole.is_array else UNKNOWN
    value = symbol.value if symbol.role is Role.VARIABLE else None
    if value and value.type in ("initializer_list", "argument_list", "parameter_list"):
        is_direct = len(value.children) == 1 and value.tree.code[: value.raw.start_byte].rstrip()[-1] != "="
        value = value.children[0] if is_direct else None
    found = type_of(value) if value else UNKNOWN
    if symbol.is_reference or found.shape:
        return found if symbol.is_reference else found.decayed
    return found.mapped(lambda each: replace(each, qualifiers=frozenset()))


def _qualified(base: Type, words: Iterable[str]) -> Type:
    added = {"const" if word == "constexpr" else word for word in words} & {"const", "volatile"}
    return base.mapped(lambda each: replace(each, qualifiers=each.qualifiers | added)) if added else base


def _declared(base: Type, declaration: Node, declarator: Node | None) -> Type:
    if not base.is_pointer:
        base = _qualified(base, (each.text for each in declaration.children if each.type == "type_qualifier"))
    for layer in layers(declarator):
        kind = layer.type.removeprefix("abstract_")
        if kind == "array_declarator":
            base = base.under(Layer("[]", layer.field("size")))
        elif kind in ("pointer_declarator", "function_declarator"):
            base = base.under(POINTER if kind == "pointer_declarator" else Layer("()"))
    return base


def _class_type(entry: Entry) -> Type:
    return Type(
        "::".join(entry.path if entry.name else sorted(entry.names)[:1]) or "struct", definition=entry
    )


@acyclic(UNKNOWN)
def named_type(node: Node) -> Type:
    """The type that a type's name or description stands for, as in a cast or a template's argument."""
    kind, unit = node.type, node.tree.unit
    if kind in ("type_descriptor", "declaration", "parameter_declaration"):
        specifier = node.field("type")
        return _declared(named_type(specifier), node, node.field("declarator")) if specifier else UNKNOWN
    if kind == "sized_type_specifier" or (kind == "primitive_type" and node.text not in unit.macros.names):
        return Type(builtins.canonical(node.text))
    if kind == "decltype":
        return type_of(node.children[0]) if node.children else UNKNOWN
    if kind in CLASSES and node.field("body"):
        return _class_type(entry) if (entry := class_entry(node)) else UNKNOWN
    if kind == "enum_specifier" and node.field("body"):
        return Type(node.field_text("name") or "enum", is_enum=True)
    is_tag = kind in CLASSES or kind == "enum_specifier"
    name = node.fields("name")[0] if is_tag and node.field("name") else node
    symbols = [each for each in lookup(name) if not (is_tag and each.role not in (Role.CLASS, Role.ENUM))]
    if any(each.role is Role.MACRO for each in symbols):
        return merged(map(named_type, unit.expansions(name)))
    found = (
        merged(symbol_type(unit, each) if each.role in _TYPE_ROLES else _imported(each) for each in symbols)
        if symbols
        else _outside_type(name)
    )
    if found.options:
        return found.mapped(lambda each: replace(each, alias=name.text))
    arguments = next((each.children for each in name.walk(["template_argument_list"])), [])
    return replace(found, arguments=tuple(arguments)) if arguments and not found.arguments else found


def _imported(symbol: Symbol) -> Type:
    return (
        _outside_type(symbol.declaration.children[-1])
        if symbol.role is Role.IMPORT and symbol.declaration
        else UNKNOWN
    )


def _outside_type(name: Node) -> Type:
    """One that the project does not declare goes by its name, with the alias of a namespace resolved."""
    parts = name_parts(name)
    imports = [each.declaration for each in lookup(parts[0]) if each.role is Role.IMPORT] if parts[1:] else []
    if imports and imports[0]:
        parts = [*name_parts(imports[0].children[-1]), *parts[1:]]
    return Type(builtins.canonical("::".join(part.text for part in parts)))
