"""Rewrites a module of optimised amdgcn IR as x86-64 IR, in which each work-item is a fiber."""

import re
from collections.abc import Collection, Iterable

from hipport.simulator import arithmetic, ir
from hipport.simulator.entries import entry, kernel_facts, reached_from, references
from hipport.simulator.instrument import DECLARATIONS, RUNTIME_INTRINSIC, Instrumenter
from hipport.simulator.shared_names import described, first_uses
from hipport.simulator.sites import ShownPath, Sites

DEVICE_PREFIX = "gpu."
"""Keeps a device function or variable apart from the host's one of the same name."""
_TARGET = 'target triple = "x86_64-unknown-linux-gnu"'
_ATTRIBUTES = '{ nounwind "target-cpu"="x86-64-v3" "probe-stack"="inline-asm" }'
_KERNEL, _VARIABLE, _SHARED_VARIABLE = range(3)
_GLOBAL = re.compile(rf"@{ir.NAME} = ((?:[\w()]+ )*?)(global|constant) (.*)")
_SHARED_GAP = 64 << 10
"""An overrun lands in this gap, and not in the next variable. It takes addresses, but no memory."""
_NARROW_MASK = re.compile(r"@llvm\.ptrmask\.p[35]\.")
_GPU_ONLY = (
    r",? addrspace\(\d+\)",
    r' syncscope\("[^"]*"\)',
    rf",? comdat(?:\(\${ir.NAME}\))?",
    r" (?:amdgpu_kernel|externally_initialized|(?:local_)?unnamed_addr)\b",
    r",? ![-\w.]+ !\d+",
    r', section "[^"]*"',
)
# Quoted text comes first, so that nothing inside it is touched.
_TO_REWRITE = re.compile(rf' c"[^"]*"|%"[^"]*"|@({ir.NAME})|({"|".join(_GPU_ONLY)})|(?<= )(addrspacecast) ')


def retarget(
    text: str, module_id: str, exported: bool, provided: Collection[str], shown_path: ShownPath
) -> str:
    """With `exported`, as under -fgpu-rdc, other modules see this one's symbols."""
    text = arithmetic.with_plain_atomic_sums(text)
    metadata = ir.Metadata(text)
    sites = Sites(metadata, shown_path)
    instrumenter = Instrumenter(metadata, sites, provided)
    lines, symbols, dynamic_shared, shared_types = [_TARGET], [], set(), {}
    outside = ir.without_functions(text)
    uses = first_uses(text, metadata)
    for line in outside.split("\n"):
        variable = _GLOBAL.match(line)
        if line.startswith("attributes #"):
            lines.append(f"{line.partition('=')[0]}= {_ATTRIBUTES}")
        elif line.startswith(
            ("source_filename", "target ", "$", "!", "@llvm.", ";")
        ) or _is_replaced_declaration(line):
            continue
        elif not variable:
            lines.append(line)
        elif not re.search(r"\bextern(al|_weak) ", variable[1]):
            label = ir.unescaped(ir.symbol_in(line))
            if "addrspace(3)" in variable[1]:
                shared_types[ir.symbol_in(line)] = ir.leading_type(variable[3])
                label = described(label, uses.get(ir.symbol_in(line), ()), shown_path)
            definition, symbol = _variable(variable, sites.string(label))
            lines.append(definition)
            symbols.append(symbol)
        elif "addrspace(3)" in variable[1]:
            dynamic_shared.add(ir.symbol_in(line))
        else:
            lines.append(line)

    functions = list(ir.functions(text))
    for function in functions:
        header = re.sub(r' byref\((?:"[^"]*"|[^)])*\)', "", function.header)
        lines += [header, *instrumenter.body(function), "}"]
    referred_to = {each.name: references(each) for each in functions}
    need_one_thread = instrumenter.need_one_thread | _defined_elsewhere(outside)
    for kernel in (each for each in functions if each.is_kernel):
        start, facts = f"@sim.entry{len(symbols)}", f"@sim.facts{len(symbols)}"
        reached = reached_from(kernel.name, referred_to)
        shared = list(filter(None, map(shared_types.get, reached)))
        lines += entry(start, kernel, _ATTRIBUTES[2:-2])
        lines += kernel_facts(facts, kernel, outside, shared, not need_one_thread.isdisjoint(reached))
        label = sites.string(ir.unescaped(kernel.name))
        symbols.append(f"{label}, ptr {start}, i64 0, i64 {_KERNEL}, ptr {facts}")

    lines += _registration(sites.string(module_id), symbols, _has_grid_barrier(text))
    declared = set(re.findall(r"(?m)^declare .*?@(llvm\.ptrmask\S+)\(", outside))
    lines += [line for name, line in instrumenter.declarations.items() if name not in declared]
    lines += [*DECLARATIONS, "@__sim_dynamic_shared = external global i8"]
    prefix = DEVICE_PREFIX if exported else f"{module_id}.{DEVICE_PREFIX}"
    module = arithmetic.as_on_the_gpu(_for_the_cpu(lines, prefix, dynamic_shared))
    return "\n".join([module, *sites.definitions(), ""])


def wave_size(text: str) -> int | None:
    match = re.search(r'(?m)^attributes #.*"target-features"="[^"]*\+wavefrontsize(32|64)', text)
    return int(match[1]) if match else None


def _has_grid_barrier(text: str) -> bool:
    """Relocatable code defines the device library's function even if nothing calls it."""
    return f"call void @{'__ockl' if '@__ockl_grid_sync' in text else '__sim'}_grid_sync" in text


def _defined_elsewhere(outside: str) -> set[str]:
    """Another file's functions, and the runtime's heap and grid barrier. printf awaits its turn."""
    declared = map(ir.symbol_in, re.findall(r"(?m)^declare .*", outside))
    return {name for name in declared if not name.startswith(("llvm.", "__sim_message_"))}


def _is_replaced_declaration(line: str) -> bool:
    return line.startswith("declare ") and bool(RUNTIME_INTRINSIC.search(line) or _NARROW_MASK.search(line))


def _variable(variable: re.Match[str], label: str) -> tuple[str, str]:
    """Its definition, and its row in the table of symbols."""
    name = variable[0].partition(" = ")[0]
    qualifiers, _, rest = variable.groups()
    kind = ir.leading_type(rest)
    is_shared = "addrspace(3)" in qualifiers
    if is_shared:
        rest = re.sub(r"^ (?:undef|poison)", " zeroinitializer", rest.removeprefix(kind))
        rest = f"{{ {kind}, [{_SHARED_GAP} x i8] }}{rest}"
    role = _SHARED_VARIABLE if is_shared else _VARIABLE
    # Never `constant`: the host writes to __constant__ variables.
    return (
        f"{name} = {qualifiers}global {rest}",
        f"{label}, ptr {name}, {ir.size_of(kind)}, i64 {role}, ptr null",
    )


def _registration(module_id: str, symbols: list[str], has_grid_barrier: bool) -> list[str]:
    """`Symbol` and `Module` are in runtime/module.h. This runs before the host code's constructors."""
    row = "{ ptr, ptr, i64, i64, ptr }"
    rows = "[" + ", ".join(f"{row} {{ {symbol} }}" for symbol in symbols) + "]"
    module = f"{module_id}, ptr @sim.symbols, i64 {len(symbols)}"
    constructor = "{ i32, ptr, ptr } { i32 101, ptr @sim.register, ptr null }"
    return [
        f"@sim.symbols = internal constant [{len(symbols)} x {row}] {rows if symbols else 'zeroinitializer'}",
        f"@sim.module = internal constant {{ ptr, ptr, i64 }} {{ {module} }}",
        f"@llvm.global_ctors = appending global [1 x {{ i32, ptr, ptr }}] [{constructor}]",
        "declare void @__sim_register_module(ptr)",
        "declare void @__sim_copy_argument(ptr, ptr, i64)",
        "declare void @__sim_note_grid_barrier()",
        "define internal void @sim.register() {",
        *(["  call void @__sim_note_grid_barrier()"] if has_grid_barrier else []),
        "  call void @__sim_register_module(ptr @sim.module)",
        "  ret void",
        "}",
    ]


def _for_the_cpu(lines: Iterable[str], prefix: str, dynamic_shared: Collection[str]) -> str:
    """Drops address spaces and what else only a GPU knows, and renames the module's symbols."""

    def replacement(match: re.Match[str]) -> str:
        name = (match[1] or "").strip('"')
        if name in dynamic_shared:
            return "@__sim_dynamic_shared"
        if name and not name.startswith(("llvm.", "sim.", "__sim_")):
            return f'@"{prefix}{name}"'
        return "" if match[2] else "bitcast " if match[3] else match[0]

    return _TO_REWRITE.sub(replacement, "\n".join(lines))
