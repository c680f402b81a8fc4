"""Records what CUDA's by-value functions return on an NVIDIA GPU, and compares a port's results with that.

sweep.py write INCLUDE FOLDER    writes sweep.cu and its inputs, from the headers of the toolkit
sweep.py record INCLUDE FOLDER   stores FOLDER/results, which that program wrote on the GPU
sweep.py explain INCLUDE FOLDER  prints the inputs at which FOLDER/ported differs from FOLDER/results
"""

import base64
import hashlib
import re
import sys
from pathlib import Path
from typing import NamedTuple

from device_headers import Function, read_declared
from sweep_inputs import Real
from sweep_limits import domain, error_bound, is_close, promised_part
from sweep_program import (
    argument_parts,
    by_value,
    casts,
    layout,
    read_results,
    result_parts,
    rows_for,
    write_program,
)

RECORDING = Path(__file__).parents[2] / "fixtures" / "values" / "recording.tsv"
ARCHITECTURE = 900
_HEADING = "# What an NVIDIA GPU returned. tests/compiled/sweep.py writes this file; see docs/values.md."
_ADDED_TO_HOST_MATH = re.compile(r"rsqrt|rcbrt|(?:sin|cos|sincos)pi|erfc?inv|erfcx|normcdf")


class Recorded(NamedTuple):
    callers: str
    """`device`; `host` for host code in a .cu file too; `any` for a host compiler's files too."""
    results: str
    """A digest for an exact function, and the results in base 64 for an approximate one."""


def read_recording():
    lines = (line.split("\t") for line in RECORDING.read_text().splitlines()[1:])
    return {
        Function(name, tuple(parameters.split(", ")), result): Recorded(callers, results)
        for name, parameters, result, callers, results in lines
    }


def agrees(function, rows, recorded):
    if not error_bound(function):
        return _digest(function, rows) == recorded.results
    return not differences(function, rows, recorded_rows(function, recorded))


def recorded_rows(function, recorded):
    return list(layout(result_parts(function)).iter_unpack(base64.b64decode(recorded.results)))


def differences(function, rows, expected):
    """The arguments, the result and the expected result, wherever these two disagree."""
    bound, parts = error_bound(function), result_parts(function)
    compared = [
        _compared(function, each)
        for each in (rows_for(function), _plain(function, rows), _plain(function, expected))
    ]
    return [
        (_values(argument_parts(function), arguments), _values(parts, got), _values(parts, wanted))
        for arguments, got, wanted in zip(*compared, strict=True)
        if got != wanted
        and not (bound and all(is_close(bound, *each) for each in zip(parts, got, wanted, strict=True)))
    ]


def _values(parts, row):
    return [
        part.value(bits) if isinstance(part, Real) else bits for part, bits in zip(parts, row, strict=True)
    ]


def _plain(function, rows):
    """With one pattern of bits for every NaN."""
    columns = zip(result_parts(function), zip(*promised_part(function, rows), strict=True), strict=True)
    return list(
        zip(
            *(part.with_one_nan(bits) if isinstance(part, Real) else bits for part, bits in columns),
            strict=True,
        )
    )


def _compared(function, rows):
    if not (holds := domain(function)):
        return rows
    parts = argument_parts(function)
    return [row for given, row in zip(rows_for(function), rows, strict=True) if holds(*_values(parts, given))]


def _digest(function, rows):
    return hashlib.sha256(repr(_compared(function, _plain(function, rows))).encode()).hexdigest()[:12]


def _callers(function, declared):
    header = declared.functions.get(function, "cuda_fp16.h")
    if function in declared.functions and function not in declared.on_host:
        return "device"
    if header.startswith("crt/math_functions"):  # The host's C library answers for the rest.
        return "host" if _ADDED_TO_HOST_MATH.match(function.name) else "device"
    return "any" if header.startswith("cuda_") else "host"


def _line(function, rows, declared):
    packed = b"".join(layout(result_parts(function)).pack(*row) for row in rows)
    results = base64.b64encode(packed).decode() if error_bound(function) else _digest(function, rows)
    signature = function.name, ", ".join(function.parameters), function.result
    return "\t".join([*signature, _callers(function, declared), results])


def main(step, include, folder):
    declared = read_declared(include, ARCHITECTURE)
    functions = sorted(by_value(declared) + casts())
    if step == "write":
        folder.mkdir(parents=True, exist_ok=True)
        write_program(functions, folder / "sweep.cu")
        return
    results = read_results(functions, (folder / "results").read_bytes())
    if step == "record":
        lines = (_line(function, results[function], declared) for function in functions)
        RECORDING.write_text("\n".join([_HEADING, *lines, ""]))
        return
    for function, rows in read_results(functions, (folder / "ported").read_bytes()).items():
        for arguments, got, wanted in differences(function, rows, results[function])[:3]:
            print(f"{function} of {arguments} is {got}, not {wanted}")


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("write", "record", "explain"):
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
