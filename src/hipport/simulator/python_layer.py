"""A virtual environment over the user's own, so that `pip install` puts no simulated module into theirs."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

from hipport.model import HipportError

_MAKE = """\
import importlib.util, json, site, sys, venv
venv.create(sys.argv[1], symlinks=True)
folders = [each for each in sys.path if each in (*site.getsitepackages(), site.getusersitepackages())]
print(json.dumps([folders, [name for name in ("pip", "pytest") if importlib.util.find_spec(name)]]))
"""
_PROGRAMS = {"pip": ("pip", "pip3"), "pytest": ("pytest", "py.test")}


def python_layer(folder: Path) -> dict[str, str]:
    """Makes it in `folder`, and returns the variables that go with it. Its programs are in `folder/bin`."""
    python = shutil.which("python3") or shutil.which("python")
    if not python:
        return {}
    stamp = folder / "made-from"
    if not stamp.is_file() or stamp.read_text() != python:
        shutil.rmtree(folder, ignore_errors=True)
        made = subprocess.run(
            [python, "-c", _MAKE, folder], capture_output=True, text=True, cwd=folder.parent
        )
        if made.returncode:
            raise HipportError(f"{python} cannot make a virtual environment: {made.stderr.strip()[-300:]}")
        outer, modules = json.loads(made.stdout.splitlines()[-1])
        lines = "".join(f"import site; site.addsitedir({each!a})\n" for each in outer)
        for packages in folder.glob("lib/*/site-packages"):
            (packages / "underneath.pth").write_text(lines)
        for module in modules:
            for name in _PROGRAMS[module]:
                _write_launcher(folder / "bin" / name, module)
        stamp.write_text(python)
    # pip would otherwise keep a simulated wheel for a later, real install.
    return {"VIRTUAL_ENV": str(folder), "PIP_CACHE_DIR": str(folder / "cache")}


def _write_launcher(file: Path, module: str) -> None:
    """Unlike `python -m`, the usual launcher does not import from the working folder."""
    code = (
        f"import runpy, sys; sys.path[:] = filter(None, sys.path); "
        f"runpy.run_module({module!r}, run_name='__main__', alter_sys=True)"
    )
    file.write_text(f'#!/bin/sh\nexec {shlex.join([str(file.with_name("python")), "-c", code])} "$@"\n')
    file.chmod(0o755)
