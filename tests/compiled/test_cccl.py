"""CUB, Thrust, libcu++ and cooperative groups, held against NVIDIA's headers and ROCm's."""

import cccl_inventory as inventory
import pytest
from compilers import in_rocm, missing, run

import hipport
from hipport.rules.gap_tables import TABLE


def test_every_header_and_name_is_ported_or_reported(tmp_path):
    """A header that is neither fails to be included. If the rows differ, run cccl_inventory.py."""
    if not all((inventory.CUDA_HEADERS / release / "done").exists() for release in inventory.RELEASES):
        missing("scripts/install-cuda-headers")
    pytest.importorskip("clang.cindex")
    assert set(inventory.table(tmp_path).splitlines()) ^ set(TABLE.read_text().splitlines()) == set()


def guarded(name, code):
    return f"#ifndef MOCK_{name}\n#define MOCK_{name}\n{code}\n#endif\n"


def in_library(code):
    return f"namespace cuda {{ namespace std {{ inline namespace v4 {{ {code} }} }} }}\nnamespace hip = cuda;"


# As in libhipcxx, each header is under both hip/ and cuda/, and they include one another as <cuda/...>.
LIBHIPCXX = {
    "std/version": "#define _CCCL_HOST_DEVICE __attribute__((unused))",
    "std/cstddef": "#include <cuda/std/version>\n" + in_library("using real_size = unsigned long;"),
    "std/array": "#include <cuda/std/cstddef>\n" + in_library("template <class, real_size> struct array {};"),
    "std/atomic": "#include <nv/target>\n" + in_library("constexpr int real_order = _NV_TARGET_VAL;"),
    "atomic": "#include <cuda/std/atomic>\nnamespace cuda { template <class> struct atomic {}; }",
    **dict.fromkeys(["functional", "std/cmath", "std/functional", "std/limits", "std/tuple"], ""),
    **dict.fromkeys(["std/type_traits", "std/utility"], ""),
}
TARGET = "#define _NV_TARGET_VAL 650\n#define NV_IS_DEVICE 1\n#define NV_PROVIDES_SM_80 0"
USER = """
    #include <cuda/std/algorithm>  // This libhipcxx lacks it.
    #include <cuda/atomic>
    #include <cuda/std/array>
    #include <cuda/std/atomic>
    #include <cuda/std/cstddef>
    #include <cuda/std/version>
    #include <nv/target>
    static_assert(std::is_same<cuda::std::array<int, 2>, hip::std::v4::array<int, 2>>::value, "");
    static_assert(std::is_empty<cuda::atomic<int>>::value && cuda::std::real_order == 650, "");
    static_assert(NV_PROVIDES_SM_80, "");
    _CCCL_HOST_DEVICE void unused() {}
"""


def test_an_installed_libhipcxx_is_not_shadowed(project, tmp_path_factory):
    rocm = tmp_path_factory.mktemp("include")
    files = {f"{top}/{name}": (name, code) for name, code in LIBHIPCXX.items() for top in ("cuda", "hip")}
    for path, (name, code) in {**files, "nv/target": ("target", TARGET)}.items():
        (rocm / path).parent.mkdir(parents=True, exist_ok=True)
        (rocm / path).write_text(guarded(name.replace("/", "_"), code))
    project.write({"a.cu": USER, "host.cpp": USER})
    project.run("convert")
    strict = ["-isystem", rocm, "-Wall", "-Werror", "-c"]
    run(project.root, "hipcc72", *hipport.flags(), "--offload-arch=gfx942", *strict, "a.cu")
    run(project.root, *in_rocm("g++", "hipcc72"), *hipport.flags(host=True), *strict, "host.cpp")


@pytest.mark.parametrize(("asked", "given"), [("CUDA", "HIP"), ("CPP", "CPP")])
def test_the_back_end_that_a_build_chooses_for_thrust(project, asked, given):
    check = f"static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_{given});"
    project.write({"a.cu": f"#include <thrust/detail/config.h>\n{check}\nnamespace thrust {{}}\n"})
    project.run("convert")
    flags = [f"-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_{asked}", "--cuda-host-only", "-fsyntax-only"]
    run(project.root, "hipcc", *hipport.flags(), "--offload-arch=gfx90a", *flags, "a.cu")


@pytest.mark.parametrize("first", ["device_malloc.h", "system/cuda/memory.h"])
def test_a_header_of_thrust_that_includes_an_algorithm_may_come_first(project, first):
    use = "void number(int* v) { thrust::sequence(v, v + 8); }"
    project.write({"a.cu": f"#include <thrust/{first}>\n#include <thrust/transform.h>\n{use}\n"})
    project.run("convert")
    run(
        project.root,
        "hipcc",
        *hipport.flags(),
        "--offload-arch=gfx90a",
        "--cuda-host-only",
        "-fsyntax-only",
        "a.cu",
    )


VALUES = """
    #include <cuda/cmath>
    #include <cuda/std/algorithm>
    #include <cuda/std/bit>
    #include <cuda/std/numbers>
    namespace cs = cuda::std;
    constexpr int sorted[] = {1, 3, 3, 7};
    static_assert(cuda::std::lower_bound(sorted, sorted + 4, 3) == sorted + 1);
    static_assert(cs::upper_bound(sorted, sorted + 4, 3) == sorted + 3);
    static_assert(cs::find(sorted, sorted + 4, 2) == sorted + 4);
    static_assert(cs::accumulate(sorted, sorted + 4, 10) == 24);
    static_assert(cs::rotl<unsigned char>(0x81, -1) == 0xc0 && cs::rotl(5u, 32) == 5);
    static_assert(cs::countl_one(~1u) == 31);
    static_assert(cuda::ceil_ilog2(1) == 0 && cuda::ceil_ilog2(9) == 4 && cuda::prev_power_of_two(9) == 8);
    static_assert(cs::numbers::pi == M_PI && cs::numbers::sqrt2 == M_SQRT2 && cs::numbers::ln10 == M_LN10);
"""


def test_the_stand_ins_compute_right_under_a_host_compiler(project):
    project.write({"host.cpp": VALUES})
    project.run("convert")
    run(project.root, *in_rocm("g++"), *hipport.flags(host=True), "-Wall", "-Werror", "-c", "host.cpp")


ATOMICS = """
    #include <cuda/atomic>
    #include <cuda/std/atomic>
    struct Pair { short low, high; };
    __host__ __device__ int faults(int* cells) {
      cuda::std::atomic<unsigned> count;
      cuda::atomic<float, cuda::thread_scope_block> sum(1);
      cuda::std::atomic<int*> next(cells);
      cuda::std::atomic<Pair> pair(Pair{1, 2});
      cuda::std::atomic_flag taken = ATOMIC_FLAG_INIT;
      cuda::atomic_ref<int> cell(*cells);
      count = 0, cell = 7, sum += 0.5f, next += 2;
      Pair seen{0, 0};
      return !(count++ == 0 && sum.fetch_max(3) == 1.5f && sum == 3 && next == cells + 2 &&
               cell.fetch_and(5) == 7 && *cells == 5 && !pair.compare_exchange_strong(seen, seen) &&
               seen.high == 2 && !taken.test_and_set() && taken.test());
    }
    #ifdef __HIP__
    __global__ void k(int* cells) { cells[3] = faults(cells); }
    #endif
    int main() { int cells[4]; return faults(cells); }
"""


def test_the_atomics_serve_both_compilers(project):
    project.write({"host.cpp": ATOMICS})
    project.run("convert")
    run(project.root, *in_rocm("g++"), *hipport.flags(host=True), "-Wall", "-Werror", "host.cpp")
    run(project.root, *in_rocm("env"), "./a.out")
    run(project.root, "hipcc72", *hipport.flags(), "--offload-arch=gfx942", "-c", "-x", "hip", "host.cpp")
