"""`convert --semantic` repairs a macro of one file for the use that another makes of it."""

from compilers import require, run

import hipport

MACROS = """
    #define ELEMENTWISE(T, sign) __host__ __device__ void operator sign##=(T& a, T b) { a.x sign##= b.x; }
    #define AT(row, i) row.at<i>(1)
    #define TILE(T, name) __shared__ T name[4]
"""
USES = """
    #include "macros.cuh"
    ELEMENTWISE(float2, +)
    __global__ void step(float2* v) { v[0] += v[1]; }

    struct Tally { Tally() {} int hits; };
    struct Bin { Tally tally; };
    struct Scoped { ~Scoped() {} int hits; };
    template <class T> __global__ void count(int* out) {
      TILE(T, a);
      TILE(T, b);
      *out = a + 1 == b;
    }
    template __global__ void count<Tally>(int*);
    template <class T> __global__ void size(T* out) {
      __shared__ T one;
    }
    template __global__ void size(Bin*);
    template <class T> __global__ void last(T* out) {
      __shared__ T one;
    }
    template __global__ void last(Scoped*);

    template <class T> struct Row { template <int I> __device__ T at(int) const { return I; } };
    template <class T> __global__ void second(Row<T> row, T* out) { *out = AT(row, 1); }
    template __global__ void second(Row<int>, int*);
"""


def test_macros_are_repaired_under_guards(project, monkeypatch):
    monkeypatch.setenv("HIPCC", require("hipcc"))
    project.write({"macros.cuh": MACROS, "a.cu": USES})
    before = project.read("macros.cuh")
    assert "compile-error" not in project.run("convert", "--semantic").stdout
    assert "row.template at<i>(1)" in project.read("macros.cuh")
    assert hipport.plan().changes == ()
    run(project.root, "hipcc", *hipport.flags(), "--offload-arch=gfx90a", "-c", "a.cu")
    project.run("revert")
    assert project.read("macros.cuh") == before
