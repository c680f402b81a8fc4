"""Which kernels a compiler has made, and whether they do anything."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipport.toolchain.elf import code_objects, symbols

# Room for an end of program and a trap. One store to memory takes more.
_LONGEST_IDLE_KERNEL = 16
_PTX_FUNCTION = re.compile(r"(?ms)^(?:\.\w+ )*\.(entry|func) +(?:\([^)]*\) *)?([\w$]+)[^;{]*\{$(.*?)^\}")
_PTX_EFFECT = re.compile(
    r"(?m)^\s*(?:@\S+ )?(?:(?:st|atom|red)(?![\w.:]*\.(?:shared|local|param))\."
    r"|sust\.|sured\.|wmma\.store|cp\.async\.bulk)"
)
_PTX_CALLEE = re.compile(r"\bcall(?:\.uni)?\s+(?:\([^)]*\),\s*)?([\w$%]+)")
# nvcc makes these names from the file's path and contents, and its own process id.
_UNSTABLE_NAME = re.compile(r"[\w$]*(?:_INTERNAL_|_GLOBAL__N_|__nv_static_|_tmpxft_)[\w$]*")
_PTX_NOISE = re.compile(r"//.*|^\s*\.(?:loc|file)\s.*", re.MULTILINE)


class Kernel(NamedTuple):
    name: str
    """With no scope, template arguments or parameters, since those differ between CUDA and HIP."""
    has_effect: bool


def amd_kernels(host_object: bytes) -> dict[str, list[Kernel]]:
    """By architecture."""
    found = {}
    for arch, content in code_objects(host_object):
        sizes = {each.name: each.size for each in symbols(content)}
        names = (name for name in sizes if f"{name}.kd" in sizes)
        found[arch] = [Kernel(plain_name(name), sizes[name] > _LONGEST_IDLE_KERNEL) for name in names]
    return found


def cuda_kernels(ptx: str) -> Iterator[Kernel]:
    """Only writes that outlive the block count, since either compiler may find that others are dead."""
    functions = _PTX_FUNCTION.findall(ptx)
    bodies = {name: body for _, name, body in functions}
    for kind, name, _ in functions:
        if kind == "entry":
            yield Kernel(plain_name(name), _has_effect(name, bodies))


def _has_effect(kernel: str, bodies: dict[str, str]) -> bool:
    reached = [kernel]
    for name in reached:
        if name not in bodies or _PTX_EFFECT.search(bodies[name]):
            return True
        reached += set(_PTX_CALLEE.findall(bodies[name])).difference(reached, ["__assertfail"])
    return False


def comparable(ptx: str) -> str:
    """Without comments, line tables, and the parts of names that change from one compile to the next."""
    numbers: dict[str, int] = {}

    def stable(name: re.Match[str]) -> str:
        kept = plain_name(name[0]) if name[0].startswith("_Z") else ""
        return f"{kept}${numbers.setdefault(name[0], len(numbers))}"

    lines = _UNSTABLE_NAME.sub(stable, _PTX_NOISE.sub("", ptx)).splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip())


def changed_functions(before: str, after: str) -> list[str]:
    """Both are `comparable`."""
    old, new = ({match[2]: match[3] for match in _PTX_FUNCTION.finditer(ptx)} for ptx in (before, after))
    # Labels are numbered by function, so adding one renumbers those after it.
    label = re.compile(r"(?<=\$L__BB)\d+|(?<=__local_depot)\d+")
    changed = (
        name for name in new | old if label.sub("", old.get(name, "")) != label.sub("", new.get(name, ""))
    )
    return list(dict.fromkeys(plain_name(name).partition("$")[0] for name in changed))


def plain_name(mangled: str) -> str:
    """The last component of a function's name."""
    prefix = re.search(r"(?:^|_)_Z(N?)", mangled)
    if not prefix:
        return mangled
    name, position = mangled, prefix.end()
    while length := re.compile(r"L?(\d+)").match(mangled, position):
        position = length.end() + int(length[1])
        name = mangled[length.end() : position]
        if not prefix[1]:
            break
    return name
