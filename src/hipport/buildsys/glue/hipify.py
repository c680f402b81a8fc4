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
_MENTIONS_PYTORCH = re.compile(_PYTORCH_NAME.pattern.replace("^", r"\b", 1))
_INCLUDED = re.compile(r'#\s*include\s*["<]([^">\n]+)')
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
            if hasattr(hipify, "HipifyResult") and hasattr(hipify, "preprocessor"):
                replacements["preprocessor"] = _sparing_plain_headers(hipify)
            for name, replacement in replacements.items():
                if hasattr(hipify, name):
                    patches.enter_context(mock.patch.object(hipify, name, replacement))
        yield


def _sparing_plain_headers(hipify: Any) -> Any:
    """hipify copies headers that include each other, as GLM's do, and then both versions may be read."""
    convert = hipify.preprocessor
    plain: set[str] = set()

    def preprocessor(root: str, path: str, files: Any, folders: Iterable[str], *rest: Any) -> Any:
        file = os.path.normpath(Path(root, path).absolute())
        if not file.endswith((".cu", ".cpp", ".cc", ".c")) and _is_plain(
            file, [Path(root, each) for each in folders], plain
        ):
            result = hipify.HipifyResult(hipify.CurrentState.DONE, file)
            result.status = "[skipped, no changes]"
            return result
        return convert(root, path, files, folders, *rest)

    return preprocessor


def _is_plain(header: str, folders: list[Path], known: set[str]) -> bool:
    """Neither it nor what it includes has a name of PyTorch's. If so, all of those are added to `known`."""
    seen, pending = set(), [header]
    while pending:
        if (file := pending.pop()) in seen or file in known:
            continue
        seen.add(file)
        text = Path(file).read_text("utf-8", "replace")
        if _MENTIONS_PYTORCH.search(text):
            return False
        for name in _INCLUDED.findall(text):
            found = (folder / name for folder in (Path(file).parent, *folders))
            pending += (os.path.normpath(each) for each in found if each.is_file())
    known.update(seen)
    return True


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
