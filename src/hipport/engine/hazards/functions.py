"""Functions that nvcc accepts and clang compiles into something else, or refuses."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.expressions import closing, is_mentioned, items, mentions, plain, statement_start
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, is_device, is_kernel
from hipport.engine.hazards.statements import LOOPS, Statement
from hipport.model import Span
from hipport.rules.vocabulary import numbers, word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_TEMPLATE = Regex(r"template\s*<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>")
_VALUE_RETURN = Regex(r"return\b\s*[^\s;]")
_PLAIN_TYPE = Regex(
    r"(?:\b(?:bool|char|short|int|long|unsigned|float|double|size_t|u?int\d+_t)\d?|\*)[\s&]*(?:\w+\s*::\s*)*\Z"
)
_NAMED_TYPE = Regex(r"\b(\w++)\s*+(?:<[^;()]*>\s*+)?(?:(&)|(?<=\s))\s*(?:\w+\s*(?:<[^;()]*>\s*)?::\s*)*\Z")
_RETURNS_NOTHING = Regex(r"(?:\s+\w+){0,4}?\s+void\s+\w")
_LAST_IS_RETURN = Regex(r"[;{}]\s*return\b[^;{}]*;\s*\Z")


@analysis("missing-return")
def missing_return(scene: Scene, anchor: Token) -> Iterator[Found]:
    if _RETURNS_NOTHING.match(scene.document.code, anchor.end):
        return
    function = scene.outline.function_at(anchor.start)
    if (
        not function
        or anchor.start > function.name_start
        or not scene.is_new("missing-return", function.start)
    ):
        return
    code = function.code
    if _LAST_IS_RETURN.search(code, max(function.body.start - 1, function.body.end - 300), function.body.end):
        return
    result = _TEMPLATE.sub("", code[function.start : function.name_start])
    result = re.sub(r"\b(?:__\w+__|inline|static|const|constexpr)\b", "", result)
    trailing = function.head.partition("->")[2] if re.search(r"\bauto\b", result) else ""
    if not is_device(function) or re.search(r"\bvoid\b(?!\s*\*)|enable_if", result + trailing):
        return
    returns = [each for each in function.tree.walk() if _VALUE_RETURN.match(code, each.start)]
    may_be_void = all(re.fullmatch(r"return\s*[\w:<>]+\s*\(.*", each.text, re.DOTALL) for each in returns)
    has_value = _PLAIN_TYPE.search(result) or not may_be_void or _names_a_type(function, result)
    if has_value and not _never_ends(scene, function, function.tree):
        yield Found(Span(function.name_start, function.name_start + len(function.name)), function.name)


def _names_a_type(function: Function, result: str) -> bool:
    """For a function with no `return`: a reference, or a type that it holds an object of, is not `void`."""
    named = _NAMED_TYPE.search(result)
    if not named or "return" in function.text or not function.text.strip():  # An empty one is a stub.
        return False
    if named[2] or f"sizeof {named[1]}" in numbers() or word("status-type").fullmatch(named[1]):
        return True
    with_object = re.compile(rf"\b{named[1]}\b\s*(?:<[^;()]*>\s*)?(?:const\b\s*)?&?\s*\w+\s*[,;=)({{]")
    is_parameter = "template" in function.head and is_mentioned(function.parameter_list, named[1])
    return is_parameter or bool(with_object.search(function.code, function.name_start, function.body.end))


def _never_ends(scene: Scene, function: Function, statement: Statement) -> bool:
    """Control does not reach the statement's end, as far as can be told."""

    def ends(each: Statement) -> bool:
        return not _never_ends(scene, function, each)

    if statement.kind == "block":
        return not all(map(ends, statement.children))
    if statement.kind == "if":
        is_complete = len(statement.children) > len(statement.tests) or _is_decided_early(function, statement)
        return is_complete and not any(map(ends, statement.children))
    if statement.kind == "switch":
        cases = statement.children[0].children
        # Labels that are names may well be all of an enumeration.
        is_complete = any(re.search(r"\bdefault\b|\bcase\s*[A-Za-z_]", each.labels) for each in cases)
        is_complete = is_complete or _is_decided_early(function, statement)
        last = max((index for index, each in enumerate(cases) if each.labels), default=0)
        return is_complete and not _is_left(statement) and not all(map(ends, cases[last:]))
    if statement.kind in LOOPS:
        is_endless = plain(statement.condition) in ("", "1", "true") or (
            statement.kind == "do" and not ends(statement.children[0])
        )
        return is_endless and not _is_left(statement)
    if statement.kind == "macro" or word("no-return").match(statement.text):
        return True
    called = statement.first_word
    if statement.parent and statement is not statement.parent.children[-1]:
        return False
    bodies = [each.text for each in scene.definitions(called) if each is not function] if called else []
    if called.isupper():  # A macro may hold the return.
        return not bodies or any(word("no-return").search(body) for body in bodies)
    return any(word("no-return").search(body) and "return" not in body for body in bodies)


def _is_decided_early(function: Function, statement: Statement) -> bool:
    """Only template parameters are tested, so the cases that are left out may never be compiled."""
    tests = " ".join(statement.code[slice(*test)] for test in statement.tests)
    names = set(re.findall(r"[A-Za-z_]\w*", tests))
    return statement.is_constexpr or (
        names.isdisjoint([*function.parameters, *function.assignments])
        and (
            "sizeof" in names
            or any(name[0].isupper() or name.startswith("is_") for name in names)
            or "template" in function.head
        )
    )


def _is_left(statement: Statement) -> bool:
    return any(
        each.first_word == "break"
        and next(o for o in each.outwards() if o.kind in (*LOOPS, "switch")) is statement
        for each in statement.walk()
    )


@analysis("execution-space")
def execution_space(scene: Scene, anchor: Token) -> Iterator[Found]:
    """A definition whose qualifiers differ from those of its prototype in the same file."""
    if not scene.is_new("execution-space", 0):
        return
    outline = scene.outline
    code = outline.code
    for prototype in word("qualified-prototype").finditer(code):
        name, end = prototype["name"], closing(code, prototype.end() - 1)
        definitions = outline.by_name.get(name, [])
        if len(definitions) != 1 or not re.match(r"\s*(?:const\s*)?;", code[end + 1 : end + 20]):
            continue
        [function] = definitions
        start = statement_start(code, prototype.start())
        heads = (code[start : prototype.start("name")], code[function.start : function.name_start])
        if (
            function.code is not code
            or is_kernel(function)
            or any(re.search(r"\b[A-Z_]{2,}\b(?<!__)", head) for head in heads)
        ):
            continue
        same_size = len(items(code[prototype.end() : end])) == len(function.parameters)
        declared = [use for use in mentions(code, name) if not outline.function_at(use.start)]
        spaces = [sorted(set(word("execution-space").findall(head))) for head in heads]
        if same_size and len(declared) == 1 and spaces[0] != spaces[1] and [] != spaces[1] != ["__host__"]:
            yield Found(
                Span(function.name_start, function.name_start + len(name)),
                name,
                scene.line(prototype.start()),
            )
