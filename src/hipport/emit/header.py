"""Writes `cuda_to_hip.h` and the forwarding headers."""

import posixpath
import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby

from hipport.emit.needs import (
    RUNTIME_SHIM,
    Needs,
    Ownership,
    defining_rule,
    needed_shims,
    spellings_of,
    wanted_in_full,
    with_their_targets,
)
from hipport.emit.pieces import ALWAYS, divided, reached_pieces, render_pieces
from hipport.rules.builtin_folder import BUILTIN_FOLDER
from hipport.rules.kinds import Alias, Change, Layer, Rewrite, Row, Rule, Shim
from hipport.rules.name_tables import equivalent
from hipport.rules.ruleset import RuleSet

NATIVE_WARP = "HIPPORT_NATIVE_WARP"
# An earlier hipport put one guard around its whole header, so which parts that has cannot be asked.
_AFTER_UNDIVIDED_HEADER = """\
#if defined(HIPPORT_CUDA_TO_HIP_H) && !defined(HIPPORT_HAS_HIP_RUNTIME) && !defined(HIPPORT_SECOND)
#define HIPPORT_SECOND
#pragma message("An older port's header came first and hides parts of this one: convert that port again")
#if defined(__cplusplus)
namespace hipport {}
namespace hipport_newer { using namespace hipport; }
$NAMESPACES\
#define hipport hipport_newer
#endif
#endif
#define HIPPORT_CUDA_TO_HIP_H"""
_LAYER_TESTS = {
    Layer.C: "",
    Layer.C_ONLY: "!defined(__cplusplus)",
    Layer.CXX: "defined(__cplusplus)",
    Layer.HIP: "defined(__HIP__)",
}
_LAYER_TITLES = {
    Layer.C: "For every compiler",
    Layer.C_ONLY: "For C",
    Layer.CXX: "For C++",
    Layer.HIP: "For files compiled as HIP",
}
_HIP_VERSION = "HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR"
_WIDTH = 100
_IF_UNTRIED_HIP = f"""\
#if {_HIP_VERSION} > 702 && !defined(HIPPORT_UNTRIED)
{{}} "Tried only up to HIP 7.2: convert with a newer hipport, or define HIPPORT_UNTRIED to accept this one"
#endif"""
_OVERRIDE = "// Override: "
_NEXT_PORT = """\
// Another port's header of this name may have more. The CUDA toolkit's must not be read.
#pragma GCC system_header
#if __has_include_next(<{main}>) && __has_include_next(<{name}>) && !__has_include(<crt/host_config.h>)
#include_next <{name}>
#endif"""


def render_headers(
    needs: Needs,
    owned: Ownership,
    rules: RuleSet,
    header_name: str,
    pruned: bool = True,
    stops_if_untried: bool = True,
) -> dict[str, str]:
    """The text of each header, by its path inside the generated folder.

    If it is not `pruned`, a shim keeps the helpers that nothing calls.
    """
    shims = needed_shims(needs, owned, rules)
    # What one shim needs of another may be for a library's headers, which hipport does not read.
    in_full = wanted_in_full(needs, owned, rules).union(*(shim.needs for shim in shims))
    # Its names are not sought in a file that has its `__device__` from a macro.
    in_full.update(shim.id for shim in shims if shim.device_code)
    names = spellings_of(needs.names, rules)
    pieces = reached_pieces(shims, names, [shim for shim in shims if shim.id in in_full]) if pruned else {}
    in_main = [shim for shim in shims if shim.code and not shim.into and not shim.wraps]
    files = {header_name: _main_header(needs, owned, rules, in_main, pieces)}
    headers = needs.headers | {shim.into for shim in shims if shim.into}
    for header in sorted(headers | _wrapped_targets(headers, rules)):
        if found := rules.forwarding(header):
            owner, target = found
            held = sorted(
                (shim for shim in shims if shim.into == header and shim.code),
                key=lambda shim: shim is not owner,
            )
            first = owner.into if owner.into and owner.into != header else header_name
            body = _forwarding_body(header, first, target, held)
            if owner.wraps:
                body += f"\n\n{_heading(owner)}\n{owner.code.replace('$HEADER', header)}"
            clashes = header in owned.headers and not owner.replaces_bundled
            # For a library such as CUB, the next header of the name may be NVIDIA's own.
            if not (clashes or owner.wraps or owner.replaces_bundled):
                body += "\n\n" + _NEXT_PORT.format(main=header_name, name=header)
            files[header] = _forwarding_header(header, body, clashes, once=not owner.wraps)
    # Unlike #warning, a message does not fail a build with -Werror.
    pin = _IF_UNTRIED_HIP.format("#error" if stops_if_untried else "#pragma message")
    return {name: text.replace("$TRIED_HIP", pin) for name, text in files.items()}


def _wrapped_targets(headers: Iterable[str], rules: RuleSet) -> set[str]:
    """The HIP headers that these forward to, and that a shim wraps."""
    targets = (found[1] for found in map(rules.forwarding, headers) if found)
    return {each for each in targets if (found := rules.forwarding(each)) and found[0].wraps}


def overrides_in(header: str) -> list[str]:
    """What a generated header does to HIP's own, each as the rest of a sentence about it."""
    return [line.removeprefix(_OVERRIDE) for line in header.splitlines() if line.startswith(_OVERRIDE)]


def _main_header(
    needs: Needs, owned: Ownership, rules: RuleSet, shims: list[Shim], pieces: Mapping[Shim, Collection[str]]
) -> str:
    macros: dict[Alias | Rewrite, list[str]] = defaultdict(list)
    for name in sorted(with_their_targets(needs.names, rules) - owned.constants):
        if rule := defining_rule(name, rules):
            macros[rule].append(name)
    parts = [
        "// What this project uses of CUDA, in terms of HIP. Only the ROCm build reads this file.\n"
        "// `hipport rule ID` explains the part marked [ID].\n"
        "// Each part is read once, so the headers of several ported libraries can meet in one file.\n"
        "#pragma once",
        _AFTER_UNDIVIDED_HEADER.replace("$NAMESPACES", "".join(_joined_namespaces(pieces))),
    ]
    if hidden := sorted(needs.hidden):
        lines = (f'#pragma push_macro("{name}")\n#undef {name}' for name in hidden)
        parts.append("\n".join(["// The build defines these, and HIP's headers use the same names.", *lines]))
    early = sorted(
        (shim for shim in shims if shim.before_hip), key=lambda shim: list(Layer).index(shim.layer)
    )
    for layer, in_turn in groupby(early, key=lambda shim: shim.layer):
        parts.append(_within(_LAYER_TESTS[layer], "\n\n".join(map(_shim, in_turn))))
    for layer in Layer:
        in_layer = [shim for shim in shims if shim.layer is layer and not shim.before_hip]
        in_layer.sort(key=lambda shim: shim.id != RUNTIME_SHIM)
        blocks = [text for shim in in_layer if (text := _shim(shim, pieces.get(shim)))]
        # Macros come last, so that they cannot rename anything in the headers that shims include.
        for rule in sorted(macros, key=lambda rule: rule.id):
            blocks += _definitions(rule, macros[rule], owned, layer)
        if blocks:
            title = f"// ---- {_LAYER_TITLES[layer]} ".ljust(_WIDTH, "-")
            parts += [title, _within(_LAYER_TESTS[layer], "\n\n".join(blocks), spaced=True)]
    if hidden:
        parts.append("\n".join(f'#pragma pop_macro("{name}")' for name in hidden))
    return "\n\n".join(parts) + "\n"


@cache
def _undivided_parts() -> frozenset[str]:
    lines = (BUILTIN_FOLDER / "core/undivided-header.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _joined_namespaces(pieces: Mapping[Shim, Collection[str]]) -> Iterator[str]:
    """A namespace that lacks some of its helpers here must not hide those of the older header."""
    parts = [(part, kept) for shim, kept in pieces.items() if (part := divided(shim))]
    scopes = {
        item.scope for part, kept in parts for item, piece, _ in zip(*part, strict=True) if piece in kept
    }
    for name in sorted({scope[1] for scope in scopes if len(scope) > 1} - {"detail"}):
        yield (
            f"namespace hipport {{ namespace {name} {{}} }} "
            f"namespace hipport_newer {{ namespace {name} {{ using namespace hipport::{name}; }} }}\n"
        )


def _guard(part: str) -> str:
    return "HIPPORT_HAS_" + part.replace("-", "_").upper()


def _once(part: str, text: str) -> str:
    macro = _guard(part)
    unless_taken = " && !defined(HIPPORT_SECOND)" if part in _undivided_parts() else ""
    return _within(f"!defined({macro}){unless_taken}", f"#define {macro}\n{text}")


def _definitions(rule: Alias | Rewrite, names: list[str], owned: Ownership, layer: Layer) -> Iterator[str]:
    own_layer = rule.layer if isinstance(rule, Alias) else Layer.HIP
    if layer is not own_layer:
        return
    targets = {name: rule.names[name] for name in names}
    plain = {name: target for name, target in targets.items() if name not in owned.functions}
    changes = rule.changes if isinstance(rule, Alias) else {}
    lines = [_definition(name, changes.get(name, plain[name]), name in owned.macros) for name in plain]
    lines += [_overloadable(name, targets[name], layer) for name in names if name in owned.functions]
    text = "\n".join(filter(None, lines))
    yield f"{_heading(rule)}\n{_within(f'!defined({NATIVE_WARP})' if rule.warp_model else '', text)}"


def _definition(name: str, target: Row, yields: bool) -> str:
    """One that `yields` leaves a macro of the project's own as it is."""
    text = _by_version(name, target) if isinstance(target, Change) else f"#define {name} {target}"
    return _within(f"!defined({name})" if yields else "", text)


def _by_version(name: str, change: Change) -> str:
    """Where HIP has no equivalent, a use of the name stops the build and says why."""
    major, minor = change.last_old

    def refusal(need: str) -> str:
        return f'_Pragma("GCC error \\"{name} needs {need}\\"") {equivalent(change)}'

    return (
        f"#if {_HIP_VERSION} > {major * 100 + minor}\n"
        f"#define {name} {change.new or refusal(f'ROCm {major}.{minor} or earlier')}\n"
        f"#else\n"
        f"#define {name} {change.old or refusal(f'a ROCm later than {major}.{minor}')}\n"
        f"#endif"
    )


def _overloadable(name: str, target: str, layer: Layer) -> str:
    """A function instead of a plain macro, since the project has a function of the same name."""
    # HIP has device functions of its own under these names, so both sides move to a new one.
    function, qualifier = (f"hipport_{name.lstrip('_')}", "__device__ ") if layer is Layer.HIP else (name, "")
    call = f"{target}(static_cast<Args&&>(args)...)"
    text = (
        f"// The project defines a {name} too. This one joins it as an overload.\n"
        f"template <class... Args>\n"
        f"{qualifier}inline auto {function}(Args&&... args)\n    -> decltype({call}) {{\n  return {call};\n}}"
    )
    text = _once(f"overload-{name}", text)
    if layer is Layer.HIP:
        return f"{text}\n#define {name} {function}"
    return _within(_LAYER_TESTS[Layer.CXX], f'extern "C++" {{\n{text}\n}}')


def _shim(shim: Shim, kept: Collection[str] | None = None) -> str:
    """With only the pieces that are `kept`, if that is given."""
    bounds = [(">=", shim.hip_from), ("<", shim.hip_below)]
    test = " && ".join(
        f"{_HIP_VERSION} {sign} {bound[0] * 100 + bound[1]}" for sign, bound in bounds if bound
    )
    code = shim.code
    if part := divided(shim):
        code = render_pieces(
            part, {*filter(None, part.pieces), ALWAYS} if kept is None else kept, _guard(shim.id)
        )
        if not code:
            return ""
    if shim.layer is Layer.CXX:  # A C header's `extern "C"` block may be what includes us.
        code = f'extern "C++" {{\n{code}\n}}'
    text = f"{_heading(shim)}\n{_within(test, code)}"
    if part:
        return _within("!defined(HIPPORT_SECOND)" if shim.id in _undivided_parts() else "", text)
    return _once(shim.id, text)


def _heading(rule: Rule) -> str:
    lines = textwrap.wrap(f"[{rule.id}] {rule.summary}", _WIDTH - 3, break_on_hyphens=False)
    # A comment that ends in a backslash would swallow the next line.
    return "\n".join("// " + line.rstrip("\\ ") for line in lines)


def _within(test: str, text: str, spaced: bool = False) -> str:
    if not test:
        return text
    return f"#if {test}\n\n{text}\n\n#endif  // {test}" if spaced else f"#if {test}\n{text}\n#endif"


def _forwarding_body(name: str, first: str, target: str, shims: list[Shim]) -> str:
    lines = [f'#include "{posixpath.relpath(first, posixpath.dirname(name) or ".")}"']
    lines += [f"#include <{target}>"] if target else []
    return "\n\n".join(
        ["\n".join(lines), *(_within(_LAYER_TESTS[shim.layer], _shim(shim)) for shim in shims)]
    )


def _forwarding_header(name: str, body: str, clashes: bool, once: bool) -> str:
    """A wrapper is read each time, since what it does depends on who includes it."""
    if clashes:
        body = (
            "// The project has a header of this name too. On the include path, that one wins.\n"
            f"#if __has_include_next(<{name}>)\n#include_next <{name}>\n#else\n{body}\n#endif"
        )
    guard = "#pragma once\n" if once else ""
    return f"// Stands in for <{name}> in the ROCm build.\n{guard}{body}\n"
