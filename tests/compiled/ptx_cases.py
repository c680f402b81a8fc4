"""The PTX instructions that the sweep tries. They are listed from the ISA, not from the rules.

A pattern is an instruction, a colon, and the types of its operands, the result first. `<a|b>` is a choice,
and `<T=a|b>` one that the types can name. `ptx_sweep.py write` asks ptxas which combinations are PTX.
"""

import re
from itertools import product
from typing import NamedTuple

INT, SIGNED, BITS = "u16|s16|u32|s32|u64|s64", "s16|s32|s64", "b16|b32|b64"
WORD, LONG, EVERY_INT = "u32|s32", "u32|s32|u64|s64", f"u8|s8|{INT}"
HALVES, REAL = "f16|f16x2|bf16|bf16x2", "f16|bf16|f32|f64"
ROUND, WHOLE, FTZ, SAT = "<.rn|.rz|.rm|.rp>", "<.rni|.rzi|.rmi|.rpi>", "<|.ftz>", "<|.sat>"
ORDERS = "eq|ne|lt|le|gt|ge"
RELATIONS = f"{ORDERS}|equ|neu|ltu|leu|gtu|geu|num|nan"
VIDEO, THREE = "vadd|vsub|vabsdiff|vmin|vmax", f".<{WORD}>.<{WORD}>.<{WORD}>"
ALIKE = "<.u32.u32.u32|.s32.s32.s32|.u32.s32.s32|.s32.u32.s32>"
# A predicate comes from the last operand, and `p` and `q` go to the result.
_TEST = "{.reg .pred p, q, c; setp.gt.s32 c, %3, 0; setp.eq.s32 q, 0, 1;"
_TESTED = "; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2;}"

PATTERNS = f"""
<add|sub|min|max|div|rem|mul.lo|mul.hi>.<T={INT}> %0, %1, %2 : T T T
<add|sub>.sat.s32 %0, %1, %2 : s32 s32 s32
<add|min|max|min.relu|max.relu>.<T=u16x2|s16x2> %0, %1, %2 : T T T
<min|max>.relu.s32 %0, %1, %2 : s32 s32 s32
mul.wide.<T=u16|s16> %0, %1, %2 : u32 T T
mul.wide.<T={WORD}> %0, %1, %2 : u64 T T
mad.wide.<T=u16|s16> %0, %1, %2, %3 : u32 T T u32
mad.wide.<T={WORD}> %0, %1, %2, %3 : u64 T T u64
<mad.lo|mad.hi|sad>.<T={INT}> %0, %1, %2, %3 : T T T T
<mad|mad24>.hi.sat.s32 %0, %1, %2, %3 : s32 s32 s32 s32
mul24.<lo|hi>.<T={WORD}> %0, %1, %2 : T T T
mad24.<lo|hi>.<T={WORD}> %0, %1, %2, %3 : T T T T
<abs|neg>.<T={SIGNED}> %0, %1 : T T
<popc|clz>.<T=b32|b64> %0, %1 : u32 T
bfind<|.shiftamt>.<T={LONG}> %0, %1 : u32 T
fns.b32 %0, %1, %2, %3 : u32 u32 lane step
<brev|not|cnot|mov>.<T={BITS}> %0, %1 : T T
bfe.<T={LONG}> %0, %1, %2, %3 : T T byte byte
bfi.<T=b32|b64> %0, %1, %2, %3, %4 : T T T byte byte
<szext|bmsk>.<clamp|wrap>.<T={WORD}|b32> %0, %1, %2 : T T u32
bmsk.<clamp|wrap>.b32 %0, %1, %2 : u32 byte byte
<dp4a|dp2a.lo|dp2a.hi>.<{WORD}>.<{WORD}> %0, %1, %2, %3 : u32 u32 u32 u32
<and|or|xor>.<T={BITS}> %0, %1, %2 : T T T
lop3.b32 %0, %1, %2, %3, <0xea|0x1b|(0xf0 & 0xcc) ^ ~0xaa & 255> : u32 u32 u32 u32
{_TEST} lop3.<or|and>.b32 %0|p, %1, %2, %3, 0x80, c; @p not.b32 %0, %0;}} : u32 u32 u32 u32
shf.<l|r>.<clamp|wrap>.b32 %0, %1, %2, %3 : u32 u32 u32 u32
<shl|shr>.<T={BITS}|{INT}> %0, %1, %2 : T T u32
prmt.b32<|.f4e|.b4e|.rc8|.ecl|.ecr|.rc16> %0, %1, %2, %3 : u32 u32 u32 u32
{{.reg .b16 h<<4>>; mov.b64 {{h0, h1, h2, h3}}, %1; mov.b64 %0, {{h2, h0, h3, h1}};}} : u64 u64
{{.reg .b8 b<<4>>; mov.b32 {{b0, b1, b2, b3}}, %1; mov.b32 %0, {{b2, b0, b3, b1}};}} : u32 u32
{{.reg .b8 l, h; mov.b16 {{l, h}}, %1; mov.b16 %0, {{h, l}};}} : u16 u16
{{.reg .b16 h; mov.b32 {{_, h}}, %1; mov.b32 %0, {{h, h}};}} : u32 u32
<add|mul.lo>.<T=u32|s64> %0, %1, <-7|0x7fffffff|-0x80000000|017|0b101|5U|(3 + 4) * -5 / 2> : T T
<add|mul>.rn.<T=f32|f64> %0, %1, <0f3F8CCCCD|0fFF800000|0dBFF199999999999A|1.1|-2.5e-3> : T T
mov.<T=b32|f32|b64|f64> %0, <0f3F8CCCCD|0d3FF199999999999A|1.1> : T T

{{.reg .<T={LONG}> t; <add|sub>.cc.T t, %1, %2; <addc|subc>.T %0, %3, %1;}} : T T T T
{{.reg .<T={LONG}> t; <add|sub>.cc.T t, %1, %2; <addc|subc>.cc.T t, %3, %1; addc.T %0, t, t;}} : T T T T
{{.reg .<T={LONG}> t; mad.<lo|hi>.cc.T t, %1, %2, %3; madc.<lo|hi>.T %0, t, %2, %1;}} : T T T T
{{.reg .<T={LONG}> t; add.cc.T t, %1, %2; madc.<lo|hi>.cc.T t, %1, %2, %3; addc.T %0, t, t;}} : T T T T

{_TEST} setp.<{ORDERS}|lo|ls|hi|hs>.<T=b32|u16|s16|{LONG}> p, %1, %2{_TESTED} : u32 T T u32
{_TEST} setp.<{RELATIONS}>{FTZ}.<T={REAL}> p, %1, %2{_TESTED} : u32 T T u32
{_TEST} setp.<lt|neu>{FTZ}.<T=s32|f32|f64|f16x2|bf16x2> p|q, %1, %2{_TESTED} : u32 T T u32
{_TEST} setp.le.<and|or|xor>.<T=s32|f32|f16|f16x2> <p|p\\|q>, %1, %2, <c|!c>{_TESTED} : u32 T T u32
{_TEST} setp.lt.s32 q, %1, %2; <and|or|xor>.pred p, q, c; <not|mov>.pred q, c{_TESTED} : u32 u32 u32 u32
set.<ge|ltu>{FTZ}.<D=u16|s16|{WORD}|f32|{HALVES}>.<T=u16|s32|u64|f32|f64|{HALVES}> %0, %1, %2 : D T T
{_TEST} set.gt.<and|or|xor>.<D=u32|f32|f16x2>.<T=s32|f32|f16x2> %0, %1, %2, !c;}} : D T T u32
{_TEST} selp.<T=b16|s32|u64|f32|f64> %0, %1, %2, c;}} : T T T u32
slct{FTZ}.<T=b16|u32|s64|f32|f64>.<C=s32|f32> %0, %1, %2, %3 : T T T C
{_TEST} testp.<finite|infinite|number|notanumber|normal|subnormal>.<T=f32|f64> p, %1{_TESTED} : u32 T u32 u32

copysign.<T=f32|f64> %0, %1, %2 : T T T
<add|sub|mul|div><|.rn|.rz|.rm|.rp>{FTZ}{SAT}.<T=f32|f64|{HALVES}> %0, %1, %2 : T T T
<fma|mad>{ROUND}{FTZ}<|.sat|.relu>.<T=f32|f64|{HALVES}> %0, %1, %2, %3 : T T T T
<abs|neg>{FTZ}.<T=f32|f64|{HALVES}> %0, %1 : T T
<min|max>{FTZ}<|.NaN><|.xorsign.abs>.<T=f32|f64|{HALVES}> %0, %1, %2 : T T T
<rcp|sqrt>{ROUND}{FTZ}.<T=f32|f64> %0, %1 : T T
<rcp|sqrt|rsqrt|sin|cos|lg2|ex2|tanh>.approx{FTZ}.<T=f32|f64|{HALVES}> %0, %1 : T T
div.<approx|full>{FTZ}.f32 %0, %1, %2 : f32 f32 f32
<add.sat.ftz.rz|mul.ftz.rp|max.NaN.ftz>.f32 %0, %1, %2 : f32 f32 f32

cvt{SAT}.<D={EVERY_INT}>.<T={EVERY_INT}> %0, %1 : D T
cvt{WHOLE}.<D={EVERY_INT}>.<T={REAL}> %0, %1 : D T
cvt<.rmi|.rpi><.ftz|.sat|.ftz.sat>.<D=u8|s32|u64>.<T={REAL}> %0, %1 : D T
cvt{ROUND}.<D={REAL}>.<T={EVERY_INT}> %0, %1 : D T
cvt.rn<.ftz|.sat>.<D={REAL}>.s32 %0, %1 : D s32
cvt<|.rn|.rz|.rm|.rp|.rni|.rzi|.rmi|.rpi>{FTZ}{SAT}.<D={REAL}>.<T={REAL}> %0, %1 : D T
cvt<.rn|.rz><.relu|.satfinite|.relu.satfinite>.<D=f16|bf16>.f32 %0, %1 : D f32
cvt<.rn|.rz><|.relu><|.satfinite>.<D=f16x2|bf16x2>.f32 %0, %1, %2 : D f32 f32
cvt<.rna|.rn|.rz><|.relu><|.satfinite>.tf32.f32 %0, %1 : f32 f32
cvt.rn.satfinite<|.relu>.<e4m3x2|e5m2x2>.f32 %0, %1, %2 : u16 f32 f32
cvt.rn.satfinite<|.relu>.<e4m3x2|e5m2x2>.f16x2 %0, %1 : u16 f16x2
cvt.rn<|.relu>.f16x2.<e4m3x2|e5m2x2> %0, %1 : f16x2 u16
cvt.pack.sat.<u16|s16>.s32 %0, %1, %2 : u32 s32 s32
cvt.pack.sat.<u8|s8|u4|s4|u2|s2>.s32.b32 %0, %1, %2, %3 : u32 s32 s32 u32

<{VIDEO}>{THREE}{SAT} %0, %1, %2 : u32 u32 u32
<vadd|vmax>{ALIKE} %0, <%1.b0, %2.h1|%1.h0, %2.b3|%1.b2, %2|%1, %2.b1> : u32 u32 u32
<{VIDEO}>{ALIKE}{SAT}<.add|.min|.max> %0, %1, %2, %3 : u32 u32 u32 u32
<vadd|vsub>{ALIKE}{SAT} %0<.b0|.b2|.h0|.h1>, %1, %2, %3 : u32 u32 u32 u32
vabsdiff.u32.u32.s32.sat<.min|.max> %0, %1, %2, %3 : u32 u32 u32 u32
<vabsdiff|vmin>.<u32.u32.u32|s32.s32.s32>{SAT} %0.b3, %1, %2, %3 : u32 u32 u32 u32
<vshl|vshr>.<{WORD}>.<{WORD}>.u32{SAT}<.clamp|.wrap> %0, <%1, %2|%1.h1, %2.b0> : u32 u32 u32
<vshl|vshr>.<u32.u32|s32.s32>.u32{SAT}<.clamp|.wrap><.add|.min> %0, %1, %2, %3 : u32 u32 u32 u32
<vshl|vshr>.<u32.u32|s32.s32>.u32{SAT}.wrap %0.b1, %1, %2, %3 : u32 u32 u32 u32
vmad{ALIKE}<|.po>{SAT}<|.shr7|.shr15> %0, %1, %2, %3 : u32 u32 u32 u32
vmad{ALIKE}{SAT}<|.shr7> %0, <-%1, %2, %3|-%1, -%2, %3|%1, %2, -%3|%1.b1, %2.h1, %3> : u32 u32 u32 u32
vset.<{WORD}>.<{WORD}>.<{ORDERS}> %0, %1, %2 : u32 u32 u32
vset.<u32.u32|s32.s32|u32.s32>.lt<.add|.min|.max> %0, %1.b1, %2.h0, %3 : u32 u32 u32 u32
vset.s32.u32.ge %0<.b1|.h1>, %1, %2, %3 : u32 u32 u32 u32
<{VIDEO}|vavrg><2|4>{ALIKE}<|.sat|.add> %0, %1, %2, %3 : u32 u32 u32 u32
<vadd2|vmin2>{ALIKE}<|.sat|.add> <%0.h0, %1.h21, %2|%0.h1, %1, %2.h03>, %3 : u32 u32 u32 u32
<vsub4|vmax4>{ALIKE}<|.sat|.add> <%0.b20, %1.b0527, %2|%0.b321, %1, %2.b1146>, %3 : u32 u32 u32 u32
<vset2|vset4>.<u32.u32|s32.s32|u32.s32>.<{ORDERS}><|.add> %0, %1, %2, %3 : u32 u32 u32 u32
<vset2.s32.s32.lt|vset2.u32.u32.ge.add> %0.h1, %1.h02, %2.h13, %3 : u32 u32 u32 u32
<vset4.s32.s32.lt|vset4.u32.u32.ge.add> %0.b30, %1.b7012, %2.b3355, %3 : u32 u32 u32 u32
"""
# ptxas accepts these, but the ISA does not have them. They are reported.
_UNDOCUMENTED = re.compile(r"fma\.r[zmp]\S*bf16|f16x2 p,")
_CHOICE = re.compile(r"(?<!<)<(?:([A-Z])=)?([^<>]+)>(?!>)")


class Case(NamedTuple):
    ptx: str
    types: tuple[str, ...]
    """The result's, and then those of the inputs."""


def candidates():
    for pattern in filter(None, PATTERNS.splitlines()):
        choices = [(name, re.split(r"(?<!\\)\|", options)) for name, options in _CHOICE.findall(pattern)]
        for picks in product(*(options for _, options in choices)):
            case = _case(pattern, picks, {name: pick for (name, _), pick in zip(choices, picks, strict=True)})
            if not _UNDOCUMENTED.search(case.ptx):
                yield case


def _case(pattern, picks, named):
    remaining = iter(picks)
    text = _CHOICE.sub(lambda _: next(remaining), pattern)
    text = re.sub(r"\b[TDC]\b", lambda name: named[name[0]], text)
    ptx, types = text.replace("\\", "").replace("<<", "<").replace(">>", ">").split(" : ")
    return Case(ptx if ptx.endswith("}") else f"{ptx};", tuple(types.split()))
