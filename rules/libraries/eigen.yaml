id: eigen-solver-on-gpu
kind: lint
summary: Device code runs Eigen's iterative solver for eigenvalues.
reason: >
  That solver refers to functions which Eigen has only for the host. nvcc warns of such calls, and clang refuses them.
  In Eigen 3.4 this holds for every size, and in Eigen 5 for all but 3 by 3.
severity: warning
pattern:
  - SelfAdjointEigenSolver<$$$> $_($$$INPUT);
  - SelfAdjointEigenSolver<$$$> $_{$$$INPUT};
  - SelfAdjointEigenSolver<$$$>($$$INPUT)
  - SelfAdjointEigenSolver<$$$>{$$$INPUT}
  - $_::SelfAdjointEigenSolver<$$$> $_($$$INPUT);
  - $_::SelfAdjointEigenSolver<$$$> $_{$$$INPUT};
  - $_::SelfAdjointEigenSolver<$$$>($$$INPUT)
  - $_::SelfAdjointEigenSolver<$$$>{$$$INPUT}
  - $ALIAS $_($$$INPUT);
  - $ALIAS $_{$$$INPUT};
  - $ALIAS($$$INPUT)
  - $ALIAS{$$$INPUT}
  - SelfAdjointEigenSolver<$$$> $_($$$INPUT), $$$;
  - $_::SelfAdjointEigenSolver<$$$> $_($$$INPUT), $$$;
  - $ALIAS $_($$$INPUT), $$$;
  - new SelfAdjointEigenSolver<$$$>($$$INPUT)
  - new $_::SelfAdjointEigenSolver<$$$>($$$INPUT)
  - new $ALIAS($$$INPUT)
  - $SOLVER.compute($$$)
  - $SOLVER->compute($$$)
  - $_.selfadjointView<$$$>().eigenvalues()
  - $_.template selfadjointView<$$$>().eigenvalues()
where:
  in-function: [__global__, __device__]
  seen-by: device
  $ALIAS: {is-type: [SelfAdjointEigenSolver, Eigen::SelfAdjointEigenSolver]}
  any:
    - $SOLVER:
        type: [SelfAdjointEigenSolver, SelfAdjointEigenSolver*, Eigen::SelfAdjointEigenSolver, Eigen::SelfAdjointEigenSolver*]
    - $SOLVER: (?s) [\w:\s]* \b SelfAdjointEigenSolver \s* < .* > \s* [({] \s* \d* \s* [)}]
    # `auto` hides the type.
    - $SOLVER: {is-name: true}
      in-file-with: \b auto \b [\s&\w]* = [\w:\s(]* \b SelfAdjointEigenSolver \b
  # With no argument, or with a size, the constructor solves nothing.
  all:
    - $$$INPUT: '(?s) (?! (?: \d* | .* \b (?: rows | cols ) \s* \( \s* \) ) $ ) .*'
    - $$$INPUT: {not: {type: [int, unsigned, long, size_t]}}
message: hipcc cannot compile Eigen's iterative solver in device code, except for 3 by 3 with Eigen 5
help: For a matrix of 2 by 2 or 3 by 3, call `computeDirect`. For a larger one, write a solver of your own under `USE_ROCM`.
examples:
  match:
    - code: "__device__ void project(Eigen::Matrix4f& m) { Eigen::SelfAdjointEigenSolver<Eigen::Matrix4f> solver(m); }"
      compilers: []
    - code: "__device__ void project(Stiffness& m) { SelfAdjointEigenSolver<Stiffness> solver; solver.compute(m); }"
      compilers: []
    - code: |
        using Solver = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>;
        __device__ void axes(Eigen::Matrix3f& m) { Solver solver(m); }
      compilers: []
    - code: "__device__ void project(Matrix4f& m) { E::SelfAdjointEigenSolver<Matrix4f> solver(m); }"
      compilers: []
    - code: "__device__ void project(Matrix4f& m) { Eigen::SelfAdjointEigenSolver<Matrix4f>().compute(m); }"
      compilers: []
    - code: "__device__ void project(Matrix4f& m) { auto s = SelfAdjointEigenSolver<Matrix4f>(); s.compute(m); }"
      compilers: []
    - code: "__device__ void both(Matrix4f& m) { SelfAdjointEigenSolver<Matrix4f> a(m), b(m); }"
      compilers: []
    - code: "__device__ void* keep(Matrix4f& m) { return new SelfAdjointEigenSolver<Matrix4f>(m); }"
      compilers: []
  ignore:
    - "__device__ void make(Matrix3f& m, int n) { SelfAdjointEigenSolver<Matrix3f> a(n); SelfAdjointEigenSolver<Matrix3f> b(m.rows()); }"
    - "__device__ void push(Force f) { SelfAdjointEigenSolver<Matrix2f> solver(2); f.compute(1); }"
    - "__device__ void axes(Matrix2f& m) { SelfAdjointEigenSolver<Matrix2f> solver{}; solver.computeDirect(m); }"
    - "void project(Matrix4f& m) { SelfAdjointEigenSolver<Matrix4f> solver(m); }"
