"""The compilations that may read a file, and what each knows of its macros."""

from collections.abc import Mapping
from enum import IntFlag

from hipport.syntax.preprocessor.conditions import Macros


class Build(IntFlag):
    NONE = 0
    CUDA = 1
    """Any compilation of the NVIDIA build."""
    HOST = 2
    """A host compiler in the ROCm build."""
    HIP_HOST = 4
    HIP_DEVICE = 8
    HIP = HIP_HOST | HIP_DEVICE
    ROCM = HOST | HIP
    ALL = CUDA | ROCM

    def __and__(self, other: int) -> "Build":
        """Flag's own takes five times as long, and is asked about every place in a file."""
        return _BY_VALUE[int.__and__(self, other)]


_BY_VALUE = [Build(value) for value in range(Build.ALL + 1)]
Builds = Mapping[Build, Macros]

GUARD_MACRO = "USE_ROCM"
PLATFORM_MACRO = "__HIP_PLATFORM_AMD__"
_PLATFORM = (GUARD_MACRO, PLATFORM_MACRO)
_COMPILER = ("__HIPCC__", "__HIP__")
_DEVICE_PASS = ("__HIP_DEVICE_COMPILE__", "__AMDGCN__", "__AMDGPU__")
_VARYING = ("__HIP_PLATFORM_HCC__", "__HCC__", "HIP_VERSION", "HIP_VERSION_MAJOR", "ROCM_VERSION")

ROCM_MACROS = frozenset((*_PLATFORM, *_COMPILER, *_DEVICE_PASS, *_VARYING))
NVIDIA: Macros = dict.fromkeys(ROCM_MACROS)
"""The NVIDIA build is any build in which none of the ROCm macros is defined."""


def builds(on_rocm: Macros) -> Builds:
    """The four compilations, given what the rules know of CUDA's macros in a ROCm build."""
    host = {**on_rocm, **dict.fromkeys(_COMPILER + _DEVICE_PASS), **dict.fromkeys(_PLATFORM, 1)}
    hip_host = {**host, **dict.fromkeys(_COMPILER, 1)}
    hip_device = {**hip_host, **dict.fromkeys(_DEVICE_PASS, 1)}
    return {Build.CUDA: NVIDIA, Build.HOST: host, Build.HIP_HOST: hip_host, Build.HIP_DEVICE: hip_device}


def is_shared(seen_by: Build) -> bool:
    """Both nvcc and hipcc may compile this code."""
    return bool(seen_by & Build.CUDA and seen_by & Build.HIP)


def is_rocm_only(seen_by: Build) -> bool:
    return bool(seen_by) and not seen_by & Build.CUDA
