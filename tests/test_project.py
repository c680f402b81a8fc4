"""The root, the settings, and which files are edited."""

import pytest
from support import SHUFFLE

import hipport


def edited_files(*paths):
    return {change.path for change in hipport.plan(paths or ".").changes if "hip_compat" not in change.path}


@pytest.mark.parametrize(
    ("files", "root"),
    [
        ({}, "lib/src"),
        ({".git/HEAD": "", "lib/pyproject.toml": "[tool.other]\n"}, "."),
        ({".git/HEAD": "", "lib/hipport.toml": ""}, "lib"),
        ({".git/HEAD": "", "lib/pyproject.toml": "[tool.hipport]\n"}, "lib"),
        ({"lib/hip_compat/cuda_to_hip.h": ""}, "lib"),
    ],
)
def test_root(project, files, root):
    (project.root / ".git").rmdir()
    project.write({"lib/src/a/one.cu": "", "lib/src/b/two.cu": "", **files})
    assert hipport.plan(["lib/src/a", "lib/src/b/two.cu"]).root == project.root / root


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("stlye = 'header'", "did you mean `style`"),
        ("style = 'neat'", "guards or header"),
        ("folder = '../out'", "relative path"),
        ("header = 'a\"b.h'", "file name of a header"),
        ("exclude = 'tests'", "list of strings"),
        ("strict-aliasing = 1", "true or false"),
        ("style = ", "not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_bad_settings(project, settings, cause):
    project.write({"hipport.toml": settings})
    message = project.run("check", exit_code=2).stderr
    assert "hipport.toml" in message
    assert cause in message


def test_names_and_flags_follow_the_settings(project):
    settings = (
        "folder = 'gpu/amd'\nheader = 'port.h'\nstyle = 'header'\nstrict-aliasing = true\nfp-contract = 'off'"
    )
    project.write(
        {"pyproject.toml": f"[tool.hipport]\n{settings}", "a.cu": "#include <cub/cub.cuh>\n" + SHUFFLE}
    )
    project.run("convert")
    assert '#include "../port.h"' in project.read("gpu/amd/cub/cub.cuh")
    assert "hipport" not in project.read("a.cu")
    flags = hipport.flags()
    assert {str(project.root / "gpu/amd/port.h"), "-ffp-contract=off"} <= set(flags)
    assert "-fno-strict-aliasing" not in flags


def test_only_the_projects_own_sources_are_edited(project):
    others = [
        "third_party/a.cu",
        "libs/sub/a.cu",
        "out/a.cu",
        "src/gen_a.cu",
        "cmake-out/a.cu",
        "env/a.cu",
        "old/a.cu",
    ]
    own = ["src/a.CU", "src/gen_kept.cu", "src/a b é.inl", "vendor/patched/a.cu"]
    project.write(dict.fromkeys([*others, *own, "notes.txt"], SHUFFLE))
    project.write(
        {
            ".gitignore": "out/\n",
            "src/.gitignore": "gen_*\n!gen_kept.cu\n",
            ".gitmodules": '[submodule "sub"]\n\tpath = libs/sub\n',
            "cmake-out/CMakeCache.txt": "",
            "env/pyvenv.cfg": "",
            "hipport.toml": "exclude = ['old']\ninclude = ['vendor/patched']",
        }
    )
    assert edited_files() == set(own)
    assert project.findings("old/a.cu") == [("old/a.cu", 1, "path-skipped")]


def test_files_that_are_not_edited_are_still_served(project):
    project.write(
        {
            "src/a.cu": '#include <lib/warp.h>\n#include "shared.h"\n',
            "third_party/lib/warp.h": "#ifdef __CUDA_ARCH__\n#endif\n" + SHUFFLE,
            "include/shared.h": "#ifdef __CUDACC__\nvoid f() { __syncwarp(); }\n#endif\ncudaStream_t s;\n",
        }
    )
    output = project.run("convert", "src").stdout
    assert "#define __shfl_sync" in project.header
    assert "#define cudaStream_t" in project.header
    assert "src/a.cu:1:10: warning bundled-code-unported" in output
    assert "hipport convert include/shared.h" in output
    assert "hipport" not in project.read("include/shared.h") + project.read("third_party/lib/warp.h")


def test_a_run_on_one_file_agrees_with_a_full_run(project):
    project.write(
        {
            "alias.h": "namespace cg = cooperative_groups;\n",
            "own.cuh": "#ifdef __CUDACC__\nV __shfl_sync(unsigned m, V v, int l) { return v; }\n#endif\n",
            "a.cu": '#include "alias.h"\nint x = cg::reduce(t, v, op);\n\n' + SHUFFLE,
        }
    )
    alone, together = (
        {c.path: c.after for c in hipport.plan(path).changes}["a.cu"] for path in ("a.cu", ".")
    )
    assert alone == together
    assert b"hipport::groups::reduce" in alone
    assert b"hipport::shfl" not in alone


def test_native_warp_files_keep_the_real_width(project):
    project.write({"hipport.toml": "native-warp = ['wide.cu']", "wide.cu": SHUFFLE, "a.cu": SHUFFLE})
    assert edited_files() == {"a.cu"}
    project.run("convert")
    assert "-DHIPPORT_NATIVE_WARP" in hipport.flags("wide.cu")
    assert "-DHIPPORT_NATIVE_WARP" not in hipport.flags("a.cu")


def test_paths_of_unrelated_projects_are_refused(project):
    assert "name one project at a time" in project.run("check", ".", "/usr/include", exit_code=2).output
