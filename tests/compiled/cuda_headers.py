"""What the CUDA toolkits that scripts/install-cuda-headers unpacks declare, as they spell it."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

from compilers import missing, require

VERSIONS = ["11", "12", "13"]
_ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)|\[\[.*?\]\]")


def include_folder(version):
    folder = Path(os.environ.get("CUDA_HEADERS", Path.home() / ".cache/cuda-headers"), version, "include")
    if not folder.is_dir():
        missing(f"{folder}, of scripts/install-cuda-headers,")
    return folder


def including(headers):
    return "".join(f"#include <{header}>\n" for header in headers)


@cache
def _preprocessed(version, headers, language):
    command = [require("g++"), "-E", "-dD", "-P", "-w", f"-I{include_folder(version)}", "-x", language, "-"]
    return subprocess.run(
        command, input=including(headers), capture_output=True, text=True, check=True
    ).stdout


def _code(preprocessed):
    return _ATTRIBUTE.sub("", re.sub(r'(?m)^#.*|"[^"\n]*"', "", preprocessed))


def functions_in(preprocessed):
    """Each function's result type and parameters, under every name by which it can be called."""
    prototypes = re.findall(
        r"\b((?:const )?\w+[\s*]+)((?:cu|hip)\w+)\s*\(([^()]*)\)\s*;", _code(preprocessed)
    )
    found = {
        name: (
            result,
            [" ".join(each.split()) for each in parameters.split(",") if each.strip() not in ("", "void")],
        )
        for result, name, parameters in prototypes
        if result.strip() != "return"
    }
    renamed = re.findall(r"(?m)^#define (\w+) (\w+)$", preprocessed)
    return found | {name: found[target] for name, target in renamed if target in found}


def functions(version, headers, language="c++"):
    return functions_in(_preprocessed(version, tuple(headers), language))


def enums(version, headers):
    """Each enum's enumerators, under its tag and its typedefs."""
    code = _code(_preprocessed(version, tuple(headers), "c++"))
    found = {}
    for tag, body, name in re.findall(r"\benum\s*(\w*)\s*\{([^{}]*)\}\s*(\w*)", code):
        found |= dict.fromkeys(filter(None, (tag, name)), re.findall(r"(?:^|,)\s*(\w+)", body))
    typedefs = re.findall(r"\btypedef\s+(?:enum\s+)?(\w+)\s+(\w+)\s*;", code)
    return found | {name: found[target] for target, name in typedefs if target in found}
