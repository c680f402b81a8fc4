// Built in place of a program that is all `cuda-only`, so that the rules which name it still work.
#include <cstdio>

int main(int, char** arguments) {
  std::fprintf(stderr, "%s is CUDA-only, and this is a ROCm build\n", arguments[0]);
  return 77;  // The status by which a test says that it was skipped.
}
