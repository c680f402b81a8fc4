import pytest
from support import SHUFFLE, convert

from hipport.emit.safety import first_cuda_difference
from hipport.rules.ruleset import builtin_rules
from hipport.syntax.document import Document

ORIGINAL = '#if A\nint x = f("a");\n#endif\n#define N 1\nint y;\n'


def difference(text):
    before, after = (Document(each, builtin_rules().builds) for each in (ORIGINAL, text))
    return first_cuda_difference(before, after, ["<<<", ">>>"])


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("#if A", "#if A || defined(__HIPCC__)  // Note.", False),
        ("int y;\n", "#ifdef USE_ROCM\nlong y;\n#else\nint  y;\n#endif\n", False),
        ("#if A", "#if A || B", True),
        ('"a"', '"b"', True),
        ("N 1\n", "N 1 ", True),
        ("#endif\n#define N 1\n", "#define N 1\n#endif\n", True),
        ("int y;\n", "#ifdef USE_ROCM\nint y;\n#endif\n", True),
        ("int y;\n", "#ifdef OTHER\nlong y;\n#else\nint y;\n#endif\n", True),
        ("int y;\n", "#ifndef USE_ROCM\nint y;\n", True),
    ],
)
def test_changes_to_the_cuda_side_are_seen(old, new, changes):
    assert bool(difference(ORIGINAL.replace(old, new))) is changes


def test_a_conversion_that_changes_the_cuda_side_is_refused(monkeypatch):
    monkeypatch.setattr("hipport.syntax.guard_marks.opening_line", lambda *_: "#if !defined(USE_ROCM)")
    assert convert(SHUFFLE) == (SHUFFLE, [("safety-check", 1)])


def test_a_conversion_that_does_not_settle_is_refused(monkeypatch):
    monkeypatch.setattr("hipport.engine.conditionals.edit.emulating", lambda text, *_: f"({text})")
    text = "#if __CUDACC__\n#endif\n"
    assert convert(text) == (text, [("safety-check", 1)])
