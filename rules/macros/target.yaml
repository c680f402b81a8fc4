id: target-selection
kind: shim
summary: NV_IF_TARGET and the related macros choose the host's branch, or that of sm_80.
reason: That is the GPU which the ROCm build stands in for in conditions too.
layer: c
file: target.h
into: nv/target
headers:
  nv/target: ""
replaces-bundled: true
examples:
  match:
    - |
      #include <nv/target>
      int on_host(int a, int b);
      __host__ __device__ int zeros(int n) {
        NV_IF_TARGET(NV_IS_HOST, n += on_host(n, 1);)
        NV_IF_ELSE_TARGET(NV_IS_DEVICE, (n += __clz(n);), (n += on_host(n, 2);))
        NV_DISPATCH_TARGET(NV_IS_EXACTLY_SM_50, (return 0;), NV_PROVIDES_SM_70, (return __clz(n);), NV_IS_HOST, (return on_host(n, 3);))
        return 0;
      }
  ignore: ["int target();"]
---
id: newer-target
kind: lint
summary: A branch of NV_IF_TARGET or a related macro is for a GPU after sm_80.
reason: The ROCm build stands in for sm_80, whatever the other branches hold.
severity: warning
name-pattern: NV_(?:PROVIDES|IS_EXACTLY|HAS_FEATURE)_SM_(?:8[1-9]|9\d|1\d\d)a?
where: {gpu-file: true}
message: the branch for `$NAME` is left out of the ROCm build
help: Make sure that an earlier GPU's branch does the same work.
examples:
  match:
    - |
      #include <nv/target>
      __global__ void clear(int* v) { NV_IF_TARGET(NV_PROVIDES_SM_90, (*v = 0;)) }
  ignore: ["__global__ void clear(int* v) { NV_IF_TARGET(NV_PROVIDES_SM_80, (*v = 0;)) }"]
