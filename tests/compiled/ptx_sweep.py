"""Records what PTX instructions return on an NVIDIA GPU, and compares a port's results with that.

ptx_sweep.py write FOLDER    writes sweep.cu, its inputs, and the list of the cases that ptxas accepts
ptx_sweep.py record FOLDER   stores FOLDER/results, which that program wrote on the GPU
ptx_sweep.py explain FOLDER  prints the inputs at which FOLDER/ported differs from FOLDER/results
"""

import base64
import hashlib
import math
import random
import re
import struct
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from ptx_cases import Case, candidates
from sweep_inputs import BFLOAT, DOUBLE, FLOAT, HALF, Integer, Real, inputs
from sweep_limits import Bound, is_close

RECORDING = Path(__file__).parents[2] / "fixtures" / "values" / "ptx.tsv"
_HEADING = "# What an NVIDIA GPU returned. tests/compiled/ptx_sweep.py writes this file; see docs/ptx.md."
_CASES_IN_A_KERNEL = 24
_PARTS = {
    **{f"{kind}{bits}": (Integer(bits),) for kind in "usb" for bits in (16, 32, 64)},
    **dict.fromkeys(["u8", "s8"], (Integer(32),)),  # Wider registers show how a byte is cut and extended.
    **dict.fromkeys(["u16x2", "s16x2"], (Integer(16),) * 2),
    "f16": (HALF,),
    "bf16": (BFLOAT,),
    "f16x2": (HALF,) * 2,
    "bf16x2": (BFLOAT,) * 2,
    "f32": (FLOAT,),
    "f64": (DOUBLE,),
    "lane": (Integer(32, tuple(range(32))),),
    "step": (Integer(32, tuple(n % 2**32 for n in range(-9, 10))),),
    "byte": (Integer(32, (0, 1, 8, 31, 32, 33, 63, 64, 255, *range(2, 70, 3))),),
}
# The PTX ISA's bounds. Those for the 64-bit estimates follow from their having 20 bits of fraction.
_BOUNDS = {
    r"(?:rcp|rsqrt)\.approx\.ftz\.f64": Bound(2**32),
    r"(?:sin|cos)\.approx": Bound(0, 2**-20.5),
    r"lg2\.approx": Bound(2, 2**-22),
    r"tanh\.approx\.f32": Bound(2**13),
    r"\w+\.approx.*f16": Bound(1),
    r"\w+\.(?:approx|full)": Bound(2),
}
_DOMAINS = {
    r"(?:sin|cos)\.approx": lambda x: not abs(x) > math.pi,
    r"div\.approx": lambda _, y: not 2**126 < abs(y) < math.inf,
}
_PROGRAM = """\
#include <cstdio>
#include <cstring>
#include <vector>

typedef unsigned long long Word;
template <class T> __device__ T take(Word bits) {
  T value;
  return memcpy(&value, &bits, sizeof value), value;
}
template <class T> __device__ Word give(T value) {
  Word bits = 0;
  return memcpy(&bits, &value, sizeof value), bits;
}

$KERNELS

int main(int, char** files) {
  std::vector<Word> given($IN_SIZE), results($OUT_SIZE);
  if (fread(given.data(), 8, given.size(), fopen(files[1], "rb")) != given.size()) return 1;
  Word *in, *out;
  if (cudaMalloc(&in, 8 * given.size()) || cudaMalloc(&out, 8 * results.size())) return 1;
  if (cudaMemcpy(in, given.data(), 8 * given.size(), cudaMemcpyHostToDevice)) return 1;
$LAUNCHES
  if (cudaGetLastError()) return 1;
  if (cudaMemcpy(results.data(), out, 8 * results.size(), cudaMemcpyDeviceToHost)) return 1;
  FILE* file = fopen(files[2], "wb");
  return fwrite(results.data(), 8, results.size(), file) != results.size() || fclose(file);
}
"""


def _for_case(table, case):
    return next((entry for opening, entry in table.items() if re.match(opening, case.ptx)), None)


def _width(kind):
    return sum(part.bits for part in _PARTS[kind])


def _register(kind):
    """The C++ type and the constraint."""
    integers = {16: ("unsigned short", "h"), 32: ("unsigned", "r"), 64: ("Word", "l")}
    return {"f32": ("float", "f"), "f64": ("double", "d")}.get(kind) or integers[_width(kind)]


def _signature(case):
    return tuple(_PARTS[kind] for kind in case.types[1:]), bool(_for_case(_BOUNDS, case))


@cache
def _rows(parameters, approximate):
    """Rows of registers."""
    rows = inputs(parameters, approximate)
    if not approximate and len(parameters) > 1 and all(isinstance(each[0], Real) for each in parameters):
        rows = [*rows, *_near_underflow(parameters)]
    if not approximate and parameters in (((FLOAT,),), ((DOUBLE,),)):
        rows = [*rows, *_beside_float_limits(parameters[0][0])]
    packed = []
    for row in map(iter, rows):
        packed.append([sum(next(row) << n * part.bits for n, part in enumerate(each)) for each in parameters])
    return packed


def _near_underflow(parameters):
    """Products and quotients just beside the least normal number, where `.ftz` has to choose."""
    chance, part = random.Random(0), parameters[0][0]
    for _ in range(96):
        scale = chance.choice([1, 1, 1.5, 2])
        least, factor = 2**part.fraction_bits + part.near(scale) - part.near(1), part.near(1 / scale)
        factor = chance.choice([factor, part.near(scale)])
        row = [least + chance.randint(0, 2), factor + chance.randint(-3, 2), chance.choice([0, 0, 1, least])]
        signed = [bits + (chance.random() < 0.3) * 2 ** (part.bits - 1) for bits in row]
        yield [bits for bits, each in zip(signed, parameters, strict=False) for _ in each]


def _beside_float_limits(part):
    """Numbers that are almost the least normal float, or whose reciprocals are."""
    steps = [n << part.fraction_bits - shift for shift in (23, 12, 9) for n in range(-4, 5)]
    steps += [n << part.fraction_bits - 26 for n in range(-20, 0) if part is DOUBLE]
    sizes = [part.near(2.0**exponent) + step for exponent in (-126, 126) for step in steps]
    return [(size + sign,) for size in sizes for sign in (0, 2 ** (part.bits - 1))]


def _kernels(cases):
    groups = defaultdict(list)
    for case in cases:
        groups[_signature(case)].append(case)
    for signature, group in groups.items():
        for start in range(0, len(group), _CASES_IN_A_KERNEL):
            yield _rows(*signature), group[start : start + _CASES_IN_A_KERNEL]


def _statement(case, number, rows):
    (result, constraint), *given = map(_register, case.types)
    operands = ", ".join(f'"{letter}"(take<{kind}>(a{n}))' for n, (kind, letter) in enumerate(given))
    asm = f'asm("{case.ptx}" : "={constraint}"(d) : {operands});'
    return f"  {{\n    {result} d;\n    {asm}\n    out[{number * rows} + row] = give(d);\n  }}"


def write_program(cases, source):
    """Beside `source` goes the file `inputs`. The program takes that file's name, and one for its results."""
    kernels, launches, data, starts, out_size = [], [], [], {}, 0
    for number, (rows, group) in enumerate(_kernels(cases)):
        if id(rows) not in starts:
            starts[id(rows)] = len(data)
            data += [bits for row in rows for bits in row]
        count = len(rows[0])
        kernels += [
            f"__global__ void kernel{number}(const Word* in, Word* out) {{",
            f"  const int row = blockIdx.x * 64 + threadIdx.x;\n  if (row >= {len(rows)}) return;",
            *(f"  const Word a{n} = in[row * {count} + {n}];" for n in range(count)),
            *(_statement(case, n, len(rows)) for n, case in enumerate(group)),
            "}",
        ]
        blocks = math.ceil(len(rows) / 64)
        launches.append(f"  kernel{number}<<<{blocks}, 64>>>(in + {starts[id(rows)]}, out + {out_size});")
        out_size += len(rows) * len(group)
    parts = {"KERNELS": "\n".join(kernels), "LAUNCHES": "\n".join(launches)}
    parts |= {"IN_SIZE": str(len(data)), "OUT_SIZE": str(out_size)}
    source.write_text(re.sub(r"\$(\w+)", lambda name: parts[name[1]], _PROGRAM))
    source.with_name("inputs").write_bytes(struct.pack(f"<{len(data)}Q", *data))


def read_results(cases, data):
    results, start = {}, 0
    for rows, group in _kernels(cases):
        for case in group:
            results[case] = _with_one_nan(case, struct.unpack_from(f"<{len(rows)}Q", data, start))
            start += 8 * len(rows)
    return results


def _split(kind, bits):
    return [bits >> n * part.bits & 2**part.bits - 1 for n, part in enumerate(_PARTS[kind])]


def _with_one_nan(case, results):
    part, *upper = _PARTS[case.types[0]]
    if not isinstance(part, Real):
        return list(results)
    low = part.with_one_nan([bits % 2**part.bits for bits in results])
    high = part.with_one_nan([bits >> part.bits for bits in results]) if upper else [0] * len(low)
    return [first | second << part.bits for first, second in zip(low, high, strict=True)]


def differences(case, results, expected):
    """The inputs, the result and the expected result, wherever these two disagree."""
    bound, domain, kind = _for_case(_BOUNDS, case), _for_case(_DOMAINS, case), case.types[0]
    return [
        (row, got, wanted)
        for row, got, wanted in zip(_rows(*_signature(case)), results, expected, strict=True)
        if got != wanted and (not domain or domain(*map(FLOAT.value, row)))
        if not bound
        or not all(map(is_close, [bound] * 2, _PARTS[kind], _split(kind, got), _split(kind, wanted)))
    ]


def _stored(case, results):
    """A digest for an exact instruction, and the results in base 64 for an approximate one."""
    if not _for_case(_BOUNDS, case):
        return hashlib.sha256(repr(results).encode()).hexdigest()[:12]
    size = _width(case.types[0]) // 8
    return base64.b64encode(b"".join(bits.to_bytes(size, "little") for bits in results)).decode()


def agrees(case, results, recorded):
    if not _for_case(_BOUNDS, case):
        return _stored(case, results) == recorded
    data, size = base64.b64decode(recorded), _width(case.types[0]) // 8
    expected = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    return not differences(case, results, expected)


def read_cases(file=RECORDING):
    lines = (line.split("\t") for line in file.read_text().splitlines()[1:])
    return {Case(ptx, tuple(types.split())): recorded for ptx, types, recorded in lines}


def _write_cases(file, recorded):
    lines = (f"{case.ptx}\t{' '.join(case.types)}\t{results}" for case, results in recorded.items())
    file.write_text("\n".join([_HEADING, *lines, ""]))


def _accepted(cases, folder):
    """ptxas names the line of each instruction that it rejects."""
    head = [".version 8.5", ".target sm_90", ".address_size 64", ".entry k() {"]
    while True:
        lines = []
        for case in cases:
            kinds = [kind if kind in ("f32", "f64") else f"b{_width(kind)}" for kind in case.types]
            declared = "".join(f".reg .{kind} a{n};" for n, kind in enumerate(kinds))
            lines.append(f"{{{declared} {case.ptx.replace('%', 'a')}}}")
        (folder / "cases.ptx").write_text("\n".join([*head, *lines, "}"]))
        ptxas = subprocess.run(
            ["ptxas", "-arch=sm_90", "cases.ptx"], cwd=folder, capture_output=True, text=True
        )
        rejected = {
            int(line) - len(head) - 1 for line in re.findall(r"line (\d+); (?:error|fatal)", ptxas.stderr)
        }
        if not rejected:
            return cases
        cases = [case for number, case in enumerate(cases) if number not in rejected]


def main(step, folder):
    if step == "write":
        folder.mkdir(parents=True, exist_ok=True)
        cases = _accepted(list(dict.fromkeys(candidates())), folder)
        _write_cases(folder / "cases.tsv", dict.fromkeys(cases, ""))
        write_program(cases, folder / "sweep.cu")
        return
    cases = read_cases(folder / "cases.tsv")
    results = read_results(cases, (folder / "results").read_bytes())
    if step == "record":
        _write_cases(RECORDING, {case: _stored(case, results[case]) for case in cases})
        return
    for case, ported in read_results(cases, (folder / "ported").read_bytes()).items():
        for row, got, wanted in differences(case, ported, results[case])[:3]:
            print(f"{case.ptx} of {', '.join(map(hex, row))} is {got:#x}, not {wanted:#x}")


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("write", "record", "explain"):
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
