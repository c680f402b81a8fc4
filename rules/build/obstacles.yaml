id: build-stops
kind: lint
builtin: true
summary: The project's CMake stops with an error of its own under the printed command.
reason: The ROCm build stands in for one version of CUDA and one GPU, and sets no variable that the project leaves to its user.
severity: warning
message: "CMake stops here under the printed command: $ERROR"
help: Add the option that it asks for to the command, or skip this test when the ROCm option is on.
---
id: build-target-excluded
kind: lint
builtin: true
summary: Every CMake target with GPU code is `EXCLUDE_FROM_ALL`.
reason: The printed command builds the default target, so it succeeds and compiles no GPU file.
severity: warning
message: the printed command builds no GPU code, since targets such as `$NAME` are EXCLUDE_FROM_ALL
help: Add `--target $NAME` to `cmake --build`.
