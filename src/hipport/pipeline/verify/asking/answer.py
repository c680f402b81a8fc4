"""What a build says of itself, and the place in which it is asked."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hipport.model import Build
from hipport.project.project import Project
from hipport.simulator.state_folder import plain_name
from hipport.toolchain.build_steps import Compile, Link
from hipport.toolchain.compiler_runs import Compiler
from hipport.toolchain.processes import call

NO_RULE = re.compile(r"No rule to make target ['`](.+?)'")


@dataclass(frozen=True)
class Answer:
    build: Build
    compiles: Sequence[Compile] = ()
    links: Sequence[Link] = ()
    optional: frozenset[Path] = frozenset()
    """The objects that the default target does not need."""
    failure: str = ""
    """Why the ROCm build could not be read."""
    works_for_cuda: bool = False
    """In spite of `failure`. The compiles are then the NVIDIA build's."""


@dataclass(frozen=True)
class Workshop:
    """Where builds are run, so that the project's own tree stays as it is."""

    project: Project
    state: Path
    hipcc: Compiler
    nvcc: Compiler | None
    architectures: Sequence[str]
    arguments: Sequence[str]
    """The user's, for CMake or make."""
    seconds: float | None

    @property
    def copy(self) -> Path:
        return self.state / "copy" / plain_name(self.project.root)

    def run(
        self, command: Sequence[str], folder: Path, variables: Mapping[str, str] | None = None
    ) -> tuple[bool, str]:
        """Whether it succeeded, and what it printed."""
        own = {
            "HIPCC": self.hipcc.path,
            "HIPPORT_ARCH": ",".join(self.architectures),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PWD": str(folder),
            # Under `make verify`, the outer make's options are not meant for this one.
            **dict.fromkeys(os.environ.keys() & {"MAKEFLAGS", "MFLAGS", "MAKELEVEL"}, ""),
        }
        code, messages = call(command, folder, self.seconds, {**own, **(variables or {})})
        return code == 0, "it ran out of time" if code is None else messages
