"""LLVM's intrinsics that a GPU computes differently from a CPU, defined as the GPU has them."""

import re

_NAME = re.compile(r"@llvm\.((?:m(?:ax|in)num\.(?:v\d+)?b?f(?:16|32|64))|fma\.(?:v\d+)?f16)\(")
_REALS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
_ATOMIC_SUM = re.compile(
    r"(?m)(?:tail )?call .*? @llvm\.amdgcn\.(?:global|flat)\.atomic\.fadd\.(?:f32|f64|v2f16)\.[\w.]+"
    r"\((ptr(?: addrspace\(\d\))?) .*?(%\S+|(?:getelementptr|addrspacecast) .*\)|@\S+), "
    r"(float|double|<2 x half>) (?:noundef )?(.*?)\)(?: #\d+)?(?=, !|$)"
)


def with_plain_atomic_sums(module: str) -> str:
    """LLVM 19 has intrinsics for the GPU's atomic sums, where later versions have `atomicrmw`."""
    if ".atomic.fadd." not in module:
        return module
    return _ATOMIC_SUM.sub(r'atomicrmw fadd \1 \2, \3 \4 syncscope("agent") monotonic', module)


def as_on_the_gpu(module: str) -> str:
    """The module, with those calls turned to definitions of its own."""
    definitions = [line for name in sorted(set(_NAME.findall(module))) for line in _definition(name)]
    module = re.sub(rf"(?m)^declare .*{_NAME.pattern}.*\n", "", module)
    module = _NAME.sub(r"@sim.\1(", module)
    return "\n".join([module, *(line for line in definitions if _is_new(line, module))])


def _is_new(line: str, module: str) -> bool:
    """An intrinsic may be declared only once."""
    return not line.startswith("declare ") or line[line.index("@") : line.index("(") + 1] not in module


def _definition(name: str) -> list[str]:
    operation, _, suffix = name.partition(".")
    vector, real = re.sub(r"b?f\d+", "", suffix), re.sub(r"^v\d+", "", suffix)

    def of(element: str) -> str:
        return f"<{vector[1:]} x {element}>" if vector else element

    kind = of(_REALS[real])
    if operation == "fma":
        # The CPU would round to a float first. A double has digits enough to be rounded twice.
        wide, fma = of("double"), f"@llvm.fma.{vector}f64"
        return [
            f"declare {wide} {fma}({wide}, {wide}, {wide})",
            f"define internal {kind} @sim.{name}({kind} %a, {kind} %b, {kind} %c) {{",
            *(f"  %wide.{each} = fpext {kind} %{each} to {wide}" for each in "abc"),
            f"  %sum = call {wide} {fma}({wide} %wide.a, {wide} %wide.b, {wide} %wide.c)",
            f"  %result = fptrunc {wide} %sum to {kind}",
            f"  ret {kind} %result",
            "}",
        ]
    # The GPU puts -0 below +0, and the CPU returns either. Equal numbers differ in nothing but that sign.
    bits, truth = of(f"i{real[-2:]}"), of("i1")
    beats, merge = ("ogt", "and") if operation == "maxnum" else ("olt", "or")
    return [
        f"define internal {kind} @sim.{name}({kind} %a, {kind} %b) {{",
        *(f"  %bits.{each} = bitcast {kind} %{each} to {bits}" for each in "ab"),
        f"  %merged = {merge} {bits} %bits.a, %bits.b",
        f"  %equal = fcmp oeq {kind} %a, %b",
        f"  %better = fcmp {beats} {kind} %b, %a",
        f"  %missing = fcmp uno {kind} %a, %a",
        f"  %second = or {truth} %better, %missing",
        f"  %chosen = select {truth} %second, {bits} %bits.b, {bits} %bits.a",
        f"  %bits = select {truth} %equal, {bits} %merged, {bits} %chosen",
        f"  %result = bitcast {bits} %bits to {kind}",
        f"  ret {kind} %result",
        "}",
    ]
