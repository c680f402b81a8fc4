"""How far a result may be from the recorded one, and the inputs for which CUDA promises nothing."""

import math
import re
from typing import NamedTuple

from sweep_inputs import INTEGERS


class Bound(NamedTuple):
    ulps: int
    for_float: float = 0
    """An absolute error that is allowed instead."""
    for_double: float = 0


# Each is the bound in the CUDA Programming Guide's tables, for float or double, whichever is larger.
_BOUNDS = {
    r"r?cbrtf?|(?:sin|cos|sincos)(?:pi)?f?|a(?:sin|cos|tan)f?|(?:cos|tan)hf?|erff?|exp(?:2|10|m1)?f?"
    r"|log(?:2|10|1p)?f?|rsqrtf?|r(?:hypot|norm[34]d)f?": Bound(2),
    r"atan2f?|sinhf?|a(?:sin|tan)hf?|(?:hypot|norm[34]d)f?": Bound(3),
    r"tanf?|acoshf?|powf?|erfcxf?": Bound(4),
    r"erfcf?|erfinvf?|normcdff?": Bound(5),
    r"erfcinvf?|cyl_bessel_i[01]f?|lgammaf?": Bound(6),
    r"normcdfinvf?": Bound(8),
    r"tgammaf?": Bound(10),
    r"[jy][01n]f?": Bound(9, 2.2e-6, 5e-12),
    r"__fdividef": Bound(2),
    r"__(?:sin|cos|sincos)f": Bound(0, 2**-21.19),
    r"__log(?:2|10)?f": Bound(3, 2**-21.41),
    # The error of these grows with the argument, or follows from that of others.
    r"__(?:exp|exp10|pow)f": Bound(128),
    r"__tanf": Bound(0, 2**-19),
    r"__tanhf": Bound(2**13),
    r"h2?(?:sin|cos|exp|exp2|exp10|log|log2|log10|rcp|rsqrt|sqrt|tanh|tanh_approx)": Bound(1),
}
_DOMAINS = {
    r"__(?:sin|cos|sincos)f": lambda x: not abs(x) > math.pi,
    r"__tanf": lambda x: not abs(x) > 1,
    r"__fdividef": lambda _, y: not 2**126 < abs(y) < math.inf,
    r"lgammaf?": lambda x: not -10.001 < x < -2.264,
    r"remquof?": lambda x, y: math.isfinite(x) and abs(y) > 0,
    # Here CUDA's own results are wrong: jn(2, 0) is NaN, and yn(2, -0.0) is positive.
    r"[jy]nf?": lambda n, x: n < 2 or not abs(x) < 2**-126,
}


def _for_name(table, name):
    return next((entry for names, entry in table.items() if re.fullmatch(names, name)), None)


def error_bound(function):
    """None for a function that is exact."""
    return _for_name(_BOUNDS, function.name)


def is_close(bound, part, got, recorded):
    """The two may err in opposite directions, so they may be twice the bound apart."""
    a, b = part.value(got), part.value(recorded)
    if math.isnan(a) or math.isnan(b):
        return math.isnan(a) and math.isnan(b)
    signed = [part.size(bits) * (-1 if bits >> part.bits - 1 else 1) for bits in (got, recorded)]
    absolute = bound.for_double if part.bits == 64 else bound.for_float
    return abs(signed[0] - signed[1]) <= 2 * bound.ulps or abs(a - b) <= 2 * absolute


def domain(function):
    """A test of the arguments at which results are compared, or None for all. docs/values.md has the list."""
    is_cast = function.name == "static_cast" and function.parameters[0] in ("__half", "__nv_bfloat16")
    if function.result in INTEGERS and (is_cast or re.fullmatch(r"ll?(?:rint|round)f?", function.name)):
        count = 2 ** INTEGERS[function.result]
        least = 0 if "unsigned" in function.result else -count / 2
        return lambda x: least <= x < least + count
    return _for_name(_DOMAINS, function.name)


def promised_part(function, rows):
    """remquo gives at least three bits of the quotient."""
    return [(rest, quotient % 8) for rest, quotient in rows] if function.name.startswith("remquo") else rows
