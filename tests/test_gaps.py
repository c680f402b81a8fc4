"""Names of CUB, Thrust, libcu++ and cooperative groups that ROCm lacks are reported, and no others."""

import pytest

from hipport.engine.library_gaps import find_gaps
from hipport.engine.lints import find_hits
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.project.settings import Settings
from hipport.rules.gap_tables import library_gaps
from hipport.rules.matchers import Names
from hipport.rules.ruleset import builtin_rules

CUB = "#include <cub/cub.cuh>\n"
THRUST = "#include <thrust/sort.h>\n"


def gaps_in(text, header=""):
    files = {"a.cu": f'#include "own.h"\n{text}\n', "own.h": f"{header}\n"}
    roles = dict.fromkeys(files, Role.OWN)
    workspace = Workspace(roles, lambda path: files[path].encode(), builtin_rules(), Settings())
    document, context = workspace.document("a.cu"), workspace.context("a.cu")
    hits = find_gaps(document, context, find_hits(document, context))
    return [(hit.rule.id.removeprefix("cccl-name-"), hit.name) for hit in hits]


@pytest.mark.parametrize(
    ("text", "header", "found"),
    [
        ("cub::ScanTileState<int> state;", "", ("missing", "cub::ScanTileState")),
        ("auto e = ::cub :: DeviceCopy :: Copy(a, b);", "", ("missing", "cub::DeviceCopy::Copy")),
        ("auto e = cub::DeviceMerge::MergeKeys(a);", "", ("needs-rocm7", "cub::DeviceMerge::MergeKeys")),
        ("cub::TexRefInputIterator<int, 1> at;", "", ("removed", "cub::TexRefInputIterator")),
        ("cuda::std::mdspan<int, Shape> view;", "", ("missing", "cuda::std::mdspan")),
        ("void f() { cuda::std::reverse(a, b); }", "", ("needs-cxx20", "cuda::std::reverse")),
        ("void f() { cuda::ptx::fence(a); }", CUB, ("missing", "cuda::ptx::fence")),
        (
            "cs::bitset<8> b;",
            "namespace c = ::cuda; namespace cs = c::std;",
            ("missing", "cuda::std::bitset"),
        ),
        (
            "void f() { reduce_into(a); }",
            f"{THRUST}using namespace thrust;",
            ("missing", "thrust::reduce_into"),
        ),
        ("void f() { ptx::fence(a); }", f"{CUB}using namespace cuda;", ("missing", "cuda::ptx::fence")),
        ("using thrust::transform_n;", "", ("missing", "thrust::transform_n")),
        ("#define AT(x) thrust::make_strided_iterator(x)", "", ("missing", "thrust::make_strided_iterator")),
        ("cuda::std::latch done(1);", "namespace my::cuda { int other; }", ("missing", "cuda::std::latch")),
        ("#if CUB_CPP_DIALECT >= 2017\n#endif", "", ("missing", "CUB_CPP_DIALECT")),
    ],
)
def test_a_missing_name_is_reported_however_it_is_reached(text, header, found):
    assert gaps_in(text, header) == [found]


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("auto e = cub::DeviceScan::ExclusiveSum(a); cuda::std::tuple<int> t; thrust::cuda::par;", CUB),
        (
            "void f() { cuda::launch(k); cuda::stream s; }",
            f"{THRUST}namespace cuda {{ void launch(K); struct stream; }}",
        ),
        ("void f() { cuda::device::count(); }", f"{THRUST}namespace my::cuda::device {{ int count(); }}"),
        ("void f() { cuda::launch(k); }", "#include <other/library.h>"),
        ("void f() { cv::cuda::stream s; at::cuda::event e; std::bitset<8> b; }", THRUST),
        ("void f() { Mutex(a); queue.SmVersion(); }", f"{CUB}using namespace cub; void Mutex(int);"),
        ("void f(int SMEM) { g(SMEM < 1); }", f"{CUB}using namespace cub;"),
        ("#if !defined(USE_ROCM)\ncub::ScanTileState<int> state;\n#endif", CUB),
        ("#ifdef CUB_CPP_DIALECT\n#elif defined(_CCCL_API)\n#endif", CUB),
        ("int dialect = CUB_CPP_DIALECT;", "#define CUB_CPP_DIALECT 2017"),
        ('// cub::ScanTileState\nauto text = "cub::ScanTileState";', CUB),
        ("int version = cub::PtxVersion(v);  // Another rule has more to say.", CUB),
        ("namespace a = b; namespace b = a; a::mdspan view;", CUB),
    ],
)
def test_other_names_are_left_alone(text, header):
    assert gaps_in(text, header) == []


def test_every_row_of_the_table_is_reported():
    names = sorted(library_gaps().lints)
    text = "\n".join(f"auto use{number} = {name};" for number, name in enumerate(names))
    files = {"a.cu": f"{CUB}{text}\n".encode()}
    workspace = Workspace({"a.cu": Role.OWN}, files.get, builtin_rules(), Settings())
    hits = find_gaps(workspace.document("a.cu"), workspace.context("a.cu"))
    assert sorted(hit.name for hit in hits) == names


def test_the_lints_that_list_names_list_only_missing_ones():
    for rule in map(
        builtin_rules().lint, ["cub-part-missing", "group-feature-unported", "semaphore-unported"]
    ):
        states = {
            library_gaps().lints.get(f"{rule.where.namespace}::{name}") for name in rule.matcher(Names).names
        }
        assert states == {"cccl-name-missing"}, rule.id
