import shlex
import subprocess

import pytest
from support import SHUFFLE

PTX = '__device__ void f() {\n\tasm("bar.sync 1;");\n}\n'


def test_check_writes_nothing_and_passes_after_convert(project):
    project.write({"src/a.cu": SHUFFLE})
    before = project.snapshot()
    assert project.run("check", "--output-format", "concise", exit_code=1).stdout.splitlines() == [
        "hip_compat/cuda_to_hip.h:1:1: error generated-file-outdated this generated file is missing",
        "src/a.cu:2:10: error warp-shuffle `__shfl_sync` has no ROCm branch yet",
    ]
    assert project.snapshot() == before
    project.run("convert", "--no-build", "src")
    assert project.run("check").stdout == ""


def test_full_output_underlines_the_source(project):
    project.write({"a.cu": PTX})
    project.run("convert", exit_code=1)
    assert project.run("check", exit_code=1).stdout.splitlines()[:3] == [
        "a.cu:2:2: error inline-ptx inline PTX (`bar.sync`) cannot be assembled for AMD GPUs",
        '  2 |     asm("bar.sync 1;");',
        "    |     ^^^^^^^^^^^^^^^^^^",
    ]


def test_source_text_cannot_steer_the_terminal(project):
    project.write({"a.cu": b"void f() { __syncwarp(); }  // \x1b[2J [red] \xe9\n"})
    output = project.run("check", exit_code=1).stdout
    assert "\x1b" not in output
    assert "[red]" in output


def test_warnings_fail_only_under_strict(project):
    project.write({"a.cu": "#ifdef USE_ROCM\nint x = __ballot(1);\n#endif\n"})
    project.run("convert")
    assert "warning native-warp-mix" in project.run("check").stdout
    project.run("check", "--strict", exit_code=1)


def test_summary_says_what_was_done_what_is_left_and_what_to_run(project):
    project.write({"src/a.cu": '#include "w.h"\n' + PTX, "include/w.h": SHUFFLE + "cudaStream_t s;\n"})
    output = project.run("convert", exit_code=1).stdout
    assert "Under USE_ROCM guards: warp-shuffle (1)" in output
    assert "By the header, with no edit: runtime-api (1)" in output
    assert "src/a.cu:3:2: error inline-ptx" in output
    assert "hipcc $(hipport flags) --offload-arch=gfx90a -Iinclude -c src/a.cu" in output


def test_diff_is_the_patch_that_convert_applies(project):
    project.write({"a b.cu": SHUFFLE.rstrip(), "b.cu": b"int x = __activemask();  // \xe9\r\n"})
    before = project.snapshot()
    patch = project.run("convert", "--diff").stdout_bytes
    assert project.snapshot() == before
    project.run("convert")
    converted = project.snapshot()
    project.run("revert")
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, check=True)
    assert project.snapshot() == converted


def test_flags(project):
    assert "run `hipport convert` first" in project.run("flags", exit_code=2).stderr
    project.write({"my lib/hipport.toml": "", "my lib/a.cu": SHUFFLE})
    project.run("convert", "my lib")
    folder = project.root / "my lib/hip_compat"
    [line] = project.run("flags", "my lib").stdout.splitlines()
    assert shlex.split(line)[:4] == ["-DUSE_ROCM", f"-I{folder}", "-include", f"{folder}/cuda_to_hip.h"]
    assert "-include" not in shlex.split(project.run("flags", "--host", "my lib").stdout)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("warp-shuffle", "__shfl_sync -> hipport::shfl"),
        ("__shfl_sync", "becomes hipport::shfl"),
        ("cudaMalloc", "defines it as hipMalloc"),
        ("cg::reduce", "becomes hipport::groups::reduce"),
        ("<cub/cub.cuh>", "a forwarding header"),
        ("%laneid", "hipport::lane_id()"),
        ("__CUDA_ARCH__", "taken to be 800"),
        ("cudaDeviceFlushGPUDirectRDMAWrites", "is not ported"),
    ],
)
def test_rule_explains(project, query, answer):
    assert answer in project.run("rule", query).stdout


def test_rule_lists_and_suggests(project):
    assert "scoped-atomic" in project.run("rule").stdout
    assert "did you mean warp-shuffle" in project.run("rule", "warp-shufle", exit_code=2).stderr


@pytest.mark.parametrize("command", ["convert", "check", "flags", "revert", "test"])
def test_a_missing_path_is_named(project, command):
    assert "nowhere: " in project.run(command, "nowhere", exit_code=2).stderr


def test_semantic_says_what_is_missing(project, monkeypatch):
    monkeypatch.setenv("HIPCC", "no-such-compiler")
    monkeypatch.setenv("ROCM_PATH", str(project.root))
    project.write({"a.cu": SHUFFLE})
    assert "--semantic needs hipcc" in project.run("convert", "--semantic", exit_code=2).stderr
    assert project.snapshot() == {"a.cu": SHUFFLE.encode()}
