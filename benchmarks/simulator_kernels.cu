// The kernels that simulator.py times. Each checks its answer, and prints the seconds that its launches took.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <vector>

constexpr int kTile = 16;

__device__ float warp_sum(float value) {
  for (int gap = 16; gap > 0; gap /= 2) value += __shfl_down_sync(0xffffffff, value, gap);
  return value;
}

__global__ void reduce(const float* in, float* total, int count) {
  __shared__ float of_warps[32];
  const int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float sum = warp_sum(i < count ? in[i] : 0);
  if (lane == 0) of_warps[warp] = sum;
  __syncthreads();
  if (warp != 0) return;
  sum = warp_sum(lane < blockDim.x / 32 ? of_warps[lane] : 0);
  if (lane == 0) atomicAdd(total, sum);
}

__global__ void multiply(const float* a, const float* b, float* c, int n) {
  __shared__ float tile_a[kTile][kTile], tile_b[kTile][kTile];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    tile_a[y][x] = a[row * n + start + x];
    tile_b[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < kTile; k++) sum += tile_a[y][k] * tile_b[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

double seconds(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

int main(int, char** arguments) {
  // `hipport run` does not keep the program that it builds.
  if (!strcmp(arguments[1], "copy")) return !(std::ofstream("program") << std::ifstream("/proc/self/exe").rdbuf());
  const bool reduces = !strcmp(arguments[1], "reduction");
  const int n = 320, count = reduces ? 1 << 22 : n * n;
  std::vector<float> given(count), got(count);
  for (int i = 0; i < count; i++) given[i] = i % 3;
  float *in, *out;
  cudaMalloc(&in, count * sizeof(float)), cudaMalloc(&out, count * sizeof(float));
  cudaMemcpy(in, given.data(), count * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof(float));

  const double wall = seconds(CLOCK_MONOTONIC), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
  if (reduces) reduce<<<count / 256, 256>>>(in, out, count);
  else multiply<<<dim3(n / kTile, n / kTile), dim3(kTile, kTile)>>>(in, in, out, n);
  cudaDeviceSynchronize();
  printf("%f %f\n", seconds(CLOCK_MONOTONIC) - wall, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu);

  cudaMemcpy(got.data(), out, count * sizeof(float), cudaMemcpyDeviceToHost);
  if (reduces) return got[0] != count - 1;
  for (int i = 0; i < count; i++) {
    for (int k = 0; k < n; k++) got[i] -= given[i / n * n + k] * given[k * n + i % n];
    if (got[i] != 0) return 1;
  }
}
