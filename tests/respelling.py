"""Ways to write C++ differently without changing what it means."""

import re
from collections import defaultdict

from hipport.model import Edit
from hipport.sema.symbols import lookup
from hipport.syntax.document import Document
from hipport.syntax.lexer import tokenize
from hipport.syntax.unit import Unit

MARK = "respelled"
"""Every name that a respelling brings in has this in it."""
PLAIN_TYPES = ("type_identifier", "primitive_type", "sized_type_specifier")
VALUES = ("identifier", "number_literal", "binary_expression", "call_expression", "field_expression")


class Source:
    def __init__(self, text, builds, random):
        self.text, self.random = text, random
        self.document = Document(text, builds)
        self.unit = Unit(self.document)
        self.functions = [each for each in self.unit.index.functions if each.body]

    def nodes(self, *types):
        """In the bodies and parameter lists of functions, and in the declarations outside them."""
        places = [span.start for each in self.functions for span in (each.body, each.parameters)]
        places += [each.span.start for each in self.unit.index.entries if each.kind.value == "declaration"]
        trees = dict.fromkeys(tree for at in places if (tree := self.unit.tree_at(at)) and tree.is_complete)
        return [node for tree in trees for node in tree.root.walk(types) if node.is_written]

    def some(self, items):
        return [each for each in items if self.random.random() < 0.8]

    def of(self, node):
        return self.text[slice(*node.span)]

    def before_its_declaration(self, node, text):
        start = list(self.unit.index.at(node.span.start).outwards())[-1].span.start
        return Edit(start, start, text)

    def variables(self):
        """Each declaration of one plain variable with a value: its type, its name and the value."""
        for node in self.nodes("declaration"):
            kind, declarators = node.field("type"), node.fields("declarator")
            if kind.type in PLAIN_TYPES and [each.type for each in declarators] == ["init_declarator"]:
                name, value = declarators[0].field("declarator"), declarators[0].field("value")
                if name.type == "identifier" and "=" in self.text[name.span.end : value.span.start]:
                    yield kind, name, value


def typedefs(source):
    for number, node in enumerate(source.some(source.nodes("declaration", "parameter_declaration"))):
        kind, alias = node.field("type"), f"{MARK}_type{number}"
        if kind.type in PLAIN_TYPES and kind.text != "void" and not lookup(kind) and node.field("declarator"):
            forms = [f"typedef {kind.text} {alias}; ", f"using {alias} = {kind.text}; "]
            yield source.before_its_declaration(node, source.random.choice(forms))
            yield Edit(*kind.span, alias)


def auto(source):
    for kind, _, value in source.some(source.variables()):
        if value.type == "initializer_list" and " " not in kind.text:
            yield from (Edit(*kind.span, "auto"), Edit(value.span.start, value.span.start, kind.text))
        elif kind.text in ("int", "unsigned", "unsigned int", "float", "double", "size_t"):
            yield from (Edit(*kind.span, "auto"), *_around(value, f"static_cast<{kind.text}>(", ")"))


def parentheses(source):
    for node in source.some(source.nodes(*VALUES)):
        outer = node.parent
        is_operand = outer.type in ("binary_expression", "return_statement") or node == outer.field("value")
        callee = outer.parent.field_text("function") if outer.type == "argument_list" else ""
        # To a parser, `a.f<1>(b)` without `template` is two comparisons.
        is_operand &= not any(
            re.search(r"(\.|->|::)\w+<", each.text)
            for each in node.ancestors()
            if each.type == "binary_expression"
        )
        # A macro may paste its argument, or take it for a type.
        is_argument = callee and not callee.isupper() and callee not in source.unit.macros.names
        if (is_operand or is_argument) and not node.inside("template_argument_list", "gnu_asm_expression"):
            yield from _around(node, "(", ")")


def braces(source):
    for _, name, value in source.some(source.variables()):
        yield Edit(name.span.end, value.span.start, "")
        yield from _around(value, "{", "}") if value.type != "initializer_list" else ()


def attributes(source):
    for node in source.some(source.nodes("declaration", "parameter_declaration")):
        yield Edit(node.span.start, node.span.start, "[[maybe_unused]] ")
    for function in source.some(source.functions):
        if "extern" not in source.text[slice(*function.head)]:
            yield Edit(function.head.start, function.head.start, "__attribute__((unused)) ")


def trailing_returns(source):
    for function in source.some(source.functions):
        head = source.document.code[slice(*function.head)]
        kind = re.search(
            r"\b((?:unsigned |const |long )*+(?!__|inline|static|constexpr|explicit)\w+\**) $", head
        )
        is_whole = kind and not re.search(r"(::|struct |signed |>)$", head[: kind.start()])
        if (
            is_whole
            and kind[1] != "auto"
            and kind[1] not in source.unit.macros.names
            and not function.after_colon
        ):
            yield Edit(function.head.start + kind.start(1), function.head.start + kind.end(1), "auto")
            yield Edit(function.body.start, function.body.start, f"-> {kind[1]} ")


def namespace(source):
    """Not around the toolkit's own names, or what is reached by `::`: those must stay global."""
    includes = [each.end for each in source.document.directives if each.name == "include"]
    start, entries = max(includes, default=0), source.unit.index.top
    is_global = re.search(r"(?<![\w>])::|\bmain\b|\bnamespace\b|\btemplate\s*<>", source.document.code)
    if entries and entries[0].span.start >= start and not is_global and not source.document.branch_at(start):
        yield Edit(start, start, f"\nnamespace {MARK} {{\n")
        yield Edit(len(source.text), len(source.text), "\n}\n")


def qualifier_macros(source):
    words = ("__device__", "__global__", "__host__", "__shared__")
    uses = [
        each for each in source.document.occurrences(words) if not source.document.directive_at(each.start)
    ]
    yield Edit(
        0, 0, "".join(f"#define {MARK}{name} {name}\n" for name in sorted({each.text for each in uses}))
    )
    yield from (Edit(start, end, MARK + name) for name, start, end in uses)


def line_breaks(source):
    """A few in each line. For a statement of over a dozen lines, the header stands in for a guard."""
    lines = defaultdict(list)
    for text, start, end in tokenize(source.document.code):
        is_loose = text in "(,={;" or (text.isidentifier() and source.text[end] not in "\"'")
        if is_loose and not source.document.directive_at(start):
            lines[source.document.position(start)[0]].append(end)
    for ends in lines.values():
        yield from (Edit(end, end, "\n") for end in source.random.sample(ends, min(3, len(ends))))


def unrelated_names(source):
    declarators = source.nodes(
        "init_declarator", "parameter_declaration", "declaration", "pointer_declarator"
    )
    names = {
        name.text for each in declarators if (name := each.field("declarator")) and name.type == "identifier"
    }
    members = "".join(f" char* {name};" for name in sorted(names))
    text = f"struct {MARK}_other {{{members} }};\ninline void {MARK}_elsewhere() {{{members} }}\n"
    at = source.random.choice([0, len(source.text)])
    yield Edit(at, at, text)


def _around(node, before, after):
    return Edit(node.span.start, node.span.start, before), Edit(node.span.end, node.span.end, after)


RESPELLINGS = [
    *(unrelated_names, auto, braces, trailing_returns, typedefs, parentheses),
    *(attributes, namespace, qualifier_macros, line_breaks),
]


def respelled(text, respelling, builds, random):
    edits = sorted(respelling(Source(text, builds, random)), key=lambda edit: edit[:2])
    pieces, position = [], 0
    for edit in edits:
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])
