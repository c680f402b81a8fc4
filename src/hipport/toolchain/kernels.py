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
_RESOURCE_KEYS = (
    ".vgpr_count",
    ".vgpr_spill_count",
    ".private_segment_fixed_size",
    ".group_segment_fixed_size",
)
# MessagePack's tags, and the bytes that the number or the length after each takes.
_SHORT_TEXT = 0xA0
_LONG_TEXTS = {0xD9: 1, 0xDA: 2, 0xDB: 4}
_WIDTHS = {0xCC: 1, 0xCD: 2, 0xCE: 4, 0xCF: 8, **_LONG_TEXTS}


class Resources(NamedTuple):
    registers: int
    """Vector registers for each thread."""
    spilled_registers: int
    scratch_bytes: int
    """For each thread."""
    shared_bytes: int
    """Static shared memory for each block."""


class Kernel(NamedTuple):
    name: str
    """With no scope, template arguments or parameters, since those differ between CUDA and HIP."""
    has_effect: bool
    resources: Resources | None = None
    """Known for AMD GPUs only."""


def amd_kernels(host_object: bytes) -> dict[str, list[Kernel]]:
    """By architecture."""
    found = {}
    for arch, content in code_objects(host_object):
        sizes = {each.name: each.size for each in symbols(content)}
        names = (name for name in sizes if f"{name}.kd" in sizes)
        used = _resources(content)
        found[arch] = [
            Kernel(plain_name(name), sizes[name] > _LONGEST_IDLE_KERNEL, used.get(f"{name}.kd"))
            for name in names
        ]
    return found


def _resources(code_object: bytes) -> dict[str, Resources]:
    """By symbol. The metadata is MessagePack, with a map for each kernel that has each of these keys once."""
    names = [str(each) for each in _values(code_object, ".symbol")]
    columns = [[int(each) for each in _values(code_object, key)] for key in _RESOURCE_KEYS]
    if any(len(column) != len(names) for column in columns):
        return {}
    return {name: Resources(*row) for name, *row in zip(names, *columns, strict=True)}


def _values(packed: bytes, key: str) -> Iterator[int | str]:
    for match in re.finditer(re.escape(bytes([_SHORT_TEXT + len(key)]) + key.encode()), packed):
        tag, start = packed[match.end()], match.end() + 1
        end = start + _WIDTHS.get(tag, 0)
        number = int.from_bytes(packed[start:end], "big") if tag in _WIDTHS else tag
        if _SHORT_TEXT <= tag < _SHORT_TEXT + 32:
            yield packed[end : end + tag - _SHORT_TEXT].decode("utf-8", "replace")
        elif tag in _LONG_TEXTS:
            yield packed[end : end + number].decode("utf-8", "replace")
        else:
            yield number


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
        # An operator, a vtable or a function's own variable has no plain name without the hash.
        kept = "" if _UNSTABLE_NAME.search(kept) else kept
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
    prefix = re.search(r"(?:^|_)_Z(N?)K?", mangled)
    if not prefix:
        return mangled
    name, position = mangled, prefix.end()
    while length := re.compile(r"L?(\d+)").match(mangled, position):
        position = length.end() + int(length[1])
        name = mangled[length.end() : position]
        if not prefix[1]:
            break
    return name
