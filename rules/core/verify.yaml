id: does-not-compile
kind: lint
builtin: true
summary: A compiler rejects a file of the ROCm build, for a reason that no other rule knows.
reason: "`hipport verify` compiles each GPU file and host file with `-c`."
severity: error
message: $NAME
help: If the real build has more defines or include folders, give them with -D, -I or -p. Otherwise fix it by hand.
---
id: missing-dependency
kind: lint
builtin: true
summary: A file needs a header that is not installed, or that the build generates.
reason: That is no fault of the port, but `hipport verify` cannot vouch for a file that it has not compiled.
severity: error
message: "`$NAME` was not found, so nothing after it was compiled"
help: Install it, or give its folder with -I. If the build generates it, configure the build and give its folder with -p.
---
id: not-compiled
kind: lint
builtin: true
summary: A file with kernels, or a path that was named, is part of no compile.
reason: "`hipport verify` cannot vouch for what it has not compiled. For a named file with kernels this is an error."
severity: warning
message: "this was not compiled: $NAME"
help: Name a GPU file that includes it, give the defines that it needs with -D or -p, or list it as `cuda-only`.
---
id: compile-time-limit
kind: lint
builtin: true
summary: A compiler does not finish a file in time.
reason: "`hipport verify` cannot vouch for a file that it has not compiled."
severity: error
message: $NAME did not finish this file within the time limit
help: Raise --timeout, or lower --jobs.
---
id: device-symbol-undefined
kind: lint
builtin: true
summary: Device code uses a function or variable that its file does not define.
reason: Either the project links device code across files, or the definition has dropped out of the ROCm build.
severity: warning
message: the device code uses `$NAME`, which this file does not define for AMD
help: If another file defines it, build with -fgpu-rdc, and give verify --flag=-fgpu-rdc.
---
id: kernel-empty
kind: lint
builtin: true
summary: A kernel has code for CUDA and none for AMD.
reason: It compiles, launches and reports success, and its results are whatever was in memory.
severity: error
message: the kernel `$NAME` has code for CUDA, but compiles to nothing for $GPUS
help: Look for an architecture test in it or in what it calls, and add an `#elif defined(USE_ROCM)` branch.
---
id: kernel-does-nothing
kind: lint
builtin: true
summary: A kernel with statements compiles to nothing for AMD, and nvcc was not there to compare with.
reason: Either an architecture test has emptied what it calls, or it has no effect on any GPU.
severity: warning
message: the kernel `$NAME` compiles to nothing for $GPUS
help: Look for an architecture test in what it calls. With nvcc, verify tells whether it does more under CUDA.
---
id: kernel-missing
kind: lint
builtin: true
summary: The NVIDIA build has a kernel that the ROCm build lacks.
reason: That is right if a condition leaves out its launches too. If only the device pass loses it, a launch fails.
severity: warning
message: the kernel `$NAME` has code for CUDA, and does not exist for $GPUS
help: Check that the ROCm build never launches it.
---
id: ptx-changed
kind: lint
builtin: true
summary: nvcc makes other device code from a file than it did before the port.
reason: A port must leave the NVIDIA build as it was.
severity: error
message: nvcc makes other code for $NAME than from $BASE
help: Undo the change to what the NVIDIA build reads, or move it into an `#if defined(USE_ROCM)` branch.
---
id: cuda-source-changed
kind: lint
builtin: true
summary: The NVIDIA build reads other source than at the base revision, and its device code is the same.
reason: PTX says nothing of host code, so this is the only sign of a change there.
severity: warning
message: "the NVIDIA build reads other code than in $BASE: $NAME"
help: If that is not meant, move the change into an `#if defined(USE_ROCM)` branch.
---
id: cuda-build-broken
kind: lint
builtin: true
summary: nvcc compiled a file before the port, and now rejects it.
reason: A port must leave the NVIDIA build as it was.
severity: error
message: "nvcc rejects this, but compiles $BASE: $ERROR"
help: Undo the change to what the NVIDIA build reads, or move it into an `#if defined(USE_ROCM)` branch.
---
id: ptx-not-compared
kind: lint
builtin: true
summary: A file's PTX could not be compared with that from before the port.
reason: nvcc rejects the earlier file too, or there is none. Under `--base` the first is an error.
severity: warning
message: "the NVIDIA side was not compared: $ERROR"
help: Give nvcc what it needs with -I, -D or -p, or leave it out with --no-nvcc.
---
id: not-verified
kind: lint
builtin: true
summary: A file does not compile, and the port need not be the cause.
reason: The build's default target leaves the file out, or it is a host file outside the port that lacks a dependency.
severity: warning
message: "this does not compile, but $NAME: $ERROR"
help: If the ROCm build needs it, give the option that builds it with --build-arg, or its folders with -I.
---
id: does-not-link
kind: lint
builtin: true
summary: A program or library of the ROCm build does not link.
reason: "`hipport verify` repeats the links of the build with the objects that it has compiled."
severity: error
message: "$ERROR"
help: Look for a definition that only the NVIDIA build has, or that lies in a `cuda-only` file.
---
id: register-spill
kind: lint
builtin: true
summary: A kernel needs more registers than a thread has, and keeps the rest in memory.
reason: The answers are the same, but the kernel may be much slower. Without launch bounds, hipcc leaves room for 1024 threads in a block.
severity: note
message: "the kernel `$NAME` spills registers to memory: $AMOUNTS"
help: If its blocks have fewer than 1024 threads, say so with `__launch_bounds__`.
---
id: shared-memory-exceeded
kind: lint
builtin: true
summary: A kernel declares more shared memory than an AMD GPU has.
reason: hipcc refuses such a kernel. Most AMD GPUs have 64 KiB for a block, and gfx950 has 160 KiB.
severity: error
message: "the kernel `$NAME` has too much shared memory: $AMOUNTS"
help: Choose smaller tiles under `#if defined(USE_ROCM)`.
---
id: build-fails
kind: lint
builtin: true
summary: The project's CMake or make works for CUDA, and stops for ROCm.
reason: "`hipport verify` tries both, so the cause is not a missing dependency."
severity: error
message: "the build stops for ROCm, though not for CUDA: $ERROR"
help: Make that part of the build depend on the ROCm option, or give the option that it needs with --build-arg.
---
id: build-not-read
kind: lint
builtin: true
summary: The project's CMake or make stops, so its flags are not known.
reason: "`hipport verify` then infers the flags of the files, and may link nothing."
severity: warning
message: "the build stopped, so flags were inferred where it gave none: $ERROR"
help: Install what it needs, give it options with --build-arg, or name a compile database with -p.
---
id: build-without-gpu-code
kind: lint
builtin: true
summary: The build's default target compiles no GPU file.
reason: The printed command then succeeds, and makes nothing for AMD GPUs.
severity: warning
message: the build's default target compiles no GPU file
help: Add the option or target that builds the GPU code to the command, and give it to verify with --build-arg.
---
id: build-flag-untranslated
kind: lint
builtin: true
summary: The build gives nvcc a flag that has no translation for hipcc.
reason: with-rocm stops at such a flag, and CMake and PyTorch hand it to hipcc as it is.
severity: warning
message: nvcc's flag `$NAME` has no translation for hipcc
help: Leave it out of the ROCm build, or list it in HIPPORT_DROP_FLAGS.
