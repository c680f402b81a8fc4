import pytest

from hipport.syntax.lexer import NAME, mask


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a /* b */ c // d\ne", "a c e"),
        ('a "b \\" c" d', "a d"),
        ("a '\"' b '\\'' c L'\"' d", "a b c L d"),
        ("a 1'000 b 0xff'ff c", "a b ff c"),
        ('R"x(a )" b)x" c', "R c"),
        ('BAR"(" a ")" b', "BAR a b"),
        ("// a \\\n b\nc", "c"),
        ("// a \\\r\n b\r\nc", "c"),
        ('"a \\\n b" c', "c"),
        ('"a \\\\\n" b" c', "c"),
        ('"never closed /* a\nb', "b"),
        ("/\\\n* a *\\\n/ b", "b"),
        ("#error don't\na", "error don t a"),
        ("spl\\\nit\\\r\nup next", "splitup next"),
        ("a /* never closed\nb", "a"),
        ('"//" a "/*" b', "a b"),
    ],
)
def test_only_code_survives_masking(text, names):
    code = mask(text)
    assert len(code) == len(text)
    assert NAME.findall(code) == names.split()


def test_only_logical_line_ends_survive_masking():
    assert mask('a \\\n b /* c\n d */ R"(\n)"\ne // f\n').count("\n") == 2
