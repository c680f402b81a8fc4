"""Reads the functions, types and macros that CUDA's device headers declare."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

SMALL_FLOAT_HEADERS = ["cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h", "cuda_fp6.h", "cuda_fp4.h"]
_DEVICE_HEADER = re.compile(
    r"(?:crt/\w+|sm_\w+|device_\w*functions|device_launch_parameters|cuda_(?:fp|bf)\d+|vector_\w+"
    r"|(?:texture|surface)\w*_functions)\.h(?:pp)?$"
)
_AS_NVCC = ["__CUDACC__", "__NVCC__", "__NV_NO_HOST_COMPILER_CHECK", "__CUDACC_VER_MAJOR__=13"]
_ATTRIBUTE = re.compile(
    r"(?:__attribute__|__asm__|asm|noexcept|throw|alignas)\s*(\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\))"
)
_NOISE = re.compile(
    r'\b(?:extern|static|inline|__inline__|__inline|constexpr|noexcept|enum|struct|__restrict__|__restrict)\b|""'
)
_TYPE_WORDS = {
    "char",
    "short",
    "int",
    "long",
    "unsigned",
    "signed",
    "float",
    "double",
    "bool",
    "void",
    "const",
}


class Function(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    result: str

    def __str__(self):
        return f"{self.result} {self.name}({', '.join(self.parameters)})"

    def call(self, arguments):
        sign = self.name.removeprefix("operator")
        if self.name == "static_cast":
            return f"static_cast<{self.result}>({arguments[0]})"
        if sign == self.name:
            return f"{self.name}({', '.join(arguments)})"
        if len(arguments) == 1:
            return sign + arguments[0]
        return arguments[0] + sign if sign in ("++", "--") else f" {sign} ".join(arguments)


class Declared(NamedTuple):
    functions: dict[Function, str]
    """Those that device code can call, each with its header."""
    on_host: set[Function]
    templates: set[str]
    types: set[str]
    macros: set[str]


def headers_in(include):
    return ["cuda_runtime.h", *(name for name in SMALL_FLOAT_HEADERS if (include / name).exists())]


def read_declared(include: Path, architecture: int) -> Declared:
    """What nvcc sees in the toolkit's `include` folder when it compiles for that `__CUDA_ARCH__`."""
    defines = [f"-D{define}" for define in (*_AS_NVCC, f"__CUDA_ARCH__={architecture}")]
    command = ["c++", "-E", "-dD", "-w", "-std=c++17", "-x", "c++", f"-I{include}", *defines, "-"]
    includes = "".join(f"#include <{name}>\n" for name in headers_in(include))
    text = subprocess.run(command, input=includes, capture_output=True, text=True, check=True).stdout
    declared = Declared({}, set(), set(), set(), set())
    for header, code in _by_header(text, include).items():
        for directive, name in re.findall(r"(?m)^#(define|undef) (\w+)", code):
            (declared.macros.add if directive == "define" else declared.macros.discard)(name)
        for declaration in _declarations(re.sub(r"(?m)^\s*#.*", "", code)):
            _add(declaration, header, declared)
    return declared


def _by_header(text, include):
    parts = re.split(r'(?m)^# \d+ "(.*)".*\n', text)
    headers = {}
    for path, code in zip(parts[1::2], parts[2::2], strict=True):
        name = path.removeprefix(f"{include}/")
        if _DEVICE_HEADER.match(name):
            headers[name] = headers.get(name, "") + code
    return headers


def _declarations(code):
    """Each one at file scope, with `{}` for its body."""
    code = re.sub(r'"(?:[^"\\\n]|\\.)*"', '""', code)
    depth, start = 0, 0
    for mark in re.finditer(r"[{};]", code):
        head = code[start : mark.start()] if depth == 0 else ""
        if mark[0] == "{" and not re.fullmatch(r'\s*(?:extern ""|namespace std)\s*', head):
            depth += 1
            head += "{}" * (depth == 1)
        elif mark[0] == "}" and depth:
            depth -= 1
        start = mark.end()
        if head.strip():
            yield " ".join(head.split())


def _add(declaration, header, declared):
    attributes = " ".join(_ATTRIBUTE.findall(declaration))
    bare = _ATTRIBUTE.sub(" ", declaration).replace("sizeof(", "(").strip()
    call = re.fullmatch(r"([^()]*?)\b(\w+|operator\s*[^\s\w(]+)\s*\((.*)\)[\s\w]*(?:\{\})?", bare)
    # A name that stands alone follows the body of a typedef's struct.
    if named := re.fullmatch(r"(?:typedef [^(]*?)?(\w+)|(?:typedef )?(?:struct|enum)\s+(\w+)\s*\{\}", bare):
        declared.types.add(named[1] or named[2])
    elif not call or not re.search(r"\bdevice\b", attributes) or re.search("::|operator", call[1]):
        return
    elif bare.startswith("template"):
        declared.templates.add(call[2])
    else:
        parameters = [
            _type(each, named=True) for each in call[3].split(",") if each.strip() not in ("", "void")
        ]
        function = Function(call[2].replace(" ", ""), tuple(parameters), _type(call[1], named=False))
        declared.functions.setdefault(function, header)
        if re.search(r"\bhost\b", attributes):
            declared.on_host.add(function)


def _type(text, named):
    """In one spelling, and with no `const` that makes no difference to the caller."""
    words = re.findall(r"[\w:]+|\.\.\.|[*&]", _NOISE.sub(" ", text.partition("=")[0]))
    has_name = len([word for word in words if word != "const"]) > 1 and words[-1].isidentifier()
    if named and has_name and words[-1] not in _TYPE_WORDS:
        words.pop()
    if words[-1:] == ["const"]:
        words.pop()
    if "*" not in words and "const" in words:
        words = [word for word in words if word not in ("const", "&")]
    spelled = re.sub(r"(?<=long) int|(?<=short) int|(?<=unsigned) int|\bsigned (?!char)", "", " ".join(words))
    return re.sub(r" (?=[*&])", "", spelled)
