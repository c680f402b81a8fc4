"""The code in a Jupyter notebook, and where its lines stand in the file."""

import json
import re
from collections.abc import Iterator

from hipport.buildsys.scripts import Script
from hipport.model import Span
from hipport.pipeline.languages.python import python_places
from hipport.pipeline.languages.uses import Place
from hipport.rules.languages import word
from hipport.syntax.regex import Regex

_MAGIC = Regex(r"^([ \t]*)[%!?].*", re.MULTILINE)


def notebook_places(text: str, own_modules: frozenset[str]) -> Iterator[Place]:
    """Raises ValueError or SyntaxError for what is no notebook."""
    cells = list(_code_cells(text))
    if kernel := next(filter(None, map(word("kernel").search, cells)), None):
        yield Place("kernels-not-read", _in_file(text, kernel.string, kernel.start()), "notebook")
    code = "\n".join(filter(_is_python, (_MAGIC.sub(r"\1pass", cell) for cell in cells if cell[:2] != "%%")))
    for place in python_places(code, own_modules) if word("cuda").search(code) else ():
        if place.rule != "kernels-not-read":
            yield place._replace(span=_in_file(text, code, place.span.start))


def _code_cells(text: str) -> Iterator[str]:
    notebook = json.loads(text)
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise ValueError("it has no list of cells")
    for cell in cells:
        match cell:
            case {"cell_type": "code", "source": str(source)}:
                yield source
            case {"cell_type": "code", "source": list(lines)}:
                yield "".join(map(str, lines))


def _is_python(cell: str) -> bool:
    """A notebook often keeps a cell that was never meant to run."""
    try:
        Script(cell)
    except SyntaxError:
        return False
    return True


def _in_file(text: str, code: str, offset: int) -> Span:
    line = code[code.rfind("\n", 0, offset) + 1 :].partition("\n")[0].strip()
    written = json.dumps(line, ensure_ascii=False)[1:-1]
    start = text.find(written)
    return Span(start, start + len(written)) if start >= 0 else Span(0, 0)
