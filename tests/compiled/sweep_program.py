"""Writes the CUDA program that calls each by-value function on its inputs, and reads what it returns."""

import re
import struct
from collections import defaultdict

from device_headers import SMALL_FLOAT_HEADERS, Function
from sweep_inputs import INTEGERS, PARTS, SMALL_FLOATS, Integer, inputs
from sweep_limits import error_bound

_NOT_OF_ITS_ARGUMENTS = re.compile(
    r"sync|^(?:__)?(?:any|all|ballot)$|[aA]tomic|_s?impl|_internal|^make_|^__st"
)
_REPORTED = re.compile(r"d(?:add|sub|mul)|[a-z]+2(?:u?int|u?ll|float|double)")
_TRUTH = re.compile(r"(?:__)?(?:is(?:inf|nan|finite)|finite|signbit)f?")
_SMALL = Integer(32, (0, 1, 2, 3, 5, 2**32 - 1))
_LANE, _STEP = Integer(32, tuple(range(32))), Integer(32, tuple(n % 2**32 for n in range(-9, 10)))
_PROGRAM = """\
#include <cstdio>
#include <vector>

// Where this is inlined, nvcc 13.0 stores a wrong low byte for a half.
static __host__ __device__ __attribute__((noinline)) void copy(void* to, const void* from, int size) {
  while (size--) static_cast<char*>(to)[size] = static_cast<const char*>(from)[size];
}
template <class T> __host__ __device__ T take(const char*& from) {
  T value;
  return copy(&value, from, sizeof value), from += sizeof value, value;
}
template <class T> __host__ __device__ void put(char*& to, T value) {
  copy(to, &value, sizeof value), to += sizeof value;
}

#if defined(ON_HOST)
#define GROUP(name) static void name(const char* in, char* out)
#define RUN(name, rows, in_size, out_size) \\
  for (int row = 0; row < rows; row++) name(in + row * in_size, out + row * out_size);
#else
#define GROUP(name) static __device__ void name(const char* in, char* out)
#define RUN(name, rows, in_size, out_size) each_row<name><<<rows, 1>>>(in, out, in_size, out_size);
template <void Group(const char*, char*)>
__global__ void each_row(const char* in, char* out, int in_size, int out_size) {
  Group(in + blockIdx.x * in_size, out + blockIdx.x * out_size);
}
#endif
#define NEXT(name, rows, in_size, out_size) \\
  RUN(name, rows, in_size, out_size) in += rows * in_size, out += rows * out_size;

$GROUPS

static void run_all(const char* in, char* out) {
$RUNS
}

int main(int, char** files) {
  std::vector<char> in($IN_SIZE), out($OUT_SIZE);
  if (fread(in.data(), in.size(), 1, fopen(files[1], "rb")) != 1) return 1;
#if defined(ON_HOST)
  run_all(in.data(), out.data());
#else
  char *d_in, *d_out;
  if (cudaMalloc(&d_in, in.size()) || cudaMalloc(&d_out, out.size())) return 1;
  if (cudaMemcpy(d_in, in.data(), in.size(), cudaMemcpyHostToDevice)) return 1;
  run_all(d_in, d_out);
  if (cudaGetLastError() || cudaMemcpy(out.data(), d_out, out.size(), cudaMemcpyDeviceToHost)) return 1;
#endif
  FILE* results = fopen(files[2], "wb");
  return fwrite(out.data(), out.size(), 1, results) != 1 || fclose(results);
}
"""


def by_value(declared):
    """The functions whose results depend on their arguments alone. A pointer is for a further result."""
    return [
        function
        for function in declared.functions
        if _arguments(function)
        and _results(function)
        and {*_arguments(function), *_results(function)} <= PARTS.keys()
        and not _NOT_OF_ITS_ARGUMENTS.search(function.name)
        and not _REPORTED.fullmatch(function.name)
        and (function.name, len(function.parameters)) != ("fma", 4)
    ]


def casts():
    """Constructors and conversion operators, which no header declares at file scope."""
    sixteen = ["__half", "__nv_bfloat16"]
    numbers = ["float", "double", *INTEGERS, *sixteen]
    pairs = [(one, other) for one in sixteen for other in numbers if one != other]
    for small in SMALL_FLOATS:
        ones = ["float", "double", "int", "unsigned short", "long long", *sixteen]
        others = ["float4"] if "x4" in small else ["float2", "__half2"] if "x2" in small else ones
        pairs += [(small, other) for other in others]
    both_ways = dict.fromkeys([*pairs, *(pair[::-1] for pair in pairs)])
    return [Function("static_cast", (source,), target) for source, target in both_ways]


def _arguments(function):
    return tuple(each for each in function.parameters if not each.endswith("*"))


def _results(function):
    returned = [] if function.result == "void" else [function.result]
    return returned + [each[:-1] for each in function.parameters if each.endswith("*")]


def result_parts(function):
    return [part for result in _results(function) for part in PARTS[result]]


def _parameters(function):
    parameters = [PARTS[argument] for argument in _arguments(function)]
    if function.name == "__fns":
        parameters[1:] = (_LANE,), (_STEP,)
    elif "to_e8m0" in function.name:
        parameters[-1] = (Integer(32, (1, 2)),)
    elif error_bound(function):
        parameters = [(_SMALL,) if each == PARTS["int"] else each for each in parameters]
    return tuple(parameters)


def argument_parts(function):
    return [part for parameter in _parameters(function) for part in parameter]


def rows_for(function):
    return inputs(_parameters(function), bool(error_bound(function)))


def layout(parts):
    return struct.Struct("<" + "".join({8: "B", 16: "H", 32: "I", 64: "Q"}[part.bits] for part in parts))


def _groups(functions):
    """Functions with the same inputs share a kernel, which saves time in the compiler."""
    groups = defaultdict(list)
    for function in functions:
        groups[_arguments(function), _parameters(function), bool(error_bound(function))].append(function)
    return list(groups.values())


def _statement(function):
    outputs = [(each[:-1], f"r{n}") for n, each in enumerate(function.parameters) if each.endswith("*")]
    arguments = [*(f"a{n}" for n in range(len(_arguments(function)))), *(f"&{name}" for _, name in outputs)]
    call = function.call(arguments) + " != 0" * bool(_TRUTH.fullmatch(function.name))
    steps = [f"{kind} {name};" for kind, name in outputs]
    steps.append(f"{call};" if function.result == "void" else f"put<{function.result}>(out, {call});")
    return " ".join(["  {", *steps, *(f"put(out, {name});" for _, name in outputs), "}"])


def write_program(functions, source):
    """Beside `source` goes the file `inputs`. The program takes that file's name, and one for its results."""
    bodies, runs, data, out_size = [], [], bytearray(), 0
    for number, group in enumerate(_groups(functions)):
        rows, row_in = rows_for(group[0]), layout(argument_parts(group[0]))
        row_out = layout([part for function in group for part in result_parts(function)])
        loads = [f"  const auto a{n} = take<{kind}>(in);" for n, kind in enumerate(_arguments(group[0]))]
        bodies.append("\n".join([f"GROUP(group{number}) {{", *loads, *map(_statement, group), "}"]))
        runs.append(f"  NEXT(group{number}, {len(rows)}, {row_in.size}, {row_out.size})")
        data += b"".join(row_in.pack(*row) for row in rows)
        out_size += len(rows) * row_out.size
    parts = {"GROUPS": "\n".join(bodies), "RUNS": "\n".join(runs), "IN_SIZE": len(data), "OUT_SIZE": out_size}
    includes = "".join(f"#include <{header}>\n" for header in ["cuda_runtime.h", *SMALL_FLOAT_HEADERS])
    source.write_text(includes + re.sub(r"\$(\w+)", lambda name: str(parts[name[1]]), _PROGRAM))
    source.with_name("inputs").write_bytes(data)


def read_results(functions, data):
    """For each function, a row of bits for each row of its inputs."""
    results, start = {}, 0
    for group in _groups(functions):
        row_out = layout([part for function in group for part in result_parts(function)])
        end = start + len(rows_for(group[0])) * row_out.size
        columns = zip(*row_out.iter_unpack(data[start:end]), strict=True)
        for function in group:
            results[function] = list(zip(*(next(columns) for _ in result_parts(function)), strict=True))
        start = end
    return results
