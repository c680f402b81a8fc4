"""Whose code a folder holds, and what is said of the kernels in one that is skipped."""

import subprocess

import pytest
from support import SHUFFLE

import hipport


def converted_files():
    return set(hipport.plan(".").files)


@pytest.mark.parametrize(
    ("own", "others"),
    [
        (["submodules/blur/blur.cu", "submodules/blur/ext.cpp"], []),
        (["pkg/External/a/src/a.cu"], ["pkg/External/a/LICENSE.md", "pkg/External/b/b.h"]),
        (["deps/a.cu", "extern/ops/warp.cuh"], []),
        (["third_party/ops/a.cu"], ["third_party/loose.cu"]),
        (["submodules/r/r.cu"], ["submodules/r/third_party/lib/a.cuh", "submodules/r/include/glm/glm.hpp"]),
        ([], ["third_party/lib/src/a.cu", "third_party/lib/COPYING"]),
        ([], ["external/lib/lib.cuh", "external/lib/LICENSE", "external/lib/test/a.cu"]),
        ([], ["external/cub-1.8.0/a.cu", "deps/eigen3/a.cuh", "external/include/cub/cub.cuh"]),
        ([], ["_deps/lib-src/a.cu"]),
        ([], ["external/clone/.git/HEAD", "external/clone/a.cu"]),
    ],
)
def test_own_code_is_told_from_copies_by_what_a_folder_holds(project, own, others):
    project.write(dict.fromkeys([*own, *others], SHUFFLE))
    assert converted_files() == set(own)


def test_files_that_git_tracks_are_no_submodule(project):
    modules = "".join(f'[submodule "{name}"]\n\tpath = libs/{name}\n' for name in ("taken", "real"))
    project.write({".gitmodules": modules, "libs/taken/a.cu": SHUFFLE, "libs/real/a.cu": SHUFFLE})
    assert converted_files() == set()
    for command in (["init", "-q"], ["add", "libs/taken"]):
        subprocess.run(["git", *command], check=True)
    assert converted_files() == {"libs/taken/a.cu"}
