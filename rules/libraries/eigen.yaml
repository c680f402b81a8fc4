id: eigen-solver-on-gpu
kind: lint
summary: Device code runs Eigen's iterative solver for eigenvalues.
reason: >
  For any size but 3 by 3, that solver refers to functions which Eigen has only for the host. nvcc warns of such calls,
  and clang refuses them.
severity: warning
pattern:
  - Eigen::SelfAdjointEigenSolver<$MATRIX> $SOLVER($$$INPUT);
  - Eigen::SelfAdjointEigenSolver<$MATRIX> $SOLVER{$$$INPUT};
  - Eigen::SelfAdjointEigenSolver<$MATRIX>($$$INPUT)
  - SelfAdjointEigenSolver<$MATRIX> $SOLVER($$$INPUT);
  - SelfAdjointEigenSolver<$MATRIX> $SOLVER{$$$INPUT};
  - SelfAdjointEigenSolver<$MATRIX>($$$INPUT)
  - $SOLVER.compute($$$INPUT)
where:
  in-file-with: SelfAdjointEigenSolver \s* < (?! [^;]* (Matrix3 | \b3 \s* , \s* 3\b) )
  in-function: [__global__, __device__]
  $MATRIX: (?! .* (Matrix3 | \b3 \s* , \s* 3\b) ) .*
message: hipcc cannot compile Eigen's iterative solver in device code, unless the matrix is 3 by 3
help: For a matrix of 2 by 2, call `computeDirect`. For a larger one, write a solver of your own under `USE_ROCM`.
examples:
  match:
    - code: "__device__ void project(Eigen::Matrix4f& m) { Eigen::SelfAdjointEigenSolver<Eigen::Matrix4f> solver(m); }"
      compilers: []
    - code: "__device__ void project(Stiffness& m) { SelfAdjointEigenSolver<Stiffness> solver; solver.compute(m); }"
      compilers: []
  ignore:
    - "__device__ void axes(Matrix3f& m) { SelfAdjointEigenSolver<Matrix3f> solver(m); }"
    - "__device__ void axes(Matrix2f& m) { SelfAdjointEigenSolver<Matrix2f> solver; solver.computeDirect(m); }"
    - "__device__ void axes(Matrix3f& m) { SelfAdjointEigenSolver<Matrix3f> solver; solver.compute(m); }"
    - "void project(Matrix4f& m) { SelfAdjointEigenSolver<Matrix4f> solver(m); }"
