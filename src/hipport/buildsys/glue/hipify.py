"""Confines PyTorch's hipify to PyTorch's own names and headers.

Left alone, it would rename past the generated header: `cub::` to hipCUB's 64-lane classes,
`cuda::std::min` to `cuda::::min`, and `CUDA_VERSION` to a macro that nothing defines.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest import mock

COPY_SUFFIX = "_hipified"
_PYTORCH_NAME = re.compile(
    r"^(c10|C10|ATen|at::|AT_|THC|torch|cuda::(?!std)|getStreamFrom)|CUDA[A-Z][a-z]|(?i:cudnn)"
)
_PYTORCH_HEADER = re.compile(r"(ATen|c10|THC)/|THC")
_REWRITERS = ("processKernelLaunches", "replace_math_functions", "hip_header_magic", "replace_extern_shared")
_GUARD = b"#if defined(USE_ROCM)  // A CUDA build may glob this copy.\n"


@contextmanager
def only_pytorch_names() -> Iterator[None]:
    with ExitStack() as patches:
        # Each part is looked for, since none is promised to stay.
        with suppress(ImportError):
            from torch.utils.hipify import hipify_python as hipify

            table = getattr(hipify, "PYTORCH_MAP", {})
            kept = {name: name for name in table if not _PYTORCH_NAME.search(name)}
            patches.enter_context(mock.patch.dict(table, kept))
            replacements: dict[str, Any] = dict.fromkeys(_REWRITERS, lambda text, *_: text)
            replacements["get_hip_file_path"] = _beside_original(getattr(hipify, "get_hip_file_path", None))
            for name, replacement in replacements.items():
                if hasattr(hipify, name):
                    patches.enter_context(mock.patch.object(hipify, name, replacement))
        yield


def _beside_original(hip_path: Any) -> Any:
    """A copy in a renamed folder would lose the `.inl` files beside it, which hipify does not copy."""

    def path_of_copy(path: str, *arguments: Any, **options: Any) -> Any:
        if _PYTORCH_HEADER.match(path):
            return hip_path(path, *arguments, **options)
        suffix = Path(path).suffix
        stem = path[: len(path) - len(suffix)]
        # hipify's own names, such as a.hip for a.cu, may be those of the project's files.
        return f"{stem}{COPY_SUFFIX}{'.hip' if suffix == '.cu' else suffix}"

    return path_of_copy


def hide_from_cuda_builds(originals: Iterable[str], built: Iterable[str]) -> None:
    """hipify leaves its copies in the checkout, where a later CUDA build's `*.cpp` finds them."""
    for copy in {Path(file).resolve() for file in built} - {Path(file).resolve() for file in originals}:
        original = copy.with_name(copy.stem.rpartition(COPY_SUFFIX)[0] + copy.suffix)
        if original.is_file() and _GUARD not in (content := copy.read_bytes()):
            first_line, _, rest = content.partition(b"\n")
            copy.write_bytes(first_line + b"\n" + _GUARD + rest + b"\n#endif\n")
            # Or the copy would be compiled again by every build.
            os.utime(copy, ns=(original.stat().st_atime_ns, original.stat().st_mtime_ns))
