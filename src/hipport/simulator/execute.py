"""Runs a built program."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hipport.model import HipportError
from hipport.simulator.build import Executable

TIME_LIMIT, NOT_MODELLED = 124, 125
_SECONDS_TO_REPORT = 5


@dataclass(frozen=True)
class RunOptions:
    seconds: int = 0
    """0 is no limit."""
    strict: bool = False
    zero_fill: bool = False
    reverse_waves: bool = False
    sanitize: bool = True

    def variables(self) -> dict[str, str]:
        """As the runtime reads them from its environment."""
        settings = {
            "HIPPORT_RUN_TIMEOUT": self.seconds,
            "HIPPORT_RUN_STRICT": self.strict,
            "HIPPORT_RUN_ZERO_FILL": self.zero_fill,
            "HIPPORT_RUN_REVERSE_WAVES": self.reverse_waves,
            "HIPPORT_RUN_NO_SANITIZE": not self.sanitize,
        }
        return {key: str(int(value)) for key, value in settings.items()}


class Ended(NamedTuple):
    code: int
    signal: int
    """The one that killed the program, or 0."""
    stdout: bytes
    stderr: bytes


def execute(
    program: Executable,
    name: str,
    arguments: Sequence[str],
    options: RunOptions,
    capture: bool,
    stdin: int = subprocess.DEVNULL,
) -> Ended:
    """With `capture` the program reads `stdin`. Without it, the program has this process's streams."""
    with TemporaryDirectory(prefix="hipport-") as folder:
        file = Path(folder, "program")
        file.write_bytes(program.content)
        file.chmod(0o700)
        try:
            result = subprocess.run(
                [name, *arguments],
                executable=file,
                env=os.environ | {"HIPPORT_RUN_LOADER": program.loader} | options.variables(),
                stdin=stdin if capture else None,
                capture_output=capture,
                # The program reports its own time limit, with the place that it has reached.
                timeout=options.seconds + _SECONDS_TO_REPORT if options.seconds else None,
            )
        except subprocess.TimeoutExpired as expired:
            return Ended(TIME_LIMIT, 0, expired.stdout or b"", expired.stderr or b"")
        except OSError as error:
            raise HipportError(
                f"cannot start a program in {folder}: {error.strerror}; set TMPDIR to another folder"
            ) from error
    signal = max(0, -result.returncode)
    return Ended(
        128 + signal if signal else result.returncode, signal, result.stdout or b"", result.stderr or b""
    )
