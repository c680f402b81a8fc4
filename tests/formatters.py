"""Real formatters, as a team runs them over all its files."""

import subprocess
import sysconfig
from pathlib import Path

STYLES = ("LLVM", "Google", "GNU", "Mozilla", "WebKit", "{IndentPPDirectives: AfterHash, ColumnLimit: 60}")


def clang_format(files, style):
    from clang_format import get_executable

    subprocess.run([get_executable("clang-format"), f"--style={style}", "-i", *files], check=True)


def ruff(*arguments):
    program = Path(sysconfig.get_path("scripts"), "ruff")
    subprocess.run([program, *arguments, "--isolated", "--no-cache", "-q"], check=True)


def cpp_files(root):
    return sorted(file for file in root.rglob("*") if file.suffix in (".cu", ".cuh", ".h", ".cpp"))
