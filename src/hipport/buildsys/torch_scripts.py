"""Routes a build script's uses of PyTorch's extension builder through the glue, and back."""

import ast
import hashlib
import json
import re
from collections.abc import Sequence

from hipport.buildsys.lines import newline_of
from hipport.buildsys.scripts import ADAPTER, Script, Use
from hipport.model import Edit, Span, apply_edits

_MARK = re.compile(r"# hipport ([0-9a-f]{4})\b( \+1)?")
_UNLESS_ROCM = """\
    torch = sys.modules.get("torch")
    if not (torch and torch.version.hip):
        return original
"""


def _adapter_body(folders: Sequence[str], on_rocm_only: bool) -> str:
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
    return "".join(lines) + '    return runpy.run_path(helper)["adapted"](original)\n'


def _digest(body: str) -> str:
    """Of the words alone, so that a formatter does not make the function the user's."""
    return hashlib.sha256(" ".join(re.findall(r"[\w./]+", body)).encode()).hexdigest()[:4]


def _definition(script: Script) -> Span | None:
    """The adapter's lines, and the blank ones that were put around them."""
    for node in script.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == ADAPTER and node.end_lineno:
            start, end = script.line_starts[node.lineno - 1], script.line_starts[node.end_lineno]
            above = script.line_starts[max(node.lineno - 2, 0)]
            mark = _MARK.search(script.text, start, script.line_starts[node.lineno])
            if mark and mark[2] and not script.text[above:start].strip():
                start = above
            blank = re.compile(r"(\r?\n){0,2}").match(script.text, end)
            return Span(start, blank.end() if blank else end)
    return None


def _intact_digest(script: Script) -> str | None:
    """None unless the script has an adapter that is as hipport wrote it."""
    span = _definition(script) or Span(0, 0)
    head, _, body = script.text[span.start : span.end].lstrip().partition("\n")
    mark = _MARK.search(head)
    return mark[1] if mark and mark[1] == _digest(body) else None


def wired(script: Script, uses: Sequence[Use], folders: Sequence[str]) -> str:
    edits = [Edit(use.span.start, use.span.start, f"{ADAPTER}(") for use in uses if not use.is_adapted]
    edits += [Edit(use.span.end, use.span.end, ")") for use in uses if not use.is_adapted]
    calls = [*(edit.start for edit in edits), *(call.start for call, _ in script.adapter_calls())]
    if not calls:
        return unwired(script)
    body = _adapter_body(folders, on_rocm_only=all(use.name != "setup" for use in uses))
    old, digest = _definition(script), _intact_digest(script)
    if old and digest and (digest != _digest(body) or old.start > min(calls)):
        return _rewired(script, edits, old, body)
    if not old:
        edits.append(_insertion(script, min(calls), body))
    return apply_edits(script.text, _merged(edits))


def _rewired(script: Script, edits: list[Edit], old: Span, body: str) -> str:
    bare = Script(apply_edits(script.text, [*edits, Edit(*old, "")]))
    first = min(call.start for call, _ in bare.adapter_calls())
    return apply_edits(bare.text, [_insertion(bare, first, body)])


def _insertion(script: Script, first_use: int, body: str) -> Edit:
    place = _place(script, first_use)
    # Style checkers want two blank lines above a function. The mark says if one of them is ours.
    has_one_blank = re.search(r"\S[ \t]*(\r?\n){2}\Z", script.text[max(place - 200, 0) : place])
    blank, sign = ("\n", " +1") if has_one_blank else ("", "")
    text = f"{blank}def {ADAPTER}(original):  # hipport {_digest(body)}{sign}\n{body}\n\n"
    return Edit(place, place, text.replace("\n", newline_of(script.text)))


def _merged(edits: list[Edit]) -> list[Edit]:
    """Of two insertions at one place, the later goes first: the adapter, before a call of it."""
    inserted: dict[int, str] = {}
    for edit in edits:
        inserted[edit.start] = edit.text + inserted.get(edit.start, "")
    return [Edit(at, at, text) for at, text in inserted.items()]


def _place(script: Script, first_use: int) -> int:
    """After the imports that come before the first use, and above the next statement's comments."""
    earlier_end, line, follows_import = 0, 0, False
    for node in script.tree.body:
        start = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])
        holds_use = script.span(node).end > first_use
        # A statement that follows a semicolon has no line of its own.
        if start > earlier_end and (follows_import or not line):
            line = start
            while (
                earlier_end
                and line - 1 > earlier_end
                and script.text.startswith("#", script.line_starts[line - 2])
            ):
                line -= 1
        if holds_use:
            break
        is_docstring = isinstance(node, ast.Expr) and not earlier_end
        follows_import = (
            is_docstring
            or isinstance(node, ast.Import | ast.ImportFrom)
            or (follows_import and start <= earlier_end)
        )
        earlier_end = node.end_lineno or start
    return script.line_starts[line - 1]


def unwired(script: Script) -> str:
    definition = _definition(script)
    if not definition or not _intact_digest(script):
        return script.text
    edits = [Edit(*definition, "")]
    for call, argument in script.adapter_calls():
        edits += [Edit(call.start, argument.start, ""), Edit(argument.end, call.end, "")]
    return apply_edits(script.text, edits)
