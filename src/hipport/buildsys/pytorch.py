"""Routes a build script's uses of PyTorch's extension builder through the glue, and back."""

import ast
import hashlib
import json
import re
from collections.abc import Sequence

from hipport.buildsys.lines import newline_of
from hipport.buildsys.scripts import ADAPTER, Script, Use
from hipport.model import Edit, Span, apply_edits

_MARK = re.compile(r"# hipport ([0-9a-f]{4})\b")
_UNLESS_ROCM = """\
    torch = sys.modules.get("torch")
    if not (torch and torch.version.hip):
        return original
"""


def _adapter(folders: Sequence[str], on_rocm_only: bool) -> str:
    """`folders` are where the generated folder may be, from the script: in a checkout, then installed."""
    modules = ["os", "runpy", *(["sys"] if on_rocm_only else [])]
    lines = [
        '    """On ROCm, `original` as the port adapts it. Otherwise `original` itself."""\n',
        *(f"    import {module}\n" for module in modules),
        "\n",
        _UNLESS_ROCM if on_rocm_only else "",
        "    here = os.path.dirname(os.path.abspath(__file__))\n",
    ]
    for number, folder in enumerate(dict.fromkeys(folders)):
        lines += ["    if not os.path.isfile(helper):  # Installed from a wheel.\n    "] if number else []
        lines += [f"    helper = os.path.join(here, {json.dumps(folder + '/hipport_torch.py')})\n"]
    body = "".join(lines) + '    return runpy.run_path(helper)["adapted"](original)\n'
    return f"def {ADAPTER}(original):  # hipport {_digest(body)}\n{body}"


def _digest(body: str) -> str:
    """Of the words alone, so that a formatter does not make the function the user's."""
    return hashlib.sha256(" ".join(re.findall(r"[\w./]+", body)).encode()).hexdigest()[:4]


def _definition(script: Script) -> Span | None:
    """The adapter's lines, and the blank ones that were put after them."""
    for node in script.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == ADAPTER and node.end_lineno:
            end = script.line_starts[node.end_lineno]
            blank = re.compile(r"(\r?\n){0,2}").match(script.text, end)
            return Span(script.line_starts[node.lineno - 1], blank.end() if blank else end)
    return None


def is_edited(script: Script) -> bool:
    """The script has an adapter that is not as hipport wrote it."""
    if not (span := _definition(script)):
        return False
    head, _, body = script.text[span.start : span.end].partition("\n")
    mark = _MARK.search(head)
    return not mark or mark[1] != _digest(body)


def wired(script: Script, uses: Sequence[Use], folders: Sequence[str]) -> str:
    edits = [
        Edit(at, at, text)
        for use in uses
        if not use.is_adapted
        for at, text in zip(use.span, (f"{ADAPTER}(", ")"), strict=True)
    ]
    if not edits and not any(script.adapter_calls()):
        return script.text if is_edited(script) else unwired(script)
    first = min([*(use.span.start for use in uses), *(call.start for call, _ in script.adapter_calls())])
    adapter = _adapter(folders, on_rocm_only=all(use.name != "setup" for use in uses))
    old = _definition(script)
    is_current = (
        old
        and old.start < first
        and adapter.partition("\n")[0][-4:] in script.text[old.start : old.end].partition("\n")[0]
    )
    if not is_current and not is_edited(script):
        place = old.start if old and old.start < first else _place(script, first)
        edits += [Edit(place, place, f"{adapter}\n\n".replace("\n", newline_of(script.text)))]
        edits += [Edit(*old, "")] if old else []
    # The adapter goes before a call that starts at the same place.
    return apply_edits(script.text, _merged(edits))


def _merged(edits: list[Edit]) -> list[Edit]:
    inserted: dict[int, str] = {}
    for edit in edits:
        if edit.start == edit.end:
            inserted[edit.start] = edit.text + inserted.get(edit.start, "")
    return [*(Edit(at, at, text) for at, text in inserted.items()), *(e for e in edits if e.start != e.end)]


def _place(script: Script, first_use: int) -> int:
    """After the imports that come before the first use, and above the next statement's comments."""
    earlier_end, line, follows_import = 0, 0, False
    for node in script.tree.body:
        start = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])
        holds_use = script.span(node).end > first_use
        # A statement that follows a semicolon has no line of its own.
        if start > earlier_end and (follows_import or not line):
            line = start
            while earlier_end and line - 1 > earlier_end and script.text.startswith("#", script.line_starts[line - 2]):
                line -= 1
        if holds_use:
            break
        is_docstring = isinstance(node, ast.Expr) and not earlier_end
        follows_import = is_docstring or isinstance(node, ast.Import | ast.ImportFrom) or (follows_import and start <= earlier_end)
        earlier_end = node.end_lineno or start
    return script.line_starts[line - 1]


def unwired(script: Script) -> str:
    definition = _definition(script)
    if not definition or is_edited(script):
        return script.text
    edits = [Edit(*definition, "")]
    for call, argument in script.adapter_calls():
        edits += [Edit(call.start, argument.start, ""), Edit(argument.end, call.end, "")]
    return apply_edits(script.text, edits)
