"""The file that `simulate --results` writes, and `describe` reads."""

import json
from collections.abc import Sequence

from hipport.pipeline.own_build import OwnBuild, Simulated
from hipport.pipeline.unbuilt_edits import has_unbuilt_edits
from hipport.simulator.support import usual_wave_size


def simulation_json(
    build: OwnBuild,
    digest: str,
    command: Sequence[str],
    architectures: Sequence[str],
    runs: Sequence[Simulated],
) -> str:
    """`digest` is that of the project before the runs. An interrupted command leaves fewer runs than GPUs."""
    simulation = {
        "command": list(command),
        "architectures": list(architectures),
        "stale_guards": len(build.stale_guards),
        "runs": [
            {
                "arch": run.arch,
                "lanes": usual_wave_size(run.arch),
                "exit_code": run.code,
                "kernels": run.journal.kernels,
                "launches": run.journal.launches,
                "unbuilt_edits": has_unbuilt_edits(build.project, run.tree),
                "errors": run.journal.errors,
                "warnings": run.journal.warnings,
            }
            for run in runs
        ],
    }
    return (
        json.dumps({"hipport-format": 1, "content_digest": digest, "simulation": simulation}, indent=2) + "\n"
    )
