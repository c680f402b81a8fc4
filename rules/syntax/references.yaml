id: constant-through-reference
kind: rewrite
summary: A constant expression names a static member by its class, and not through a reference.
reason: Before C++23, clang does not take a reference into a constant expression, even if it is not read.
anchors: [constexpr, static_assert]
find: '(?: static_assert | constexpr ) (?= [^;{}]* \. ) (?: \s* \( | [^;{}()=]* = ) (?P<OBJECT> [^;{}]* )'
where: {through-reference: true}
replace: "std::remove_reference<decltype($OBJECT)>::type::"
examples:
  match:
    - code: |
        struct Grid { static constexpr int kCells = 64; float size; };
        __device__ float cell(const Grid& grid) {
          constexpr float share = 1.0f / grid.kCells;
          return grid.size * share;
        }
      becomes: 1.0f / std::remove_reference<decltype(grid)>::type::kCells;
      compilers: [hipcc]
  ignore:
    - |
      struct Grid { static constexpr int kCells = 64; int rows; };
      constexpr Grid whole{2};
      constexpr int rows = whole.rows;
      __device__ int cells(const Grid& grid) { return grid.kCells; }
