"""Puts a call to the runtime before each access to memory, and wherever lanes can observe each other."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count

from hipport.simulator import conversions
from hipport.simulator.assembly import as_instructions, readable
from hipport.simulator.ir import (
    INSTRUCTION,
    NAME,
    Function,
    Metadata,
    leading_type,
    size_of,
    split_list,
    trailing_type,
    without_attributes,
)
from hipport.simulator.order import wave_order
from hipport.simulator.sites import Flag, Sites
from hipport.simulator.value_uses import ValueUses
from hipport.simulator.waiting_points import ANY_MEMORY, GLOBAL, SHARED, WaitingPoints

DECLARATIONS = (
    *(f"declare void @__sim_{name}(ptr)" for name in ("at", "step", "lap", "fence", "enter")),
    *(f"declare void @__sim_{name}(ptr)" for name in ("not_modelled", "unreachable")),
    *(f"declare ptr @__sim_{name}(ptr, ptr, i32)" for name in ("read", "read_constant", "write", "signal")),
    "declare void @__sim_copy(ptr, ptr, ptr, ptr, i32)",
    "declare void @__sim_leave()",
    "declare void @__sim_exit()",
    "declare void @__sim_atomic_beyond_pcie(ptr)",
    conversions.DECLARATION,
)
_PRIVATE, _CONSTANT = "ptr addrspace(5) ", "ptr addrspace(4) "
_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "ptr": 64}
_MEMORIES = {"ptr addrspace(3)": (SHARED,), "ptr addrspace(1)": (GLOBAL,)}
_ATTACHMENTS = re.compile(r"(?:, ![-\w.]+ !\d+)+$")
_QUALIFIERS = re.compile(r"^(?:(?:atomic|weak|volatile) )*")
_ORDERING = re.compile(
    r'(?: syncscope\("[^"]*"\))?(?: (?:unordered|monotonic|acquire|release|acq_rel|seq_cst))+$'
)
_BEYOND_PCIE = re.compile(r"(?:u?min|u?max|and|or|xor|uinc_wrap|udec_wrap) ")
# With these marks gfx90a uses its own instruction, which AMD documents for device memory only.
_HARDWARE_SUM = re.compile(
    r" fadd (?=.*!amdgpu\.no\.fine\.grained)(?:.*, (?:double|<2 x half>) |.*!amdgpu\.ignore\.denormal)"
)
_COMMUTES = re.compile(r"(?:add|sub|u?min|u?max|and|or|xor) ")
_RELEASES = re.compile(r" (?:release|acq_rel|seq_cst)\b")
_WITHIN_BLOCK = re.compile(r'syncscope\("(?:workgroup|wavefront|singlethread)')
_BARRIER = re.compile(r"@llvm\.amdgcn\.(?:s|wave)\.barrier\(")
# Which argument a lane offers to the others.
_OFFERED = {"__sim_ds_swizzle": 0, "__sim_ds_bpermute": 1, "__sim_update_dpp_i32": 1}
_READS_CLOCK = re.compile(r"counter|memtime|memrealtime|sendmsg")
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
    need_one_thread: set[str] = field(default_factory=set)
    """The functions through which a block may wait for another, or learn which of them came first."""
    _temporaries: Iterator[int] = field(default_factory=count)
    _function: Function = field(init=False)
    _block: str = field(init=False)
    _offered: str = ""
    """What the lanes exchanged when they last waited, if all paths here agree on that."""
    _waits: WaitingPoints = field(init=False)
    _uses: ValueUses = field(init=False)

    def body(self, function: Function) -> Iterator[str]:
        blocks = _basic_blocks(function.body)
        successors = {label: re.findall(rf"label %({NAME})", lines[-1]) for label, lines in blocks.items()}
        predecessors: dict[str, list[str]] = {label: [] for label in blocks}
        for label, following in successors.items():
            for each in following:
                predecessors[each].append(label)
        self._function, self._waits, self._uses = function, WaitingPoints(), ValueUses(blocks, successors)
        order = wave_order(successors, next(iter(blocks)))
        heads = {label for label, ends_loop in order if ends_loop}
        rewritten: dict[str, list[str]] = {}
        # In the order of the heads, so that a loop's inner loops follow it.
        at_head: dict[str, str] = {}
        for label, ends_loop in order:
            if ends_loop:
                at_head |= self._loop_hooks(label, blocks[label], list(at_head))
                continue
            if label in heads:
                at_head[label] = ""
            self._block, self._offered = label, ""
            self._waits.begin_block(predecessors[label], label in heads)
            rewritten[label] = [each for line in blocks[label] for each in self._instruction(line)]
            self._waits.end_block(label)
        for label, hook in at_head.items():
            rewritten[label].insert(sum(" = phi " in line for line in blocks[label]), hook)
        for label, lines in blocks.items():
            if label:
                yield f"{label}:"
            yield from rewritten.get(label) or (_ATTACHMENTS.sub("", line) for line in lines)

    def _loop_hooks(self, head: str, lines: list[str], heads: list[str]) -> dict[str, str]:
        placed = next((line for line in reversed(lines) if "!dbg" in line), "")
        if self._waits.end_loop():
            # Lanes that come round wait here for the rest, or one would run an iteration ahead.
            return {head: self._hook("step", placed)}
        return dict.fromkeys(heads[heads.index(head) :], self._hook("lap", placed))

    def _hook(self, name: str, line: str, flags: Flag = Flag.NONE) -> str:
        self._offered = ""
        return f"  call void @__sim_{name}({self.sites.add(line, flags)})"

    def _instruction(self, line: str) -> list[str]:
        plain = _ATTACHMENTS.sub("", line)
        parts = INSTRUCTION.match(plain)
        result, opcode, operands = parts.groups("") if parts else ("", "", "")
        match opcode:
            case "load" | "store" | "atomicrmw" | "cmpxchg":
                return self._access(line, result, opcode, operands)
            case "call":
                return self._call(line, plain, result, operands)
            case "fence":
                # One thread runs all of a block's lanes, so a fence matters only to the search for races.
                if not _WITHIN_BLOCK.search(operands):
                    self.need_one_thread.add(self._function.name)
                self._waits.barrier()
                return [self._hook("fence", line)]
            case "ret" if self._function.is_kernel:
                return ["  call void @__sim_exit()", "  unreachable"]
            case "sdiv" | "udiv" | "srem" | "urem" if "%" in operands.split()[-1]:
                return [self._hook("at", line), plain]
            case "fptosi" | "fptoui":
                return conversions.as_on_the_gpu(result, opcode, operands, self._temporary) or [plain]
            case "unreachable":
                return [self._hook("unreachable", line), plain]
            case "inttoptr" if operands.endswith(_PRIVATE.strip()):
                return [*self._refusal(line, "an integer that holds a private address"), plain]
        return [plain]

    def _access(self, line: str, result: str, opcode: str, operands: str) -> list[str]:
        first, second, *_ = split_list(_QUALIFIERS.sub("", operands))
        is_load_or_store = opcode in ("load", "store")
        pointer, value = (second, first) if is_load_or_store else (first[first.index("ptr ") :], second)
        pointer, kind = _ORDERING.sub("", pointer), leading_type(value)
        if is_load_or_store and not operands.startswith("atomic"):
            # The GPU takes a misaligned vector, where the CPU would fault.
            operands = re.sub(r", align \d+$", ", align 1", operands)
        start = f"  {result}{opcode} "
        if kind in ("ptr addrspace(3)", "ptr addrspace(5)"):
            return [*self._refusal(line, "a 32-bit pointer in memory"), start + operands]
        if pointer.startswith(_PRIVATE):
            return [start + operands]
        name = result.removesuffix(" = ")
        if not is_load_or_store or operands.startswith(("atomic", "volatile")):
            flags = self._signal_flags(name, opcode, operands, pointer, kind)
        elif opcode == "load":
            flags = Flag.READS | self._uses.of_load(name, self._block, "!tbaa !" in line)
        else:
            flags = Flag.WRITES
        lines, address = self._checked(line, flags, pointer, _bytes_touched(kind))
        if opcode == "atomicrmw" and (
            _HARDWARE_SUM.search(line) or (_BEYOND_PCIE.match(first) and "syncscope" in operands)
        ):
            lines.append(f"  call void @__sim_atomic_beyond_pcie({pointer})")
        at = operands.index(pointer, operands.index(first) + len(first) if is_load_or_store else 0)
        return [*lines, start + operands[:at] + address + operands[at + len(pointer) :]]

    def _signal_flags(self, name: str, opcode: str, operands: str, pointer: str, kind: str) -> Flag:
        """Of an atomic or volatile access."""
        operation = _QUALIFIERS.sub("", operands)
        swaps = opcode == "cmpxchg" or operation.startswith("xchg ")
        flags = {"load": Flag.READS, "store": Flag.WRITES}.get(opcode, Flag.READS | Flag.WRITES)
        if opcode == "load" and operands.startswith("volatile"):
            flags |= Flag.VOLATILE | self._uses.of_load(name, self._block, is_typed=True) & ~Flag.DISCARDED
            flags |= Flag.SIGNALS if self._uses.may_decide_a_branch(name) else Flag.NONE
        elif opcode == "store" and operands.startswith("volatile"):
            flags |= Flag.VOLATILE
        else:
            flags |= Flag.SIGNALS
        # Locks and flags are often written with no fence.
        if swaps or Flag.VOLATILE in flags or _RELEASES.search(operands):
            flags |= Flag.RELEASES
        if opcode == "cmpxchg":
            flags |= Flag.COMPARES_AND_SWAPS
        elif opcode == "atomicrmw" and not swaps:
            flags |= Flag.COMPUTED_ON
        if leading_type(pointer) == "ptr addrspace(3)":
            return flags
        if self._uses.is_used(name) and Flag.SIGNALS in flags:
            self.need_one_thread.add(self._function.name)
        elif operation.startswith(("fadd ", "fsub ")) and kind in ("float", "double"):
            flags |= Flag.ADDS_REAL
        elif not _COMMUTES.match(operation):
            flags |= Flag.SHOWS_ORDER
        return flags

    def _checked(self, line: str, flags: Flag, pointer: str, length: str) -> tuple[list[str], str]:
        """What goes before an access, and the pointer that it then uses."""
        if pointer.startswith(_CONSTANT):
            hook, must_wait = "read_constant", False
        elif flags & (Flag.SIGNALS | Flag.VOLATILE):
            hook, must_wait = "signal", True
            self._waits.call()
        else:
            hook = "write" if Flag.WRITES in flags else "read"
            must_wait = self._waits.access(_MEMORIES.get(leading_type(pointer), ANY_MEMORY), hook == "write")
        site, address, self._offered = self.sites.add(line, flags), self._temporary(), ""
        wait = [f"  call void @__sim_step({site})"] if must_wait else []
        return [*wait, f"  {address} = call ptr @__sim_{hook}({site}, {pointer}, {length})"], f"ptr {address}"

    def _call(self, line: str, plain: str, result: str, operands: str) -> list[str]:
        if assembly := _ASSEMBLY.match(operands):
            # It may be a volatile access, or force one.
            if "~{memory}" in assembly[3] or "$1" in assembly[2]:
                self.need_one_thread.add(self._function.name)
                self._waits.exchange()
            return self._assembly(line, result, trailing_type(assembly[1]), *assembly.group(2, 3, 4))
        callee = _CALLEE.search(operands)
        if not callee or not callee[1].startswith("@llvm."):
            if not callee or callee[1].startswith("%"):
                self.need_one_thread.add(self._function.name)
            self._waits.call()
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
        target, source, length, volatile = map(without_attributes, arguments)
        writes, reads = (
            each.startswith("ptr") and not each.startswith(_PRIVATE) for each in (target, source)
        )
        if writes and reads:
            self._waits.call()
            self._offered = ""
            sites = self.sites.add(line, Flag.READS | Flag.COPIED), self.sites.add(line, Flag.WRITES)
            return [f"  call void @__sim_copy({', '.join([*sites, target, source, length])})"]
        if writes:
            lines, target = self._checked(line, Flag.WRITES, target, length)
        elif reads:
            lines, source = self._checked(line, Flag.READS | Flag.COPIED, source, length)
        else:
            return [plain]
        return [*lines, f"  call void {callee}({target}, {source}, {length}, {volatile})"]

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
        if _READS_CLOCK.search(name):
            self.need_one_thread.add(self._function.name)
        call = f"  {result}call {kind} @{name}({', '.join(arguments)})"
        if not _NEEDS_ITS_SITE.search(name):
            return [call]
        if _BARRIER.search(line):
            self._waits.barrier()
        else:
            self._waits.exchange()
        offered = without_attributes(arguments[_OFFERED[name]]) if name in _OFFERED else ""
        hook = self._hook(
            "at", line, Flag.OFFERS_AGAIN if offered and offered == self._offered else Flag.NONE
        )
        self._offered = offered
        return [hook, call]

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
    return {label: _without_fences_of_barriers(lines) for label, lines in blocks.items()}


def _without_fences_of_barriers(lines: list[str]) -> list[str]:
    """The barrier does all that they do."""
    return [
        line
        for number, line in enumerate(lines)
        if not line.startswith("  fence ")
        or not _WITHIN_BLOCK.search(line)
        or not any(map(_BARRIER.search, lines[max(number - 1, 0) : number + 2]))
    ]


def _bytes_touched(kind: str) -> str:
    match = re.fullmatch(
        r"(?:<(\d+) x )?(?:i(\d+)|(half|bfloat|float|double|ptr)(?: addrspace\(\d+\))?)>?", kind
    )
    if not match:
        return size_of(kind, "i32")
    bits = int(match[1] or 1) * (int(match[2]) if match[2] else _BITS[match[3]])
    return f"i32 {(bits + 7) // 8}"
