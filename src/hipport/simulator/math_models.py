"""The models of ROCm's math libraries, whose sources are in libraries/."""

import re
from pathlib import Path

from hipport.simulator.build import HOST_PASS
from hipport.simulator.driver import Toolchain
from hipport.toolchain.compiler_runs import Job

MODEL_SOURCES = Path(__file__).with_name("libraries")
MODELS = ("blaslt", "blas", "fft", "rand", "solver", "sparse")
_FUNCTION = re.compile(rf"hip((?i:{'|'.join(MODELS)}))[A-Z]\w*")


def model_of(function: str) -> str | None:
    found = _FUNCTION.fullmatch(function)
    return found[1].lower() if found else None


def model_job(toolchain: Toolchain, model: str) -> Job:
    sources = sorted(each for each in MODEL_SOURCES.glob("*.cpp") if each.stem.partition("_")[0] == model)
    files = {each.name: each.read_bytes() for each in [*sources, *sorted(MODEL_SOURCES.glob("*.h"))]}
    whole = "".join(f'#include "{each.name}"\n' for each in sources)
    # The others have few loops of their own, so optimising them would cost more time than it saves.
    level = "-O1" if model in ("rand", "sparse") else "-O0"
    own = ["-std=c++17", level, "-march=x86-64-v3", "-fvisibility=hidden", "-w", "-D__HIP_PLATFORM_AMD__"]
    arguments = (*HOST_PASS, *toolchain.flags(own), "--cuda-host-only", "-c", "-x", "hip", "model.cc")
    return Job(toolchain.builder().hipcc, arguments, inputs=files | {"model.cc": whole.encode()})
