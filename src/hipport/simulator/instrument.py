"""Puts a call to the runtime at each point of a function where lanes can observe each other."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count

from hipport.simulator import conversions
from hipport.simulator.assembly import as_instructions, readable
from hipport.simulator.ir import (
    NAME,
    Metadata,
    leading_type,
    size_of,
    split_list,
    trailing_type,
    without_attributes,
)
from hipport.simulator.order import wave_order
from hipport.simulator.sites import Sites

DECLARATIONS = (
    *(f"declare void @__sim_{name}(ptr)" for name in ("at", "step", "enter", "not_modelled", "unreachable")),
    *(f"declare void @__sim_{name}(ptr, ptr, i32)" for name in ("read", "read_constant", "write")),
    "declare void @__sim_copy(ptr, ptr, ptr, ptr, i32)",
    "declare void @__sim_leave()",
    "declare void @__sim_atomic_beyond_pcie(ptr)",
    conversions.DECLARATION,
)
_PRIVATE, _CONSTANT = "ptr addrspace(5) ", "ptr addrspace(4) "
_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "ptr": 64}
_INSTRUCTION = re.compile(rf"\s*(%{NAME} = )?(?:(?:tail|musttail|notail) )?(\w+) ?(.*)")
_ATTACHMENTS = re.compile(r"(?:, ![-\w.]+ !\d+)+$")
_QUALIFIERS = re.compile(r"^(?:(?:atomic|weak|volatile) )*")
_ORDERING = re.compile(
    r'(?: syncscope\("[^"]*"\))?(?: (?:unordered|monotonic|acquire|release|acq_rel|seq_cst))+$'
)
_BEYOND_PCIE = re.compile(r"(?:u?min|u?max|and|or|xor|uinc_wrap|udec_wrap) ")
_CALLEE = re.compile(rf"([@%]{NAME})\(")
_ASSEMBLY = re.compile(r'(.*?) asm [a-z ]*"([^"]*)", "([^"]*)"\((.*)')
RUNTIME_INTRINSIC = re.compile(
    r"@llvm\.(?:amdgcn\.|experimental\.constrained\.|"
    r"(?=trap|debugtrap|canonicalize\.f|fptrunc\.round|read(?:cycle|steady)counter|(?:read|write)_register|"
    r"va_start|(?:re)?set\.(?:rounding|fp)))([\w.]+)"
)
_NEEDS_ITS_SITE = re.compile(r"ballot|exec|icmp|lane|ds_|dpp|mfma|wmma|barrier|trap|getreg|sendmsg")
# The optimiser has used these, and they refer to metadata, which is dropped.
_HINTS = ("@llvm.experimental.noalias.", "@llvm.dbg.", "@llvm.lifetime.", "@llvm.assume")


@dataclass
class Instrumenter:
    metadata: Metadata
    sites: Sites
    provided: Collection[str]
    """The runtime's symbols."""
    declarations: dict[str, str] = field(default_factory=dict)
    """Of the functions that the rewritten code calls, by name."""
    _temporaries: Iterator[int] = field(default_factory=count)

    def body(self, text: str) -> Iterator[str]:
        blocks = _basic_blocks(text)
        successors = {label: re.findall(rf"label %({NAME})", lines[-1]) for label, lines in blocks.items()}
        rewritten: dict[str, list[str]] = {}
        for label, ends_loop in wave_order(successors, next(iter(blocks))):
            lines = blocks[label]
            if ends_loop:
                # Lanes that come round wait here for the rest, or one would run an iteration ahead.
                placed = next((line for line in reversed(lines) if "!dbg" in line), "")
                phis = sum(" = phi " in line for line in lines)
                rewritten[label].insert(phis, self._hook("step", placed))
            else:
                rewritten[label] = [each for line in lines for each in self._instruction(line)]
        for label, lines in blocks.items():
            if label:
                yield f"{label}:"
            yield from rewritten.get(label) or (_ATTACHMENTS.sub("", line) for line in lines)

    def _hook(self, name: str, line: str, *arguments: str) -> str:
        return f"  call void @__sim_{name}({', '.join([self.sites.add(line), *arguments])})"

    def _instruction(self, line: str) -> list[str]:
        plain = _ATTACHMENTS.sub("", line)
        parts = _INSTRUCTION.match(plain)
        result, opcode, operands = parts.groups("") if parts else ("", "", "")
        match opcode:
            case "load" | "store" | "atomicrmw" | "cmpxchg":
                return self._access(line, plain, opcode, operands)
            case "call":
                return self._call(line, plain, result, operands)
            case "fence":
                # One thread runs all lanes, so memory is already sequentially consistent.
                return []
            case "sdiv" | "udiv" | "srem" | "urem" if "%" in operands.split()[-1]:
                return [self._hook("at", line), plain]
            case "fptosi" | "fptoui":
                return conversions.as_on_the_gpu(result, opcode, operands, self._temporary) or [plain]
            case "unreachable":
                return [self._hook("unreachable", line), plain]
            case "inttoptr" if operands.endswith(_PRIVATE.strip()):
                return [*self._refusal(line, "an integer that holds a private address"), plain]
        return [plain]

    def _access(self, line: str, plain: str, opcode: str, operands: str) -> list[str]:
        first, second, *_ = split_list(_QUALIFIERS.sub("", operands))
        pointer, value = (
            (second, first) if opcode in ("load", "store") else (first[first.index("ptr ") :], second)
        )
        pointer, kind = _ORDERING.sub("", pointer), leading_type(value)
        if kind in ("ptr addrspace(3)", "ptr addrspace(5)"):
            return [*self._refusal(line, "a 32-bit pointer in memory"), plain]
        if opcode in ("load", "store") and not operands.startswith("atomic"):
            # The GPU takes a misaligned vector, where the CPU would fault.
            plain = re.sub(r", align \d+$", ", align 1", plain)
        if pointer.startswith(_PRIVATE):
            return [plain]
        hook = "write" if opcode != "load" else "read_constant" if pointer.startswith(_CONSTANT) else "read"
        check = self._hook(hook, line, pointer, _bytes_touched(kind))
        if opcode == "atomicrmw" and _BEYOND_PCIE.match(first) and "syncscope" in operands:
            return [check, f"  call void @__sim_atomic_beyond_pcie({pointer})", plain]
        return [check, plain]

    def _call(self, line: str, plain: str, result: str, operands: str) -> list[str]:
        if assembly := _ASSEMBLY.match(operands):
            return self._assembly(line, result, trailing_type(assembly[1]), *assembly.group(2, 3, 4))
        callee = _CALLEE.search(operands)
        if not callee or not callee[1].startswith("@llvm."):
            return [self._hook("enter", line), plain.replace("musttail ", ""), "  call void @__sim_leave()"]
        if callee[1].startswith(_HINTS):
            return []
        arguments = split_list(operands[callee.end() :])
        if callee[1].startswith(("@llvm.memcpy.", "@llvm.memmove.", "@llvm.memset.")):
            return self._bulk_access(line, plain, callee[1], arguments)
        if re.fullmatch(r"@llvm\.ptrmask\.p[35]\.i32", callee[1]):
            return self._masked(result, *map(without_attributes, arguments))
        if intrinsic := RUNTIME_INTRINSIC.fullmatch(callee[1]):
            kind = trailing_type(operands[: callee.start()])
            return self._intrinsic(line, result, kind, intrinsic, arguments)
        return [plain]

    def _bulk_access(self, line: str, plain: str, callee: str, arguments: list[str]) -> list[str]:
        target, source, length, _ = arguments
        if all(each.startswith(_PRIVATE) for each in (target, source) if each.startswith("ptr")):
            return [plain]
        if "memset" in callee:
            return [self._hook("write", line, target, length), re.sub(r" align \d+", "", plain)]
        return [self._hook("copy", line, self.sites.add(line), target, source, length)]

    def _intrinsic(
        self, line: str, result: str, kind: str, intrinsic: re.Match[str], arguments: list[str]
    ) -> list[str]:
        name = "__sim_" + intrinsic[1].replace(".", "_")
        if name.startswith("__sim_read_register_"):
            register = self.metadata.nodes.get(arguments[0].rpartition("!")[2], "").strip('!{"}')
            name, arguments = f"__sim_read_{register}_{kind}", []
        if name not in self.provided:
            return self._refusal(line, f"the intrinsic {intrinsic[0][1:]}", result, kind)
        types = ", ".join(map(leading_type, arguments))
        self.declarations[name] = f"declare {kind} @{name}({types})"
        placing = [self._hook("at", line)] if _NEEDS_ITS_SITE.search(name) else []
        return [*placing, f"  {result}call {kind} @{name}({', '.join(arguments)})"]

    def _assembly(
        self, line: str, result: str, kind: str, text: str, constraints: str, rest: str
    ) -> list[str]:
        instructions = as_instructions(result, kind, text, constraints, split_list(rest), self._temporary())
        if instructions is None:
            return self._refusal(line, f"the inline assembly `{readable(text)[:60]}`", result, kind)
        place = "".join(re.findall(r", !dbg !\d+", line))
        return [each for plain in instructions for each in self._instruction(f"  {plain}{place}")]

    def _masked(self, result: str, pointer: str, mask: str) -> list[str]:
        """The mask of a 32-bit pointer must leave the upper half of the CPU's pointer alone."""
        name, low, wide = "llvm.ptrmask.p0.i64", self._temporary(), self._temporary()
        self.declarations[name] = f"declare ptr @{name}(ptr, i64)"
        return [
            f"  {low} = zext {mask} to i64",
            f"  {wide} = or i64 {low}, {-(2**32)}",
            f"  {result}call ptr @{name}({pointer}, i64 {wide})",
        ]

    def _temporary(self) -> str:
        return f"%sim.{next(self._temporaries)}"

    def _refusal(self, line: str, what: str, result: str = "", kind: str = "") -> list[str]:
        """Stops the run if it is reached."""
        lines = [self._hook("at", line), f"  call void @__sim_not_modelled({self.sites.string(what)})"]
        return [*lines, f"  {result}freeze {kind} poison"] if result else lines


def _basic_blocks(body: str) -> dict[str, list[str]]:
    """An entry block with no label is under ""."""
    joined = re.sub(r"(?ms)^  switch [^\n]*\[$.*?^  \]", lambda match: match[0].replace("\n", " "), body)
    blocks: dict[str, list[str]] = {}
    label = ""
    for line in joined.split("\n"):
        if heading := re.match(rf"({NAME}):", line):
            label = heading[1]
        elif line.strip() and not line.lstrip().startswith(("#dbg_", ";")):
            blocks.setdefault(label, []).append(line)
    return blocks


def _bytes_touched(kind: str) -> str:
    match = re.fullmatch(
        r"(?:<(\d+) x )?(?:i(\d+)|(half|bfloat|float|double|ptr)(?: addrspace\(\d+\))?)>?", kind
    )
    if not match:
        return size_of(kind, "i32")
    bits = int(match[1] or 1) * (int(match[2]) if match[2] else _BITS[match[3]])
    return f"i32 {(bits + 7) // 8}"
