"""Finds two members of a class that the header gives one name, as in a table of CUDA's functions."""

from collections import defaultdict
from collections.abc import Iterator

from hipport.engine.context import Context, Hit
from hipport.sema.declarators import Role
from hipport.sema.symbols import class_members
from hipport.syntax.document import Document
from hipport.syntax.index import Kind, index_of
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.preprocessor.readings import reading_at


def find_merged_members(document: Document, context: Context) -> Iterator[Hit]:
    aliases, unit = context.rules.aliases, context.unit(document)
    by_target = defaultdict(list)
    for name in sorted(document.names_among(context.rules.header_names) & aliases.keys()):
        by_target[aliases[name].names[name]].append(name)
    for names in (each for each in by_target.values() if len(each) > 1):
        for use in document.occurrences(names):
            entry = index_of(document).at(use.start)
            owner = entry.parent if entry and entry.kind is Kind.DECLARATION else None
            if not owner or owner.kind is not Kind.CLASS or not document.seen_by(use.start) & Build.HIP:
                continue
            reading = reading_at(document, use.start)
            members = (each for name in names for each in class_members(unit, owner, name, reading))
            own = (each for each in members if each.entry and each.entry.parent is owner)
            spans = sorted(
                each.name_node.span for each in own if each.role is Role.VARIABLE and each.name_node
            )
            lint = context.rules.lint("members-merged")
            yield from (Hit(lint, each, use.text) for each in spans[1:] if each.start == use.start)
