"""Decides what becomes of each `asm` statement in a file."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from hipport.model import Span
from hipport.ptx.cpp import Text, as_cpp, by_text
from hipport.ptx.forms import Table
from hipport.ptx.grammar import NotUnderstoodError
from hipport.ptx.macro_expansion import Macros
from hipport.ptx.templates import (
    Template,
    Variant,
    for_any_number,
    has_numbers_for,
    has_only_whole_parameters,
    macro_around,
    template_of,
    variants,
)
from hipport.ptx.translation import Translation, translate_ptx
from hipport.syntax.asm import AsmStatement, asm_keywords, asm_statements, instructions_in
from hipport.syntax.document import Document, memoized


class Outcome(NamedTuple):
    span: Span
    instructions: tuple[str, ...]
    """If there is no translation, the one that is to blame comes first."""
    cpp: Text | None = None
    tables: tuple[Table, ...] = ()
    """Those that the translation used."""
    is_readable: bool = True
    """False if macros supply text that could not be found."""


class _File:
    """A document, with what it takes from the files that it includes, each part on first use."""

    def __init__(self, document: Document, included: Sequence[Document], tables: Sequence[Table]) -> None:
        self.document, self.included, self.tables = document, included, tables

    @cached_property
    def macros(self) -> Macros:
        return Macros([self.document, *self.included])

    @cached_property
    def keywords(self) -> frozenset[str]:
        return asm_keywords([self.document, *self.included])

    @cached_property
    def passes_flags_on(self) -> bool:
        """Some statement reads a flag that an earlier one has set, and that may be any."""
        return any(
            _reads_earlier_flag(statement, self.tables)
            for document in (self.document, *self.included)
            for statement in asm_statements(document, self.keywords)
        )

    def translate(self, text: str, statement: AsmStatement) -> Translation:
        if not statement.has_plain_operands:
            raise NotUnderstoodError("")
        return translate_ptx(text, statement.operands, self.tables, lambda: self.passes_flags_on)


def outcomes(document: Document, included: Sequence[Document], tables: Sequence[Table]) -> Iterator[Outcome]:
    file = _File(document, included, tables)
    return (_outcome(file, statement) for statement in asm_statements(document, file.keywords))


def untranslated_calls(
    document: Document, headers: Sequence[Document], included: Sequence[Document]
) -> Iterator[Outcome]:
    """Where the document gives a header's macro a text that the header itself does not use."""
    file = _File(document, included, ())
    for header in headers:
        for template in _with_parameters(header, file.keywords):
            if not (wanted := variants(template, file.macros, document)):
                continue
            own = variants(template, file.macros, header)
            general = _general(file, template, own)
            for variant in wanted:
                is_known = variant.parts is not None and variant.parts in [each.parts for each in own]
                if variant.call and not (has_numbers_for(general, variant) if general else is_known):
                    text = template.text(variant.parts) if variant.parts else ""
                    yield Outcome(variant.call, instructions_in(text), is_readable=bool(text))


@memoized
def _with_parameters(document: Document, keywords: frozenset[str]) -> list[Template]:
    statements = asm_statements(document, keywords)
    templates = (template_of(document, each) for each in statements if not each.literal)
    return [template for template in templates if template.holder]


def _reads_earlier_flag(statement: AsmStatement, tables: Sequence[Table]) -> bool:
    try:
        return translate_ptx(statement.text, statement.operands, tables).reads_earlier_flag
    except NotUnderstoodError:
        return False


def _outcome(file: _File, statement: AsmStatement) -> Outcome:
    if not _has_known_constraints(file, statement):
        return Outcome(statement.span, statement.instructions, is_readable=statement.literal)
    if statement.literal:
        return _for_text(file, statement, statement.text)
    template = template_of(file.document, statement)
    found = variants(template, file.macros, file.document)
    if general := _general(file, template, found):
        return _for_text(file, statement, template.text(general))
    return _for_variants(file, statement, template, found)


def _has_known_constraints(file: _File, statement: AsmStatement) -> bool:
    """In `REGISTER(x)` the name may be a constraint, or a macro that makes operands of its arguments."""
    holder = macro_around(file.document, statement.span.start)
    return all(
        (holder and name in holder.parameters)
        or {each.parameters for each in file.macros.definitions(name)} == {None}
        for operand in statement.operands
        for name in operand.constraint_macros
    )


def _general(file: _File, template: Template, found: Sequence[Variant]) -> tuple[str, ...] | None:
    """The parts that serve every call, if the holder's parameters are whole operands and numbers."""
    parts = for_any_number(template, file.macros)
    if parts and all(has_numbers_for(parts, variant) for variant in found):
        return parts if has_only_whole_parameters(template.text(parts)) else None
    return None


def _for_text(file: _File, statement: AsmStatement, text: str) -> Outcome:
    try:
        translation = file.translate(text, statement)
    except NotUnderstoodError as error:
        return Outcome(statement.span, (*filter(None, [str(error)]), *instructions_in(text)))
    cpp = as_cpp(file.document, statement, translation) if translation.tables else None
    return Outcome(statement.span, instructions_in(text), cpp, translation.tables)


def _for_variants(
    file: _File, statement: AsmStatement, template: Template, found: Sequence[Variant]
) -> Outcome:
    unreadable = Outcome(statement.span, statement.instructions, is_readable=False)
    each = {
        parts: unreadable if parts is None else _for_text(file, statement, template.text(parts))
        for parts in dict.fromkeys(variant.parts for variant in found)
    }
    needed = [variant for variant in found if variant.is_seen_by_rocm] or found
    failures = (each[variant.parts] for variant in needed if not each[variant.parts].cpp)
    if failure := next(failures, None if needed else unreadable):
        return failure
    first = each[needed[0].parts]
    is_open = template.holder or any(variant.is_default for variant in found)
    if not is_open and all(outcome.cpp == first.cpp for outcome in each.values()):
        return first
    cases = {parts: outcome.cpp for parts, outcome in each.items() if parts is not None and outcome.cpp}
    tables = tuple(table for outcome in each.values() for table in outcome.tables)
    return first._replace(cpp=by_text(template.gaps, cases), tables=tables)
