import re

import pytest
from support import SHUFFLE, convert, source, without_hashes

from hipport import Style
from hipport.syntax.guard_marks import fingerprint, opening_line

# Lines that start with > are those that one guard must wrap.
PLACES = {
    "unbraced if and else": """
        void f() {
          if (a)
        >   x = __shfl_sync(m, x, 0);
          else
        >   __syncwarp();
          y++;
        }""",
    "body after pragma unroll": """
        void f() {
        #pragma unroll
          for (int i = 0; i < 4; i++)
        >   x += __shfl_sync(m, x, i);
        }""",
    "loop header after pragma unroll": """
        void f() {
        #pragma unroll
        > for (int i = 0;
        >      i < __popc(__activemask()); i++) {
            x++;
          }
        }""",
    "if and while headers": """
        void f() {
        > if (__any_sync(m, p))
            return;
          do {
            x++;
        > } while (__all_sync(m, p));
        }""",
    "case labels": """
        void f() {
          switch (k) {
            case Mode::kFast:
        >     x = k ? __fadd_rn(a, b) : c;
              break;
            default:
            retry:
        >     __syncwarp();
          }
        }""",
    "adjacent statements share, and nested sites too": """
        void f() {
          a = 1;
        > b = __fadd_rn(__fmul_rn(a, a),
        >               a);
        > __syncwarp();
          c = 2;
        }""",
    "initialiser list": """
        void f() {
        > float2 v = {
        >   __fadd_rn(a, b),
        >   c};
        }""",
    "whole define": """
        >#define SUM(v) \\
        >  do { v += __shfl_sync(m, v, 1); } while (0)
        #define OTHER 1""",
    "comment that runs on": """
        void f() {
        > __syncwarp(); /* one
        >   two */ x++;
          y++;
        }""",
    "statement around a macro call": """
        void f() {
        > CHECK(__any_sync(m, p),
        >       "text");
        }""",
    "lambda that is no argument": """
        void f() {
          auto g = [&] {
        >   return __activemask();
          };
        }""",
    "function opened in both branches": """
        #ifdef WIDE
        void f(long x) {
        #else
        void f(int x) {
        #endif
        > __syncwarp();
        }""",
}


@pytest.mark.parametrize("marked", PLACES.values(), ids=PLACES)
def test_guard_wraps_exactly_the_marked_lines(marked):
    marked = source(marked) + "\n"
    result, remaining = convert(re.sub("(?m)^>", "", marked))
    cuda_side = re.sub(
        r"(?s)#if defined\(USE_ROCM\)\n.*?#else\n(.*?)#endif\n",
        lambda guard: re.sub("(?m)^(?=.)", ">", guard[1]) + "|",
        without_hashes(result),
    )
    assert cuda_side == re.sub(r"(?m)(^>.*\n)(?!>)", r"\1|", marked)
    assert not remaining


UNGUARDED = {
    "inside macro arguments": "void f() {\n  DISPATCH(t, [&] {\n    __syncwarp();\n  });\n}\n",
    "across an #if": "void f() {\n  g(__activemask(),\n#if A\n    1\n#endif\n  );\n}\n",
    "very long statement": "int x = __activemask()" + "\n  + 1" * 30 + ";\n",
    "name with a line splice": "void f() { __sync\\\nwarp(); }\n",
    "own overload": "V __shfl_sync(unsigned m, V v, int l) { return {__shfl_sync(m, v.x, l)}; }\n",
}


@pytest.mark.parametrize("text", UNGUARDED.values(), ids=UNGUARDED)
def test_header_serves_where_a_guard_cannot_stand(project, text):
    project.write({"a.cu": text})
    project.run("convert")
    assert project.read("a.cu") == text
    assert re.search(r"#define __\w+ hipport", project.header)


@pytest.mark.parametrize(
    "text",
    [
        '// __syncwarp();\nconst char* s = "__fadd_rn(a, b)", *r = R"(__activemask())";\n',
        "void f() { model.__syncwarp(); mine::__activemask(); cudaMyThing(); }\n",
        "#if 0\n__syncwarp(); it's broken (\n#endif\n",
        "#ifndef USE_ROCM\nint x = __shfl_sync(m, v, 0);\n#endif\n",
        "#ifdef __HIP_PLATFORM_AMD__\nint x = own(v);\n#else\nint x = __shfl_sync(m, v, 0);\n#endif\n",
    ],
)
def test_left_alone(text):
    assert convert(text) == (text, [])


def test_ptx_in_macro_arguments_is_guarded_around_the_whole_call():
    text = 'void f() {\n  EACH(i, {\n    asm("mov.u32 %0, %%laneid;" : "=r"(x));\n  });\n}\n'
    result, remaining = convert(text, Style.HEADER)
    assert "(USE_ROCM)\n  EACH(i, {\n    (x = hipport::lane_id());\n  });\n#else" in without_hashes(result)
    assert not remaining


def test_ptx_that_no_guard_can_reach_is_reported():
    text = 'void f() {\n  EACH(i, {\n#pragma unroll\n    asm("mov.u32 %0, %%laneid;" : "=r"(x));\n  });\n}\n'
    assert convert(text) == (text, [("guard-impossible", 4)])


def test_guard_is_indented_in_a_file_that_indents_its_conditionals():
    result, _ = convert("void f() {\n  #if A\n  a();\n  #endif\n  __syncwarp();\n}\n")
    assert "\n  #if defined(USE_ROCM)\n  hipport::syncwarp();\n  #else\n" in without_hashes(result)


def test_the_stored_hash_never_changes():
    assert fingerprint("    v += hipport::shfl_xor(ALL_LANES, v, gap);\n") == "dabb"


class TestLaterEdits:
    @pytest.fixture(autouse=True)
    def converted(self, project):
        project.write({"a.cu": SHUFFLE})
        project.run("convert")

    def test_rocm_branch_follows_the_cuda_branch(self, project):
        project.edit("a.cu", "__shfl_sync(~0u, v, 0)", "__shfl_up_sync(~0u, v, 7)")
        lacking = ("hip_compat/cuda_to_hip.h", 1, "generated-file-outdated")
        assert project.findings() == [("a.cu", 2, "guard-outdated"), lacking]
        project.run("convert")
        assert project.read("a.cu") == convert(SHUFFLE.replace("sync(~0u, v, 0", "up_sync(~0u, v, 7"))[0]

    def test_guard_goes_with_its_last_site(self, project):
        project.edit("a.cu", "__shfl_sync(~0u, v, 0)", "v")
        project.run("convert")
        assert project.read("a.cu") == SHUFFLE.replace("__shfl_sync(~0u, v, 0)", "v")

    def test_new_neighbour_joins_the_guard(self, project):
        project.edit("a.cu", "#if", "  __syncwarp();\n#if")
        assert ("a.cu", 2, "syncwarp") in project.findings()
        project.run("convert")
        assert project.read("a.cu") == convert(SHUFFLE.replace("  return", "  __syncwarp();\n  return"))[0]

    def test_reformatting_causes_no_churn(self, project):
        project.edit("a.cu", "hipport::shfl(~0u, v, 0);", "hipport::shfl(\n      ~0u, v, 0);  // Why.")
        project.edit("a.cu", "#else", "#  else")
        assert project.findings() == []

    def test_edited_branch_is_neither_overwritten_nor_reverted(self, project):
        project.edit("a.cu", "hipport::shfl(~0u, v, 0)", "hipport::shfl_up(~0u, v, 1)")
        project.edit("a.cu", "__shfl_sync(~0u, v, 0)", "__shfl_sync(~0u, v, 2)")
        edited = project.read("a.cu")
        project.run("convert")
        assert "shfl_up" in project.header
        assert "edit-kept" in project.run("revert").stdout
        assert project.read("a.cu") == edited

    def test_revert_keeps_later_edits(self, project):
        project.edit("a.cu", "__shfl_sync(~0u, v, 0)", "__shfl_sync(~0u, v, 9)")
        project.edit("a.cu", "first", "tenth")
        project.run("revert")
        assert project.snapshot() == {"a.cu": SHUFFLE.replace("0)", "9)").replace("first", "tenth").encode()}

    def test_switching_style_takes_the_guards_out_and_is_remembered(self, project):
        project.run("convert", "--style", "header")
        assert project.read("a.cu") == SHUFFLE
        assert "#define __shfl_sync hipport::shfl" in project.header
        project.run("check")


def test_a_pinned_guard_lasts_until_its_cuda_branch_changes():
    rocm, cuda = "long x;\n", "int x;\n"
    text = f"{opening_line(rocm, pinned_to=cuda)}\n{rocm}#else\n{cuda}#endif\n"
    assert convert(text)[0] == text
    assert convert(text.replace(cuda, "short x;\n"))[0] == "short x;\n"


def test_a_block_of_ptx_stays_one_statement_in_a_macro_and_keeps_crlf():
    asm = 'asm("add.cc.u32 %0, %0, %2; addc.u32 %1, %1, 0;" : "+r"(l), "+r"(h) : "r"(n++))'
    result, remaining = convert(f"#define ADD(l, h) {asm}\r\n")
    assert "\\\r\n  const auto ptx_in2 = (n++); \\\r\n" in result
    assert not re.search("(?<!\r)\n", result)
    assert not remaining


@pytest.mark.parametrize(
    ("head", "statement", "ported"),
    [
        ("template <class T> __device__ void f(Row<T> row)", "row.at<1>();", "row.template at<1>"),
        ("__device__ void f(Row<int>& row)", "static_assert(row.size);", "remove_reference"),
    ],
)
def test_guards_do_not_push_a_declaration_out_of_sight(head, statement, ported):
    row = "template <class T> struct Row { static const int size = 1; template <int> __device__ T at(); };\n"
    body = f"  {statement}\n  {'pause(); ' * 20}\n" * 200
    assert convert(f"{row}{head} {{\n{body}}}\n")[0].count(ported) == 200
