import pytest

from hipport.syntax.preprocessor.conditions import evaluate, parse, residue

MACROS = {"ONE": 1, "ARCH": 800, "OFF": None}


@pytest.mark.parametrize(
    ("condition", "value"),
    [
        ("ARCH >= 700 && defined ONE", 1),
        ("defined(OFF) or not ONE", 0),
        ("OFF + 2 * 3 << 1", 12),
        ("-7 / 2 == -3 && -7 % 2 == -1", 1),
        ("010 + 0x10u + 0b1 + 1'000L", 1025),
        ("ONE ? ARCH : OTHER", 800),
        ("OTHER || ONE", 1),
        ("OTHER && OFF", 0),
        ("OTHER && ONE", None),
        ("__has_include(<a/b.h>) && ONE", None),
        ("1 / OFF", None),
        ("(ONE", None),
        ("", None),
        ("(" * 5000 + "1" + ")" * 5000, None),
        (" || ".join(["OFF"] * 5000), 0),
    ],
    ids=lambda value: str(value)[:40],
)
def test_evaluation(condition, value):
    assert evaluate(parse(condition), MACROS) == value


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("A && B", "(A && B) || defined(OFF)", True),
        ("A && B && C", "A && (B && !defined(OFF)) && C", True),
        ("A > B", "defined(OFF) ? 1 : A > B", True),
        ("A && B", "A || B", False),
        ("A > 1", "A > 2", False),
        ("A", "A || defined(ONE)", False),
    ],
)
def test_residues_tell_neutral_edits_from_others(one, other, same):
    assert (residue(parse(one), MACROS) == residue(parse(other), MACROS)) is same
