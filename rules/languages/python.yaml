id: python-cuda-version
kind: lint
builtin: true
summary: Python code goes by the CUDA version that PyTorch was built with.
reason: On ROCm torch.version.cuda is None, so parsing it fails, and a test of it turns the GPU code off.
severity: warning
message: "`$NAME` is None on ROCm"
help: Test `torch.version.hip` first, and give ROCm an answer of its own.
---
id: python-capability
kind: lint
builtin: true
summary: Python code goes by a GPU's compute capability.
reason: >
  AMD GPUs report numbers that look like NVIDIA's and mean something else. gfx90a reports 9.0, as Hopper does, and
  gfx1100 reports 11.0.
severity: warning
message: "`$NAME` does not describe an NVIDIA GPU on ROCm: gfx90a reports 9.0, as Hopper does"
help: Where `torch.version.hip` is set, go by `get_device_properties().gcnArchName` instead.
---
id: nvidia-only-package
kind: lint
builtin: true
summary: Code in another language uses a package that works only with NVIDIA GPUs.
reason: The package calls NVIDIA's driver or libraries itself, so no port of the C++ code reaches it.
severity: warning
message: "`$NAME` works only with NVIDIA GPUs"
help: Use it only where the GPU is NVIDIA's, and give ROCm another way.
---
id: nvidia-only-requirement
kind: lint
builtin: true
summary: The project requires a package that is built for NVIDIA GPUs.
reason: On ROCm it fails to install, cannot find a GPU, or replaces the ROCm build of the same package.
severity: warning
message: "the requirement `$NAME` is for NVIDIA GPUs"
help: Move it into an extra or a file of its own for CUDA, and list the package's ROCm build, if it has one, for AMD.
---
id: nvidia-library-loaded
kind: lint
builtin: true
summary: The program loads one of NVIDIA's libraries by its name.
reason: A ROCm machine does not have it, and ROCm's libraries export their functions under other names.
severity: warning
message: "`$NAME` is NVIDIA's, and a ROCm machine does not have it"
help: On ROCm, load its HIP equivalent, such as libamdhip64.so or libhipblas.so, and look up the `hip` names in it.
---
id: nvidia-tool-run
kind: lint
builtin: true
summary: The program runs one of NVIDIA's tools.
reason: A ROCm machine does not have it. That is harmless if the answer is only logged, or the failure is handled.
severity: note
message: a ROCm machine does not have `$NAME`
help: On ROCm, run `amd-smi` or `rocm-smi` instead, or do without.
