"""Declarations that nvcc accepts, and that clang rejects or cannot link."""

from collections.abc import Iterator

from hipport.engine.hazards.registry import Found, Request, file_analysis, function_analysis
from hipport.engine.rewrites.shared_objects import kept_objects
from hipport.rules.matchers import SharedObjects
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, function_at
from hipport.sema.dataflow import arguments_of, call_named, symbol_of, variables_in
from hipport.sema.declarators import Symbol
from hipport.sema.symbols import is_local, parameters_of
from hipport.syntax.index import Entry, Kind
from hipport.syntax.preprocessor.readings import reading_at
from hipport.syntax.unit import Unit

_SPACES = frozenset({"__host__", "__device__"})


@file_analysis("execution-space")
def execution_space(request: Request) -> Iterator[Found]:
    """A definition whose qualifiers differ from those of its prototype in the same file."""
    unit, document = request.unit, request.unit.document
    for prototype in (
        each for each in unit.index.functions if not each.body and unit.index.declaring(each.name)[1:]
    ):
        reading = reading_at(document, prototype.span.start)
        others = [
            each
            for each in unit.index.declaring(prototype.name)
            if each is not prototype and each.path == prototype.path
        ]
        others = [each for each in others if reading.allows(document, each.span.start)]
        if len(others) != 1 or others[0].kind is not Kind.FUNCTION or not others[0].body:
            continue
        declared, defined = (unit.qualifiers(each) & _SPACES for each in (prototype, others[0]))
        if (
            declared
            and declared != defined
            and "__device__" in defined
            and _is_plain(unit, prototype, others[0])
        ):
            yield Found(others[0].name_span, prototype.name, str(document.position(prototype.span.start)[0]))


def _is_plain(unit: Unit, prototype: Entry, definition: Entry) -> bool:
    """They take as many parameters, and no macro from elsewhere may add a qualifier."""
    heads = (unit.document.code[slice(*each.head)].split() for each in (prototype, definition))
    if any(each.isupper() and len(each) > 1 and not unit.meaning(each) for head in heads for each in head):
        return False
    return len({len(parameters_of(unit, each) or ()) for each in (prototype, definition)}) == 1


@file_analysis("shared-object-kept")
def shared_object_kept(request: Request) -> Iterator[Found]:
    for _, matcher in request.context.rules.rewrites_with(SharedObjects):
        yield from (
            Found(each.span, each.text) for each in kept_objects(request.unit, matcher.shared_objects)
        )


@function_analysis("static-device-variable")
def static_device_variable(request: Request, function: Function) -> Iterator[Found]:
    """clang renames such a variable at the host's first use, and earlier code keeps the old name."""
    unit, document = request.unit, function.document
    # A program with no build file often has its command in a comment.
    if not word("relocatable-build").search(document.text) and not request.context.is_relocatable():
        return
    for anchor in request.anchors_in(function):
        given = arguments_of(call)[:2] if (call := call_named(anchor)) else []
        for name in (each for argument in given for each in variables_in(argument)):
            uses = (
                use.start
                for use in document.occurrences([name.text])
                if use.start < anchor.span.start and not is_local(unit, use)
            )
            earlier = [user for start in uses if (user := function_at(unit, document, start))]
            is_too_late = all(each.is_device for each in earlier) and any(map(_is_compiled_at_once, earlier))
            if is_too_late and (symbol := symbol_of(name)) and _is_private(symbol):
                yield Found(anchor.span, name.text)


def _is_compiled_at_once(function: Function) -> bool:
    """Others wait for the end of the file."""
    if not function.entry or function.entry.templates:
        return False
    waits = not function.qualifiers.isdisjoint(("inline", "__forceinline__", "constexpr"))
    return not waits and (function.is_kernel or "static" not in function.qualifiers)


def _is_private(variable: Symbol) -> bool:
    """It is a device variable that is static, or lies in an unnamed namespace."""
    scopes = variable.entry.outwards() if variable.entry else ()
    is_private = "static" in variable.specifiers or any(
        each.key == "namespace" and not each.name for each in scopes
    )
    return is_private and not variable.specifiers.isdisjoint(("__device__", "__constant__"))
