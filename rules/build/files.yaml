id: build-unwired
kind: lint
builtin: true
summary: A build file does not use the generated glue yet.
reason: Without it the project's own build cannot make an AMD binary, or a package that can.
severity: error
message: "this build file $NAME"
help: Run `hipport convert`. To leave build files alone, give it `--no-build` or set `build = false`.
---
id: build-too-dynamic
kind: lint
builtin: true
summary: A Python build script reaches PyTorch's extension builder in a way that hipport cannot edit.
reason: On ROCm the extension would be built without the generated header, and with nvcc's flags.
severity: error
message: "this script was not adapted for ROCm: $NAME"
help: >
  Where it calls CUDAExtension or load, add
  `CUDAExtension = runpy.run_path("$FOLDER/hipport_torch.py")["adapted"](CUDAExtension)` first,
  and likewise for load and CUDA_HOME.
---
id: build-plain-extension
kind: lint
builtin: true
summary: A PyTorch build script builds CUDA code without CUDAExtension.
reason: Only that is adapted, so on ROCm this extension gets neither the generated header nor PyTorch's HIP headers.
severity: warning
message: CUDA code that `$NAME` builds is not adapted for ROCm
help: Build it with CUDAExtension, which also takes C++ files alone, and run `hipport convert` again.
---
id: build-asks-for-cuda
kind: lint
builtin: true
summary: A PyTorch build script asks for something that only a CUDA installation has.
reason: On ROCm torch.version.cuda is None and there is no nvcc, so the script fails or builds for the CPU alone.
severity: warning
message: "`$NAME` has no answer on ROCm"
help: Skip this where `torch.version.hip` is set, or go by PyTorch's CUDA_HOME, which hipport adapts.
---
id: build-inline-source
kind: lint
builtin: true
summary: CUDA source for `load_inline` that the generated header cannot serve.
reason: hipport does not edit Python strings, and reads only those of the script that calls load_inline.
severity: warning
message: "this inline source is not ported: $NAME"
help: Move it into a .cu file, have the script read that or build it with `load`, and run `hipport convert`.
---
id: build-source-template
kind: lint
builtin: true
summary: A template for a source file, such as kernel.cu.in, needs an edit.
reason: The header serves the names that a template uses, but hipport does not edit it.
severity: error
message: "hipport does not edit a template: $NAME"
help: Make this edit yourself, or move the code into a header that the template includes.
---
id: build-fixed-nvcc
kind: lint
builtin: true
summary: A shell script or a CMake command runs nvcc by its absolute path.
reason: The ROCm build cannot put its stand-in there, so it fails, or makes code for NVIDIA's GPUs.
severity: warning
message: "the ROCm build cannot replace `$NAME`"
help: Run `nvcc` from PATH or from `$CUDA_HOME/bin`, or in CMake `${CMAKE_CUDA_COMPILER}`.
---
id: build-not-packaged
kind: lint
builtin: true
summary: A package needs the generated folder, and hipport cannot add it to the packaging.
reason: An installed copy that compiles for ROCm would not find the generated header.
severity: warning
message: "$NAME would lack $FOLDER/"
help: Set `folder` to a path inside the package, and list that as package data.
---
id: build-has-hip
kind: lint
builtin: true
summary: A CMake project already has an option of the name that the `cmake-option` setting gives the glue.
reason: It probably has a ROCm build of its own, which the glue would take over.
severity: warning
message: this project already has `$NAME`, so the glue was not wired in
help: >
  Give your HIP targets the flags from `hipport flags` and set `build = false`, or name another option
  for the glue in the `cmake-option` setting.
---
id: build-has-hip-switch
kind: lint
builtin: true
summary: The project has a USE_HIP of its own, which the port neither sets nor reads.
reason: >
  It probably selects ROCm code that was written by hand. The port compiles the CUDA code instead, and its
  CMake option has another name where the two would clash.
severity: note
message: the project has a `USE_HIP` of its own; the port leaves that alone, and is built with $NAME
help: >
  To build your own HIP code and not the port, give its targets the flags from `hipport flags` and set
  `build = false`.
---
id: build-option-overruled
kind: lint
builtin: true
summary: A ported project declares the port's CMake option again, with another default.
reason: The glue comes first and declares it as OFF, so that default is lost, in the CUDA build too.
severity: warning
message: the glue has already declared `$NAME`, so this default has no effect
help: If this is an option of your own, name another one for the port in the `cmake-option` setting.
---
id: build-fast-math
kind: lint
builtin: true
summary: The ROCm build drops nvcc's fast-math flag. This is said once, by the first conversion.
reason: clang's -ffast-math goes much further than nvcc's, and changes answers that CUDA code relies on.
severity: note
message: >
  `$NAME` is dropped in the ROCm build, so math is precise and can take five times the instructions;
  the setting `fast-math = true` keeps it
help: With that setting, division, roots and functions such as sinf are approximate, as they are with nvcc.
---
id: build-still-wired
kind: lint
builtin: true
summary: A revert keeps the generated folder for a build file outside its paths.
reason: Without the folder that file would fail, in the CUDA build too.
severity: note
message: this build file lies outside the paths and still uses $FOLDER/, so that stays
help: Revert this file too.
---
id: build-language-test
kind: lint
builtin: true
summary: A CMake file reads the enabled languages into a variable with a computed name.
reason: The ROCm build enables HIP in place of CUDA, and the glue can hide that only in a variable whose name it can read.
severity: warning
message: "`$NAME` lists HIP and not CUDA here in the ROCm build"
help: Read it into a plainly named variable, or test CMAKE_CUDA_COMPILER_LOADED, which holds in both builds.
---
id: build-wraps-command
kind: lint
builtin: true
summary: A CMake file wraps `project()`, `enable_language()` or `try_run()`, as the glue does.
reason: CMake keeps only one earlier definition of a command, so two wrappers call each other without end.
severity: error
message: this project wraps `$NAME()` itself, so the ROCm build cannot be configured
help: Give the wrapper a name of its own and call that, or define it only when the glue's option is off.
---
id: build-switch-unknown
kind: lint
builtin: true
summary: A build can compile GPU code, but hipport found no switch or target with which it does.
reason: The printed command would build the program for the CPU alone, or not at all.
severity: warning
message: hipport could not work out which switch or target makes this build compile the GPU code
help: >
  Add to the printed command what you pass for the CUDA build, such as `GPU=1`, a target or `-DWITH_CUDA=ON`.
  The ROCm build says so if it compiles no GPU file.
---
id: build-needs-gpu
kind: lint
builtin: true
summary: A Python build script builds its GPU code only if PyTorch sees a GPU, and has no switch to force it.
reason: On a build machine with no AMD GPU, the printed command builds for the CPU alone or stops.
severity: warning
message: "the GPU code is built only if `$NAME` finds a GPU"
help: Build on a machine with an AMD GPU, or add `or os.getenv("FORCE_CUDA") == "1"` to the test.
---
id: build-needs-variable
kind: lint
builtin: true
summary: A makefile stops with an error unless the user sets a variable.
reason: hipport cannot know the value, so the printed command lacks it.
severity: warning
message: "the printed command stops unless you add a value for `$NAME`"
help: Pass what you pass for the CUDA build. An NVIDIA architecture such as `sm_80` is accepted, and `HIPPORT_ARCH` still chooses the GPUs.
---
id: build-unserved
kind: lint
builtin: true
summary: A build system that hipport cannot wire compiles GPU code. This is a note if another build is served.
reason: That build goes on making code for NVIDIA's GPUs alone.
severity: warning
message: "this build uses $NAME, and is not ported to ROCm"
help: Compile the GPU files with hipcc and the flags from `hipport flags`. The finding says how for its build system.
---
id: build-omits-file
kind: lint
builtin: true
summary: No build file names a GPU source, and no other source includes it.
reason: The printed command does not compile it, so a build that succeeds says nothing about it.
severity: note
message: "no build that hipport knows compiles $NAME"
help: >
  Check such files with `hipport verify`, and compile them with `$FOLDER/with-rocm nvcc`. List those that are not
  used in the `exclude` setting.
---
id: build-own-path
kind: lint
builtin: true
summary: An SCons build runs its commands with a PATH of its own.
reason: with-rocm puts its nvcc first on the caller's PATH, so the build finds NVIDIA's compiler or none.
severity: warning
message: this build does not pass PATH on to its commands, so with-rocm cannot replace nvcc
help: Create the environment with `Environment(ENV=os.environ)`.
