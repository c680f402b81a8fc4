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
        (
            ["pkg/External/a/src/a.cu"],
            ["pkg/External/b/b.h", "pkg/External/c/c.cu", "pkg/External/c/LICENSE"],
        ),
        (["submodules/fork/a.cu"], ["submodules/fork/LICENSE.md"]),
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


def test_a_copyright_notice_marks_a_third_partys_kernels(project):
    project.write(
        dict.fromkeys(["third_party/a/a.cu", "external/b/b.cu"], "// Copyright 2020 Someone\n" + SHUFFLE)
    )
    assert converted_files() == {"external/b/b.cu"}


def test_files_that_git_tracks_are_no_submodule(project):
    modules = "".join(f'[submodule "{name}"]\n\tpath = libs/{name}\n' for name in ("taken", "real"))
    project.write({".gitmodules": modules, "libs/taken/a.cu": SHUFFLE, "libs/real/a.cu": SHUFFLE})
    assert converted_files() == set()
    for command in (["init", "-q"], ["add", "libs/taken"]):
        subprocess.run(["git", *command], check=True)
    assert converted_files() == {"libs/taken/a.cu"}


KERNEL = "__global__ void k() {}\n"
MODULES = '[submodule "s"]\n\tpath = libs/s\n'


def warnings(*paths):
    found = hipport.plan(paths or ".").remaining
    return [(each.path, each.rule) for each in found if each.severity != "note"]


def test_a_tracked_file_is_converted_even_if_a_pattern_ignores_it(project):
    project.write(
        {".gitignore": "lib/\n*_gen.cu\n", **dict.fromkeys(["lib/a.cu", "b_gen.cu", "lib/c.cu"], KERNEL)}
    )
    for command in (["init", "-q"], ["add", "-f", "lib/a.cu", "b_gen.cu"]):
        subprocess.run(["git", *command], check=True)
    assert converted_files() == {"lib/a.cu", "b_gen.cu"}
    assert warnings() == [("lib/c.cu", "ignored-kernels")]


@pytest.mark.parametrize(
    ("files", "folder", "expected"),
    [
        (
            {"vendor/x/LICENSE": "", "vendor/x/a.cu": KERNEL, "vendor/x/b/c.h": KERNEL},
            "vendor/x",
            ("vendor/x/a.cu", "bundled-kernels"),
        ),
        ({".gitmodules": MODULES, "libs/s/a.cu": KERNEL}, "libs/s", ("libs/s/a.cu", "submodule-kernels")),
        ({".gitmodules": MODULES, "libs/s/.git": ""}, "libs/s", ("libs/s", "submodule-missing")),
        ({".gitmodules": MODULES}, "libs/s", ("libs/s", "submodule-missing")),
        (
            {".gitignore": "gen/", "gen/a.cu": KERNEL, "gen/b/c.cu": KERNEL},
            "gen",
            ("gen/a.cu", "ignored-kernels"),
        ),
    ],
)
def test_a_skipped_folder_is_named_once_unless_the_settings_chose_that(project, files, folder, expected):
    project.write({"main.cu": KERNEL, **files})
    assert warnings() == [expected]
    assert warnings("main.cu") == []
    for setting in ("exclude", "cuda-only"):
        project.write({"hipport.toml": f"{setting} = ['{folder}']"})
        assert warnings() == []


def test_links_that_lead_out_to_kernels_are_named(project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "a.cu").write_text(KERNEL)
    project.write({"src/main.cu": KERNEL})
    for link, target in {
        "far": outside,
        "far.cu": outside / "a.cu",
        "near": "src",
        "near.cu": "src/main.cu",
    }.items():
        (project.root / link).symlink_to(target)
    assert warnings() == [("far", "linked-kernels"), ("far.cu", "linked-kernels")]


def test_skipped_folders_that_need_no_port_are_quiet(project):
    project.write(
        {
            ".gitignore": "build/",
            ".gitmodules": '[submodule "glm"]\n\tpath = glm\n',
            "third_party/ported/a.h": "#ifdef __HIPCC__\n#endif\n" + KERNEL,
            "third_party/plain/a.h": "// No __global__ here.\n",
            **dict.fromkeys(
                ["main.cu", "build/lib/main.cu", "third_party/cub/a.cuh", "vendor/x/tests/a.cu"], KERNEL
            ),
        }
    )
    assert warnings() == []


@pytest.mark.parametrize(
    ("headers", "other_files", "expected"),
    [
        ("extern/cccl/thrust/thrust", {}, [("extern/cccl", "bundled-thrust")]),
        ("third_party/kit/include/thrust", {}, [("third_party/kit/include/thrust", "bundled-thrust")]),
        ("extern/thrust", {"hipport.toml": 'exclude = ["extern/thrust/"]'}, []),
        ("extern/thrust", {"extern/thrust/system/hip/execution_policy.h": "#if __HIP__\n#endif\n"}, []),
    ],
)
def test_a_copy_of_nvidia_s_thrust_is_reported_once(project, headers, other_files, expected):
    fill = '#include "system/hip/execution_policy.h"\n#ifdef __CUDACC__\n#endif\n'
    sources = dict.fromkeys(["a.cu", "b.cu"], "#include <thrust/fill.h>\n")
    project.write({f"{headers}/version.h": "", f"{headers}/fill.h": fill, **sources, **other_files})
    assert warnings() == expected


@pytest.mark.parametrize(("includer", "is_reported"), [("main.cpp", False), ("main.cu", True)])
def test_bundled_tests_for_nvcc_matter_only_where_nvcc_reads_them(project, includer, is_reported):
    project.write(
        {
            "third_party/lib/lib.h": "#ifdef __CUDACC__\n#endif\n",
            "own.h": "#include <lib/lib.h>\n",
            includer: '#include <lib/lib.h>\n#include "own.h"\n',
        }
    )
    expected = [(includer, "bundled-code-unported"), ("own.h", "bundled-code-unported")]
    assert warnings() == (expected if is_reported else [])
