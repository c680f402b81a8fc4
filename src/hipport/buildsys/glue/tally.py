"""Keeps count of what a command compiles, so that with-rocm can say when that was no GPU file."""

from __future__ import annotations

import hashlib
import mmap
import os
import re
from contextlib import suppress
from pathlib import Path

from .port import Port
from .words import Word, is_among, is_input, links, value_of

TALLY = "HIPPORT_TALLY"
"""Names a file with the kind and the output of each compile. The CMake glue writes there too."""
_GPU, _IMAGE, _HOST, _OTHER_GLUE = "gpu", "image", "host", "other-glue"
# What Autoconf, CMake, Meson and cargo's cc compile to try a compiler out.
_PROBE = re.compile(r"/(conftest\.\w+$|CMakeFiles/|meson-private/|flag_check\.|\.sconf_temp/)")
_BUILD_COMMAND = re.compile(
    r"(g?make|ninja|scons)( -[Cf] \S+| -j ?\d*| -[ksBQ]| \S+=\S*| all)*"
    r"|(cargo|go) build.*|meson compile(?!.* --clean).*|(python\S* -m )?pip\S* (install|wheel).* [./]\S*"
)
_SECTION_OF_GPU_CODE = b".hip_fatbin"


def count(words: list[Word], port: Port) -> None:
    """`words` are those of a compiler's command that has succeeded."""
    if not os.environ.get(TALLY) or any(word.name in ("-E", "-M", "-MM", "--dry-run") for word in words):
        return
    sources = [word for word in words if word.language and not _PROBE.search(str(Path(word.name).absolute()))]
    gpu_files = [w.name for w in sources if w.language == "hip" and not is_among(w.name, port.host_as_hip)]
    output = value_of(words, "-o")
    if gpu_files:
        kind = _IMAGE if Word(("--offload-device-only",)) in words else _GPU
        made = f"{Path(gpu_files[0]).stem}.{value_of(words, '--suffix') or 'o'}"
        output = output or (
            "a.out" if links(words) else str(Path(value_of(words, "--output-directory"), made))
        )
    elif links(words) and any(map(_holds_gpu_code, _linked_files(words, port))):
        kind = _GPU
    elif any(port.root in Path(word.name).resolve().parents for word in sources):
        # The glue for CMake and for PyTorch runs the GPU's compiler without a stand-in.
        kind = _OTHER_GLUE if any(word.name.startswith("-DUSE_ROCM") for word in words) else _HOST
    else:
        return
    with suppress(OSError), Path(os.environ[TALLY]).open("ab") as tally:
        tally.write(os.fsencode(f"{kind} {Path(output or 'a.out').absolute()}\n"))


def _linked_files(words: list[Word], port: Port) -> list[Path]:
    """The project's own, since ROCm's libraries hold GPU code too."""
    folders = [word.name[2:] for word in words if word.name.startswith("-L")]
    names = [f"lib{w.name[2:]}.{suffix}" for w in words if w.name.startswith("-l") for suffix in ("a", "so")]
    files = [Path(word.name) for word in words if is_input(word) and not word.language]
    files += [Path(folder, name) for folder in folders for name in names]
    return [file for file in files if port.root in file.resolve().parents]


def _holds_gpu_code(file: Path) -> bool:
    with suppress(OSError, ValueError), file.open("rb") as stream:
        return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ).find(_SECTION_OF_GPU_CODE) >= 0
    return False


def lacks_gpu_code(command: list[str], tally: Path, memory: Path) -> bool:
    """The command has built something without GPU code, and not because that was up to date.

    `memory` lists the GPU code that earlier commands have made, each with its command. This one's is added.
    """
    this = hashlib.sha256(
        os.fsencode(repr([str(Path.cwd()), [w for w in command if w[:2] != "-j"]]))
    ).hexdigest()[:12]
    counted = _lines(tally)
    earlier = {(maker, file) for maker, file in _lines(memory) if os.path.exists(file)}  # noqa: PTH110 - never raises.
    # A program loads an image when it runs, so one that any command has made may be the one it needs.
    made = {(_IMAGE if kind == _IMAGE else this, file) for kind, file in counted if kind in (_GPU, _IMAGE)}
    if made:
        with suppress(OSError):
            memory.write_bytes(
                os.fsencode("".join(f"{maker} {file}\n" for maker, file in sorted(earlier | made)))
            )
        return False
    if counted:
        is_up_to_date = any(maker in (this, _IMAGE) for maker, _ in earlier)
        return any(kind == _HOST for kind, _ in counted) and not is_up_to_date
    return not earlier and bool(_BUILD_COMMAND.fullmatch(" ".join([Path(command[0]).name, *command[1:]])))


def _lines(file: Path) -> list[tuple[str, str]]:
    try:
        return [line.partition(" ")[::2] for line in os.fsdecode(file.read_bytes()).splitlines()]
    except OSError:
        return []
