"""Conversions to an integer. Out of range, C++ leaves them open, and a GPU and a CPU differ."""

import re
from collections.abc import Callable, Iterator

DECLARATION = "declare i64 @__sim_to_integer(double, i32, i32, i32)"
_OPERANDS = re.compile(r"(<(\d+) x )?(half|bfloat|float|double)>? (.+) to (?:<\d+ x )?i(8|16|32|64)>?")
# The GPU converts a bfloat as the float of the same value.
_WIDTH = {"half": 16, "bfloat": 32, "float": 32, "double": 64}


def as_on_the_gpu(result: str, opcode: str, operands: str, temporary: Callable[[], str]) -> list[str] | None:
    """For `fptosi` or `fptoui`. `result` is as in "%5 = "."""
    match = _OPERANDS.fullmatch(operands)
    if not match:
        return None
    is_vector, count, source, value, bits = match.groups()

    def scalar(real: str, integer: str) -> Iterator[str]:
        wide, converted = temporary(), temporary()
        how = f"i32 {_WIDTH[source]}, i32 {bits}, i32 {int(opcode == 'fptosi')}"
        yield f"  {wide} = {'bitcast' if source == 'double' else 'fpext'} {source} {real} to double"
        yield f"  {converted} = call i64 @__sim_to_integer(double {wide}, {how})"
        yield f"  {integer}{'bitcast' if bits == '64' else 'trunc'} i64 {converted} to i{bits}"

    if not is_vector:
        return list(scalar(value, result))
    lines, kind, vector = [], f"<{count} x i{bits}>", "poison"
    for index in range(int(count)):
        real, integer, longer = temporary(), temporary(), temporary()
        lines += [
            f"  {real} = extractelement <{count} x {source}> {value}, i32 {index}",
            *scalar(real, f"{integer} = "),
            f"  {longer} = insertelement {kind} {vector}, i{bits} {integer}, i32 {index}",
        ]
        vector = longer
    return [*lines, f"  {result}bitcast {kind} {vector} to {kind}"]
