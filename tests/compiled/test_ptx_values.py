"""The translation of each scalar PTX instruction, against what an NVIDIA GPU returned."""

from compilers import simulate
from ptx_sweep import agrees, read_cases, read_results, write_program

RECORDED = read_cases()


def test_translated_instructions_agree(project):
    cases = list(RECORDED)
    write_program(cases, project.root / "sweep.cu")
    project.run("convert")
    result = simulate("sweep.cu", arch="gfx942", hipcc="hipcc72", arguments=["inputs", "ported"])
    assert result.returncode == 0, result.stderr
    results = read_results(cases, (project.root / "ported").read_bytes())
    assert [case.ptx for case in cases if not agrees(case, results[case], RECORDED[case])] == []
    # Another instruction's results must not pass, whether those are kept whole or as a digest.
    for one, other in [("ex2.approx.f32", "lg2.approx.f32"), ("mul.rz.f32", "mul.rm.f32")]:
        given, expected = (next(case for case in cases if case.ptx.startswith(name)) for name in (one, other))
        assert not agrees(expected, results[given], RECORDED[expected])
