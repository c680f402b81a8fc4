"""Runs hipcc's optimised device code on the CPU, one wavefront at a time, in lock-step.

It finds lane, mask and ordering faults. It does not model rounding, timing or memory order, and it
has not been compared with an AMD GPU. docs/contributing.md describes how it works.
"""

import re
import shutil
import subprocess
from pathlib import Path

from simulator.retarget import retarget

RUNTIME = Path(__file__).with_name("runtime.cpp")
# The control-flow passes that the AMDGPU backend runs before it assigns execution masks.
STRUCTURIZE = "lower-switch,amdgpu-unify-divergent-exit-nodes,fix-irreducible,unify-loop-exits,structurizecfg"
IN_ROCM = ["in-rocm"] if shutil.which("in-rocm") else []


def _run(folder, *command):
    result = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-6000:]


def build_runtime(folder):
    shutil.copy(RUNTIME, folder)
    _run(folder, *IN_ROCM, "clang++-21", "-O2", "-std=c++17", "-D__HIP_PLATFORM_AMD__", "-c", RUNTIME.name)
    return folder / "runtime.o"


def simulate(source, hipcc, arch, flags, runtime, folder):
    """Build `source` in `folder` and run it. Returns the finished process."""
    compile_hip = [hipcc, f"--offload-arch={arch}", "-std=c++17", "-O3", *flags, "-x", "hip", source]
    _run(folder, *compile_hip, "--cuda-device-only", "-S", "-emit-llvm", "-o", "gpu.ll")
    (folder / "empty").write_bytes(b"\0")
    no_gpu_code = ["--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "empty"]
    _run(folder, *compile_hip, *no_gpu_code, "-O0", "-c", "-o", "host.o")
    _run(folder, *IN_ROCM, "opt-21", "-S", f"-passes={STRUCTURIZE}", "gpu.ll", "-o", "structured.ll")
    provided = set(re.findall(r"__sim_\w+", RUNTIME.read_text()))
    (folder / "cpu.ll").write_text(retarget((folder / "structured.ll").read_text(), provided))
    # Only llc: the optimiser must not get a second go at code that was optimised for the GPU.
    _run(folder, *IN_ROCM, "llc-21", "-O1", "-mcpu=x86-64-v3", "-filetype=obj", "cpu.ll", "-o", "cpu.o")
    _run(folder, *IN_ROCM, "clang++-21", "-no-pie", "host.o", "cpu.o", runtime, "-o", "program")
    command = [*IN_ROCM, "timeout", "120", folder / "program"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)
