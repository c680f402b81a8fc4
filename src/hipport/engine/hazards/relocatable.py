"""Device variables that clang cannot link in a build with relocatable device code."""

from collections.abc import Iterator

from hipport.engine.hazards.expressions import call_at
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, is_device, is_kernel
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.document import Document
from hipport.syntax.index import index_of
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.skeleton import skeleton


@analysis("static-device-variable")
def static_device_variable(scene: Scene, anchor: Token) -> Iterator[Found]:
    """clang renames such a variable at the host's first use, and earlier code keeps the old name."""
    document = scene.document
    call = call_at(document.code, anchor.end)
    if not call or not scene.once(_is_relocatable):
        return
    for name in NAME.findall(" ".join(call[0][:2])):
        uses = (use for use in document.occurrences([name]) if use.start < anchor.start)
        earlier = [function for use in uses if (function := scene.body_at(use.start))]
        is_too_late = all(map(is_device, earlier)) and any(map(_is_compiled_at_once, earlier))
        documents = (document, *scene.context.included()) if is_too_late else ()
        if any(_is_private(each, token) for each in documents for token in each.occurrences([name])):
            yield Found(Span(anchor.start, anchor.end), name)


def _is_relocatable(scene: Scene) -> bool:
    """A program with no build file often has its command in a comment."""
    return bool(word("relocatable-build").search(scene.document.text)) or scene.context.is_relocatable()


def _is_compiled_at_once(function: Function) -> bool:
    """Others wait for the end of the file."""
    words = set(NAME.findall(function.head))
    waits = {"template", "inline", "__forceinline__", "constexpr"}
    return words.isdisjoint(waits) and (is_kernel(function) or "static" not in words)


def _is_private(document: Document, name: Token) -> bool:
    """It declares a device variable that is static, or lies in an unnamed namespace."""
    if document.after(name.end) not in ";[=,{" or index_of(document).function_at(name.start) is not None:
        return False
    start = max(document.code.rfind(boundary, 0, name.start) for boundary in ";{}()") + 1
    specifiers = set(NAME.findall(document.code, start, name.start))
    brackets = skeleton(document)
    scopes = (brackets.text(opener - 1) for opener in brackets.around(brackets.at(name.start)))
    is_private = "static" in specifiers or "namespace" in scopes
    return is_private and not specifiers.isdisjoint(("__device__", "__constant__"))
