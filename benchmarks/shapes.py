"""Files of awkward shapes, by size. At size 10 each is larger than real code has it."""

from collections.abc import Callable

_SITE = "v += __shfl_down_sync(0xffffffff, v, 1);"


def _kernel(body: str) -> str:
    return f"__device__ int f(int v, int* p) {{\n{body}\n  return v;\n}}\n"


def _each(template: str, count: int) -> str:
    return "".join(template.replace("@", str(number)) for number in range(count))


SHAPES: dict[str, Callable[[int], str]] = {
    "a 1 MB table": lambda size: (
        "__constant__ int table[] = {\n" + "  {0x1234, 0x5678},\n" * (5000 * size) + "};\n" + _kernel(_SITE)
    ),
    "a 1 MB line": lambda size: _kernel("v += p[1] * 2; " * (6700 * size) + _SITE),
    "1,000 `else if`s": lambda size: _kernel(_each(f"  if (v == @) {_SITE}\n  else ", 100 * size) + "v = 0;"),
    "1,000 `#elif`s": lambda size: _kernel(
        "#if __CUDA_ARCH__ == 0\n" + _each(f"#elif KIND == @\n  {_SITE}\n", 100 * size) + "#endif"
    ),
    "10,000 sites in a row": lambda size: _kernel(f"  {_SITE}\n" * (1000 * size)),
    "10,000 sites apart": lambda size: _kernel(f"  {_SITE}\n  p[v] = v;\n" * (1000 * size)),
    "10,000 sites on a line": lambda size: _kernel(f"{_SITE} " * (1000 * size)),
    "10,000 sites in a macro": lambda size: "#define ALL \\\n" + f"  {_SITE} \\\n" * (1000 * size) + "\n",
    "10,000 sites in a statement": lambda size: _kernel(
        "  v = 0\n" + "    + __shfl_down_sync(0xffffffff, v, 1)\n" * (1000 * size) + ";"
    ),
    "10,000 kernels and launches": lambda size: _each(
        "__global__ void k@(int* p) { p[threadIdx.x] = 1; }\n"
        "void f@(int* p) { cudaMalloc(&p, 4); k@<< <1, 32>> >(p); }\n",
        1000 * size,
    ),
    "10,000 `asm` statements": lambda size: _kernel(
        '  asm("add.s32 %0, %0, 1;" : "+r"(v));\n  p[v] = v;\n' * (1000 * size)
    ),
    "10,000 architecture tests": lambda size: _kernel(
        "#if __CUDA_ARCH__ >= 700\n  v++;\n#else\n  v--;\n#endif\n" * (1000 * size)
    ),
    "1,000 overloads": lambda size: _each("struct S@; __device__ void f(S@);\nvoid f(S@ s) {}\n", 100 * size),
    "1,000 derived classes": lambda size: (
        "template <class T> struct Base { __device__ int g(); };\n"
        + _each(
            "template <class T> struct C@ : Base<T> {\n  __device__ int f() { return g(); }\n};\n", 100 * size
        )
    ),
    "10,000 macros": lambda size: _each("#define M@(v) __shfl_sync(~0u, cuda##v, @)\n\n", 1000 * size),
}
