"""Sources, settings and rules as people save them give the same port, or a message with the cause."""

import pytest
from support import SHUFFLE, convert

import hipport
from hipport.syntax.guard_marks import tokens_of

TEXT = """\
int x = __activemask();  // 注: 表示
#define VOTE(p) \\
  __ballot_sync(~0u, p)
#ifdef __CUDA_ARCH__  /* 能 */
int y;
#endif
int z = __activemask();
"""
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "latin-1": lambda text: text.replace("注", "é").encode("latin-1", "replace"),
    "shift-jis": lambda text: text.encode("shift-jis"),
    "gbk": lambda text: text.encode("gbk"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "tabs": lambda text: (
        text.replace("  __ballot", "\t__ballot").replace("  hipport::", "\thipport::").encode()
    ),
    "no final line end": lambda text: text.removesuffix("\n").encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_keep_the_form_in_which_they_were_saved(project, save):
    file = project.root / "a.cu"
    file.write_bytes(save(TEXT))
    file.chmod(0o444)
    project.run("convert")
    assert file.read_bytes() == save(convert(TEXT)[0])
    assert file.stat().st_mode & 0o777 == 0o444
    project.run("check")
    project.run("revert")
    neutral = TEXT.replace(
        "ifdef __CUDA_ARCH__", "if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)"
    )
    assert project.snapshot() == {"a.cu": save(neutral)}


def test_each_guard_takes_the_line_ends_of_its_own_lines(project):
    first, second = "int x = __activemask();\nint y;\n", "int z = __activemask();\r\n"
    project.write({"a.cu": (first + second).encode()})
    project.run("convert")
    assert project.snapshot()["a.cu"].decode() == convert(first)[0] + convert(second)[0]
    project.run("revert")
    assert project.snapshot() == {"a.cu": (first + second).encode()}


@pytest.mark.parametrize(
    "name",
    [
        "A.CU",
        "a.Cuh",
        "a.inl",
        "a.hpp",
        "a.cu.cc",
        "my files (2)/é 表.cu",
        "-a.cu",
        "[a]*.cu",
        "caf\udce9.cu",
    ],
)
def test_file_names(project, name):
    project.write({name: SHUFFLE})
    project.run("convert", "--", name)
    assert project.read(name) == convert(SHUFFLE)[0]
    project.run("check")
    project.run("revert")
    assert project.snapshot() == {name: SHUFFLE.encode()}


@pytest.mark.parametrize(
    "before",
    [
        'auto s = R"x(\n#if /* " __shfl_sync( )")x";\n',
        "int n = 1'000'000, c = '\"';\n",
        "// a comment that goes on \\\n__shfl_sync(~0u, v, 0);\n",
        "// so does this one \\ \n#if\n",
        "/\\\n* split */ int spl\\\nit;\n",
        "#  if defined A\n  # /* why */ else\n\t#\tendif\n",
        "#if 0\nit's { broken ( \" code\n'tis __shfl_sync(\n#endif\n",
        "\f\n#error isn't \"closed\n",
    ],
)
def test_what_stands_before_a_site_does_not_change_its_port(before):
    assert convert(before + SHUFFLE) == (before + convert(SHUFFLE)[0], [])


def test_a_name_with_a_line_splice_in_it_is_ported_by_the_header(project):
    project.write({"a.cu": SHUFFLE.replace("__shfl_", "__shfl\\\n_") + "cuda\\\nStream_t s;\n"})
    project.run("convert")
    assert "#define __shfl_sync " in project.header
    assert "#define cudaStream_t " in project.header


def test_include_cycles_and_loops_of_links(project):
    project.write({"a.cu": '#include "b.h"\n', "b.h": '#include "c.h"\n#include "b.h"\n#include "loop.h"\n'})
    project.write({"c.h": '#include "alias.h"\n' + SHUFFLE})
    for name, target in {"alias.h": "b.h", "loop.h": "loop.h", "here": ".", "gone.cu": "nothing"}.items():
        (project.root / name).symlink_to(target)
    project.run("convert")
    assert tokens_of(convert(SHUFFLE)[0]) in tokens_of(project.read("c.h"))
    assert (project.root / "alias.h").is_symlink()
    assert "loop.h: Too many levels of symbolic links" in project.run("convert", "loop.h", exit_code=2).stderr


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (("int a;\n// 表\n" + SHUFFLE).encode("shift-jis"), 2, "Shift-JIS or GBK"),
        (('// 表示\nauto s = "能"; int b;\n' + SHUFFLE).encode("shift-jis"), 2, "Shift-JIS or GBK"),
        (("// \u4e57\n" + SHUFFLE).encode("gbk"), 1, "Shift-JIS or GBK"),
        (("int a;\n// note\r" + SHUFFLE).encode(), 2, "lone CR"),
        (("int a;\r#define B\n" + SHUFFLE).encode(), 1, "lone CR"),
        (SHUFFLE.encode("utf-16-le"), 1, "UTF-16 with no BOM"),
        (SHUFFLE.encode("utf-32"), 1, "UTF-32"),
        (SHUFFLE.encode("utf-16")[:-1], 1, "utf-16"),
    ],
)
def test_what_cannot_be_read_for_certain_is_named_and_left_alone(project, content, line, cause):
    project.write({"a.cu": content})
    project.run("convert", exit_code=1)
    [finding] = hipport.plan().findings
    assert (finding.path, finding.line) == ("a.cu", line)
    assert cause in finding.message
    assert project.snapshot()["a.cu"] == content


@pytest.mark.parametrize("start", ["// 表\n// 示\n".encode("shift-jis"), b"/* a\rb */ int c;\r\r\n"])
def test_such_bytes_are_no_obstacle_where_they_change_nothing(project, start):
    project.write({"a.cu": start + SHUFFLE.encode()})
    project.run("convert")
    assert project.snapshot()["a.cu"] == start + convert(SHUFFLE)[0].encode()


SETTINGS = "# Réglages\nrules = ['own.yaml']\n"
RULE = """\
id: own
kind: shim
summary: Café.
reason: Needed.
provides: [first]
code: |
  #define OWN \\
    1
"""


@pytest.mark.parametrize(
    ("name", "form"),
    [("hipport.toml", form) for form in ("crlf", "bom", "no final line end")]
    + [("own.yaml", form) for form in ("crlf", "cr", "bom", "utf-16", "no final line end")],
)
def test_settings_and_rules_in_other_forms(project, name, form):
    files = {"a.cu": SHUFFLE, "hipport.toml": SETTINGS, "own.yaml": RULE}
    project.write(files | {name: SAVED[form](files[name])})
    project.run("convert")
    assert "// [own] Café.\n#define OWN \\\n  1\n" in project.header


@pytest.mark.parametrize(
    ("name", "form"), [("hipport.toml", "latin-1"), ("hipport.toml", "utf-16"), ("own.yaml", "latin-1")]
)
def test_settings_and_rules_that_cannot_be_read(project, name, form):
    files = {"a.cu": SHUFFLE, "hipport.toml": SETTINGS, "own.yaml": RULE}
    project.write(files | {name: SAVED[form](files[name])})
    message = project.run("convert", exit_code=2).stderr
    assert name in message
    assert "UTF-8" in message
