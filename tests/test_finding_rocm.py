"""Each layout is made of small scripts, which stand where that kind of install has its programs."""

import pytest

import hipport
from hipport.buildsys.glue.rocm import find_compiler, rocm_of


@pytest.fixture
def install(tmp_path, monkeypatch):
    for name in ("HIPCC", "ROCM_PATH", "ROCM_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "path"))

    def add(rocm=None, **programs):
        if rocm:
            (tmp_path / rocm / "include/hip").mkdir(parents=True)
        for path, script in programs.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / path).chmod(0o755)

    return add


def found(**options):
    compiler = find_compiler(**options)
    return compiler, rocm_of(compiler)


@pytest.mark.parametrize(
    "program", ["bin/hipcc", "bin/amdclang++", "llvm/bin/amdclang++", "lib/llvm/bin/amdclang++"]
)
@pytest.mark.parametrize("variable", ["ROCM_PATH", "ROCM_HOME"])
def test_a_named_folder_serves_with_either_compiler(install, tmp_path, monkeypatch, program, variable):
    install("rocm", **{f"rocm/{program}": ""})
    monkeypatch.setenv(variable, str(tmp_path / "rocm"))
    assert found() == (f"{tmp_path}/rocm/{program}", tmp_path / "rocm")


def test_a_link_on_path_leads_to_rocm(install, tmp_path):
    install("rocm", **{"rocm/lib/llvm/bin/amdclang++": "", "path/other": ""})
    (tmp_path / "path/amdclang++").symlink_to(tmp_path / "rocm/lib/llvm/bin/amdclang++")
    assert found() == (f"{tmp_path}/path/amdclang++", tmp_path / "rocm")


def test_hipconfig_tells_where_rocm_is(install, tmp_path):
    install("my rocm", **{"my rocm/bin/hipcc": "", "path/hipconfig": f"printf %s '{tmp_path}/my rocm'"})
    assert found() == (f"{tmp_path}/my rocm/bin/hipcc", tmp_path / "my rocm")


def test_pip_has_launchers_on_path_and_rocm_elsewhere(install, tmp_path, project):
    sdk = "lib/site-packages/_rocm_sdk_devel"
    install(
        sdk, **{"path/hipcc": "", "path/rocm-sdk": f"[ \"$*\" = 'path --root' ] && echo {tmp_path}/{sdk}"}
    )
    assert found() == (f"{tmp_path}/path/hipcc", tmp_path / sdk)
    project.write({"a.cu": "__global__ void k() {}\n"})
    project.run("convert")
    assert f"-I{tmp_path}/{sdk}/include" in hipport.flags(host=True)


def test_pip_without_the_development_package_falls_back_to_hipconfig(install, tmp_path):
    install(
        "core", **{"path/hipcc": "", "path/rocm-sdk": "exit 1", "path/hipconfig": f"echo {tmp_path}/core"}
    )
    assert found()[1] == tmp_path / "core"


def test_the_order_of_choice(install, tmp_path, monkeypatch):
    install("rocm", **{"rocm/bin/amdclang++": "", "path/hipcc": "", "path/amdclang++": "", "path/mine": ""})
    monkeypatch.setenv("ROCM_PATH", str(tmp_path / "rocm"))
    assert find_compiler() == f"{tmp_path}/rocm/bin/amdclang++"
    assert find_compiler(path_first=True) == f"{tmp_path}/path/hipcc"
    monkeypatch.setenv("HIPCC", "mine")
    assert find_compiler() == f"{tmp_path}/path/mine"
    monkeypatch.setenv("HIPCC", "misspelt")
    assert find_compiler() is None
