"""The compiler flags of the ROCm build."""

from collections.abc import Collection, Sequence

from hipport.rules.kinds import Layer
from hipport.rules.ruleset import RuleSet


def host_flags(folder: str) -> list[str]:
    return ["-DUSE_ROCM", "-D__HIP_PLATFORM_AMD__", f"-I{folder}"]


def hip_flags(folder: str, header: str, dialect: Sequence[str]) -> list[str]:
    # nvcc includes its runtime header in every file.
    return ["-DUSE_ROCM", f"-I{folder}", "-include", header, *dialect]


def fix_flags(rules: RuleSet, disabled: Collection[str], *, host: bool = False) -> list[str]:
    """Those of the fixes that are on. With `host`, for a file that hipcc compiles as C or C++."""
    fixes = (fix for fix in rules.fixes if fix.id not in disabled and not (host and fix.layer is Layer.HIP))
    return [flag for fix in fixes for flag in fix.flags]


def dialect_flags(strict_aliasing: bool, fp_contract: str, of_fixes: Sequence[str] = ()) -> list[str]:
    """Those that make clang read C++ as nvcc does."""
    return [
        # clang exploits type puns that nvcc forgives.
        *([] if strict_aliasing else ["-fno-strict-aliasing"]),
        *([f"-ffp-contract={fp_contract}"] if fp_contract != "default" else []),
        *of_fixes,
        # nvcc only warns of narrowing in braces, and does not mind an ignored status code.
        "-Wno-c++11-narrowing",
        "-Wno-unused-result",
        "-Wno-unused-value",
        # nvcc says nothing of a loop that it cannot unroll.
        "-Wno-pass-failed",
        # clang 22 warns of the `__device__` that earlier versions need on a deduction guide.
        "-Wno-deprecated-attributes",
        # These are errors for clang alone.
        "-Wno-invalid-constexpr",
        "-Wno-register",
        "-Wno-reserved-user-defined-literal",
    ]
