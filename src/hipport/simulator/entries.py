"""How the runtime calls a kernel, and what it is told about one."""

import re
from collections.abc import Iterator, Mapping, Sequence

from hipport.simulator import ir

_REFERENCE = re.compile(rf"@({ir.NAME})")


def entry(name: str, kernel: ir.Function, attributes: str) -> Iterator[str]:
    """A function that takes hipLaunchKernel's array of pointers to the arguments, and calls the kernel."""
    yield f"define internal void {name}(ptr %arguments) {attributes} {{"
    passed = []
    for index, parameter in enumerate(ir.parameters(kernel.header)):
        yield f"  %slot{index} = getelementptr ptr, ptr %arguments, i32 {index}"
        yield f"  %address{index} = load ptr, ptr %slot{index}"
        kind = ir.leading_type(parameter)
        if "byref(" in parameter:
            # A copy on the lane's stack, since device code may not read the host's.
            referred = _argument_type(parameter)
            size = ir.size_of(referred)
            yield f"  %value{index} = alloca {referred}, align 64"
            yield f"  call void @__sim_copy_argument(ptr %value{index}, ptr %address{index}, {size})"
        else:
            yield f"  %value{index} = load {kind}, ptr %address{index}, align 1"
        extension = re.search(r" (?:signext|zeroext)", parameter)
        passed.append(f"{kind}{extension[0] if extension else ''} %value{index}")
    yield f'  call void @"{kernel.name}"({", ".join(passed)})'
    yield from ["  ret void", "}"]


def kernel_facts(
    name: str, kernel: ir.Function, module: str, shared_types: Sequence[str], needs_one_thread: bool
) -> Iterator[str]:
    """Defines `name` as a `KernelFacts`, which is in runtime/module.h."""
    kinds = [_argument_type(each) for each in ir.parameters(kernel.header)]
    alignments = map(_alignment, ir.parameters(kernel.header))
    shared = ir.size_of(f"<{{ {', '.join(shared_types)} }}>")
    for table, items in (("sizes", map(ir.size_of, kinds)), ("alignments", alignments)):
        listed = f"[{', '.join(items)}]" if kinds else "zeroinitializer"
        yield f"{name}.{table} = internal constant [{len(kinds)} x i64] {listed}"
    fields = f"i64 {_most_threads(kernel, module)}, {shared}, i64 {len(kinds)}"
    tables = f"ptr {name}.sizes, ptr {name}.alignments"
    row = f"{fields}, {tables}, i64 {int(needs_one_thread)}"
    yield f"{name} = internal constant {{ i64, i64, i64, ptr, ptr, i64 }} {{ {row} }}"


def _alignment(parameter: str) -> str:
    """A struct states its own, and that of any other argument is its size."""
    stated = re.search(r"\balign (\d+)", parameter) if "byref(" in parameter else None
    return f"i64 {stated[1]}" if stated else ir.size_of(_argument_type(parameter))


def references(function: ir.Function) -> set[str]:
    return {name.strip('"') for name in _REFERENCE.findall(function.body)}


def reached_from(function: str, referred_to: Mapping[str, set[str]]) -> list[str]:
    """The functions and variables that it names, and those that they name."""
    reached = [function]
    for name in reached:
        reached += sorted(referred_to.get(name, set()).difference(reached))
    return reached


def _argument_type(parameter: str) -> str:
    return ir.leading_type(parameter.partition("byref(")[2] or parameter)


def _most_threads(kernel: ir.Function, module: str) -> int:
    group = re.findall(r" (#\d+) ", kernel.header)[-1]
    bounds = re.search(rf'(?m)^attributes {group} = .*"amdgpu-flat-work-group-size"="\d+,(\d+)"', module)
    return int(bounds[1]) if bounds else 1024
