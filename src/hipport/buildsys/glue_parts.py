"""Decides which parts of the glue a project gets."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from hipport.buildsys.cmake_usage import Usage
from hipport.buildsys.glue.tables import Tables

CORE = ("record", "flags", "expressions", "toolkit", "sources", "targets", "suffix", "language")
"""The files that the general CMake glue always has."""
OPTIONAL = {
    "find_cuda": r"find_(package|dependency)\((CUDA|Torch|OpenCV|PCL|\$\S*)[ )]|FindCUDA\b|(?m:^cuda_)",
    "checks": r"check_(?!language)\w+\((CUDA|\$)|check_cuda_",
    "probes": r"try_run\(|source_runs\(|(execute_process|exec_program)\(.*(?i:nvcc|CUDA_COMPILER)",
    "torch": r"(?i:torch)",
    "watch": r"ENABLED_LANGUAGES|add_custom_(command|target)\(.*(?i:nvcc|CUDA_COMPILER)",
}
"""Its other files, each with what calls for it."""
_RUNS_NVCC = (
    r"(?<![\w-])nvcc\b|nvidia-smi|__nvcc_device_query|NVCC_EXECUTABLE|cuda_compile_|cuda_wrap_srcs"
    r"|(?m:^(?!(else)?if\().*\$\{CMAKE_CUDA_COMPILER\})"
)
# What only the general glue serves.
_BEYOND_TAILORED = (
    _RUNS_NVCC,
    *(OPTIONAL[each] for each in ("checks", "probes", "torch", "watch")),
    # The toolkit's folders and files.
    r"\b(CUDA|CUDAToolkit)_(TOOLKIT_)?(ROOT_DIR|TARGET_DIR|BIN_DIR|LIBRARY_DIR|LIBRARY_ROOT|HOME|PATH|CUDART)\b",
    r"COMPILER_TOOLKIT_ROOT|CUDA_IMPLICIT_LINK|/(usr|opt)/\S*(?i:cuda)|EXISTS \S*CUDA",
    r"(?m:^(find_(library|path|file|program)|get_filename_component)\(.*CUDA(_|Toolkit))",
    r"get_(target_)?property\(.*CUDA::",
    r"try_compile\(|FindCUDA\b|FindCUDAToolkit|find_cuda_helper_libs|cuda_find_library_local_first",
    r"CUDA_(PTX|CUBIN|FATBIN)_COMPILATION|CUDA_ARCHITECTURES_(ALL|NATIVE)|OpenMP_CUDA_FOUND",
    r"\bLANGUAGE (?!CUDA\b|HIP\b)|CUDA_SOURCE_PROPERTY_FORMAT",
    # Sources that a target hands to those that link it.
    r"target_sources\(.*\b(INTERFACE|PUBLIC) (?!FILE_SET)(.*\.(cu|cc|cpp|cxx)\b|(?!.*\.(h|hpp|cuh)\b))",
    r"INTERFACE_SOURCES|target_sources\(\S+ \$",
    # Packages whose names say that their files ask for CUDA.
    r"find_package\((?!(?i:CUDA|CUDAToolkit|CUB|libcudacxx|CURL|Curses)[ )])(?i:cu|nv|\w*(cuda|gpu))",
    # Names that are put together, and a description that a list would split.
    r"CUDA(::|_|Toolkit_)\w*\$|find_package\(\$|(?m:^project\(.*(;[^ ]|DESCRIPTION \$))",
    r"(?m:^(?!add_test|add_custom|execute_process).*[(:; ]--?([a-z]+[-_])*\$\{)|PREPEND --?[ )]",
    # Flags and libraries in other generator expressions than plain conditions.
    r"\$<(IF|JOIN|SEMICOLON|TARGET_\w*FILE\w*|LINK_LIBRARY)\b.*(CUDA::|[:,]-[A-Za-z-])",
    r"(?m:^(set|list|\w+_compile_options)\(.*\$<(IF|JOIN):.*\$\{)",
    r"[:( ]-[^DI\s][^\s;]*\$<|-(X\w+|-\w+-options|gencode|arch|maxrregcount|include|isystem)[ ;]\$<",
    r"DEVICE_LINK:|(?m:^(target|add)_link_options\(.*CUDA)|-optf\b|--options-file|[:( ]-[DUI][^\s>]*,",
)


@dataclass(frozen=True)
class Parts:
    python: bool
    """The stand-in compilers, and a `with-rocm` that needs no hipport."""
    pytorch: bool = False
    tailored: bool = False
    cmake: tuple[str, ...] = ()
    """The files of the general CMake glue."""


def general_cmake(wanted: Collection[str]) -> tuple[str, ...]:
    """In the order in which they are read."""
    return (*CORE, *(name for name in OPTIONAL if name in wanted))


def used_parts(usage: Usage) -> list[str]:
    return [name for name, sign in OPTIONAL.items() if usage.unseen or re.search(sign, usage.code)]


def runs_nvcc(usage: Usage) -> bool:
    return bool(usage.unseen or re.search(_RUNS_NVCC, _without_choice_of_nvcc(usage)))


def can_tailor(usage: Usage, tables: Tables) -> bool:
    libraries = "|".join(map(re.escape, tables.libraries))
    library = rf"({libraries})(_static)?\b"
    by_file = (
        rf"(?<![\w-])-l{library}|\blib{library}\.|find_library\(.*\b{library}|find_path\(.*\b(cu|nv|nccl)"
    )
    # A library's bare name that reaches those by a variable, or that a variable completes.
    by_variable = (
        rf"[( ;]{library}\$|\A(?=(?s:.*)[( ;]{library}[ ;)])(?s:.*)(-l\$|PREPEND -l|find_library\(.*\$)"
    )
    code = _without_choice_of_nvcc(usage)
    is_beyond = any(re.search(each, code) for each in (*_BEYOND_TAILORED, by_file, by_variable))
    return usage.starts_with_project and not usage.unseen and not is_beyond


def _without_choice_of_nvcc(usage: Usage) -> str:
    """The glue sets these variables again, so a project's own values lead to nothing."""
    return re.sub(
        r"(?m)^set\((CMAKE_CUDA_COMPILER|CUDA_TOOLKIT_ROOT_DIR|CUDAToolkit_ROOT) .*", "", usage.code
    )
