id: cooperative-groups
kind: shim
summary: Cooperative groups on 32-lane warps, with all of CUDA's members.
reason: >
  HIP's classes lack members such as num_threads and block_rank, cannot shuffle a struct, and make
  coalesced groups of up to 64 lanes. Members cannot be added from outside, so the namespace
  stands for classes of hipport's own, whatever alias or using-directive reaches it.
file: groups.h
needs: [match-helpers, syncwarp-helper]
provides: [hipport::groups, cooperative_groups]
headers:
  cooperative_groups.h: ""
examples:
  match:
    - |
      #include <cooperative_groups.h>
      namespace cg = cooperative_groups;
      __global__ void ranks(unsigned* out) {
        cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::this_thread_block());
        out[cg::this_grid().block_rank()] = tile.ballot(1) + cg::coalesced_threads().num_threads();
      }
  ignore: ["namespace cg { struct solver; }"]
---
id: group-collective-helpers
kind: shim
summary: Reductions and scans over a group.
reason: HIP 6.4 and 7.2 have neither.
file: collectives.h
needs: [cooperative-groups]
provides: [hipport::groups::reduce, hipport::groups::inclusive_scan, hipport::groups::exclusive_scan]
headers:
  cooperative_groups/reduce.h: ""
  cooperative_groups/scan.h: ""
examples:
  match:
    - |
      #include <cooperative_groups.h>
      #include <cooperative_groups/scan.h>
      __device__ int offset(int n) { return exclusive_scan(cooperative_groups::coalesced_threads(), n); }
  ignore: ["#include <cooperative_groups.h>"]
---
id: group-partition-helpers
kind: shim
summary: Partitions of a warp by label.
reason: HIP has no labeled_partition, and its binary_partition spans the wavefront.
file: partition.h
needs: [cooperative-groups]
provides: [hipport::groups::labeled_partition, hipport::groups::binary_partition, labeled_partition, binary_partition]
examples:
  match:
    - |
      #include <cooperative_groups.h>
      __device__ int peers(int* key) { return labeled_partition(cooperative_groups::coalesced_threads(), key).size(); }
  ignore: ["#include <cooperative_groups.h>"]
---
id: group-copy
kind: shim
summary: A group's asynchronous copy is a plain one, and waiting for it is a barrier.
reason: HIP has no memcpy_async.
file: copy.h
needs: [cooperative-groups]
headers:
  cooperative_groups/memcpy_async.h: ""
examples:
  match:
    - |
      #include <cooperative_groups.h>
      #include <cooperative_groups/memcpy_async.h>
      __device__ void stage(float* tile, const float* in) {
        auto block = cooperative_groups::this_thread_block();
        cooperative_groups::memcpy_async(block, tile, in, 64 * sizeof(float));
        cooperative_groups::wait(block);
      }
  ignore: ["#include <cooperative_groups.h>"]
---
id: group-collective
kind: rewrite
summary: The cooperative-groups calls that HIP lacks go to hipport's.
reason: HIP 6.4 and 7.2 have no reduce, no scans and no labeled_partition.
warp-model: true
where:
  namespace: cooperative_groups
names:
  reduce: hipport::groups::reduce
  inclusive_scan: hipport::groups::inclusive_scan
  exclusive_scan: hipport::groups::exclusive_scan
  labeled_partition: hipport::groups::labeled_partition
  binary_partition: hipport::groups::binary_partition
examples:
  match:
    - code: |
        #include <cooperative_groups.h>
        #include <cooperative_groups/reduce.h>
        namespace cg = cooperative_groups;
        __device__ float total(cg::thread_block_tile<32> warp, float v) {
          return cg::reduce(warp, v, cg::plus<float>());
        }
      becomes: hipport::groups::reduce(warp, v, cg::plus<float>())
    - code: |
        #include <cooperative_groups.h>
        using namespace cooperative_groups;
        __device__ int on_my_side(bool side) { return binary_partition(coalesced_threads(), side).size(); }
      becomes: hipport::groups::binary_partition(coalesced_threads(), side)
  ignore:
    - |
      #include <cooperative_groups.h>
      using namespace cooperative_groups;
      namespace own { __device__ int reduce(int v) { return v; } }
      __device__ int both(int v) { using own::reduce; return own::reduce(v) + reduce(v); }
---
id: group-feature-unported
kind: lint
summary: A part of cooperative groups that is not ported.
reason: AMD GPUs have no thread block clusters, and the other calls work on libcu++ atomics or several GPUs.
severity: error
where:
  namespace: cooperative_groups
names:
  [cluster_group, this_cluster, multi_grid_group, this_multi_grid, reduce_update_async, reduce_store_async,
   inclusive_scan_update, exclusive_scan_update]
message: "`$NAME` of cooperative groups has no port"
help: Write this part under `#if defined(USE_ROCM)` with blocks, `reduce` or a scan, and plain atomics.
examples:
  match:
    - code: |
        #include <cooperative_groups.h>
        __device__ void wait() { cooperative_groups::this_cluster().sync(); }
      compilers: []
  ignore: ["struct Tree { int this_cluster(); };"]
---
id: group-includes-libcudacxx
kind: shim
summary: The header of cooperative groups brings in libcu++'s atomics, as in CUDA.
reason: Programs use cuda::atomic_ref and cuda::std with no include of their own.
into: cooperative_groups.h
needs: [libcudacxx-atomic-stand-ins]
code: "#include <cuda/atomic_stand_ins.h>"
provides: [cuda::std, cuda::atomic, cuda::atomic_ref]
examples:
  match:
    - |
      #include <cooperative_groups.h>
      __device__ int first(int* n) { return cuda::std::is_integral<int>::value ? *n : 0; }
  ignore: ["#include <cooperative_groups.h>"]
