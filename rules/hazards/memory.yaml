id: load-before-bounds
kind: lint
summary: A kernel loads by its thread's number before it tests that number against the size.
reason: >
  The last block's spare threads read past the end of the array. NVIDIA's allocations are padded, which hides that.
  Ports have reported memory faults from it on AMD GPUs.
severity: warning
analysis: load-before-bounds
anchors: [blockIdx]
message: "`$NAME` is read before the test `$OTHER`, so spare threads read past the end, which can fault on AMD GPUs"
help: Move the load below the test.
examples:
  match:
    - |
      __global__ void tag_owners(const int* owner, int n, int* tags) {
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        const int who = owner[i];
        if (i >= n) return;
        tags[i] = who + 1;
      }
  ignore:
    - |
      __global__ void tag_owners(const int* owner, int n, int* tags) {
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        const int who = i < n ? owner[i] : 0;
        if (i >= n) return;
        tags[i] = who + 1;
      }
---
id: shared-overrun
kind: lint
summary: A constant bound takes an index past the end of a shared array.
reason: clang lays shared variables out differently from nvcc, so the access lands on another variable than it did.
severity: warning
analysis: shared-overrun
anchors: [__shared__]
message: "`$NAME` has $OTHER; on AMD GPUs that is another variable's memory"
help: Bound the index by the array's length, or make the array longer.
examples:
  match:
    - |
      __global__ void clear_slots(unsigned* out) {
        __shared__ unsigned slots[48];
        for (int k = threadIdx.x; k < 96; k += blockDim.x) slots[k] = ~0u;
        __syncthreads();
        out[threadIdx.x] = slots[threadIdx.x % 48];
      }
  ignore:
    - |
      __global__ void clear_slots(unsigned* out) {
        __shared__ unsigned slots[48];
        for (int k = threadIdx.x; k < 96; k += blockDim.x)
          if (k < 48) slots[k] = ~0u;
        __syncthreads();
        out[threadIdx.x] = slots[threadIdx.x % 48];
      }
---
id: shared-read-unset
kind: lint
summary: A kernel reads shared memory before anything has set it.
reason: It holds whatever the last block left there, which differs between GPUs. Even zero times a leftover NaN is NaN.
severity: warning
analysis: shared-read-unset
anchors: [__shared__]
message: "`$NAME` is read before anything has set it, and shared memory on AMD GPUs holds other leftovers"
help: Assign it first.
examples:
  match:
    - |
      __global__ void energy(const float* v, float* out) {
        __shared__ float part[128];
        part[threadIdx.x] += v[threadIdx.x] * v[threadIdx.x];
        __syncthreads();
        out[threadIdx.x] = part[127 - threadIdx.x];
      }
  ignore:
    - |
      __global__ void energy(const float* v, float* out) {
        __shared__ float part[128];
        float& mine = part[threadIdx.x];
        mine = v[threadIdx.x];
        __syncthreads();
        out[threadIdx.x] = part[127 - threadIdx.x];
      }
---
id: device-read-unset
kind: lint
summary: Fresh device memory is read before anything has set it.
reason: Fresh memory often happens to hold zeros on NVIDIA GPUs. ROCm hands out what was there before.
severity: warning
analysis: device-read-unset
anchors: [cudaMalloc, cudaMallocAsync]
where: {unless-enabled: zero-filled-memory}
message: nothing sets `$NAME` before $OTHER, and fresh memory on AMD GPUs holds junk
help: Clear it with `cudaMemset`, or list `zero-filled-memory` under the `enable` setting.
examples:
  match:
    - |
      __global__ void add_to(const float* in, float* sums) { sums[threadIdx.x] += in[threadIdx.x]; }
      float* sums_of(const float* in) {
        float* sums;
        cudaMalloc(&sums, 256);
        add_to<<<1, 64>>>(in, sums);
        return sums;
      }
    - |
      __global__ void rise(const float* y, float* dy) {
        if (threadIdx.x > 0) dy[threadIdx.x] = y[threadIdx.x] - y[threadIdx.x - 1];
      }
      void rises(const float* y, float* result) {
        float* dy;
        cudaMalloc(&dy, 256);
        rise<<<1, 64>>>(y, dy);
        cudaMemcpy(result, dy, 256, cudaMemcpyDeviceToHost);
      }
  ignore:
    - |
      __global__ void scale(const float* in, float* out, float keep) {
        if (keep != 0) out[threadIdx.x] *= keep;
        else out[threadIdx.x] = in[threadIdx.x];
      }
      float* scaled(const float* in) {
        float* out;
        cudaMalloc(&out, 256);
        scale<<<1, 64>>>(in, out, 0);
        return out;
      }
