// Blocks, tiles of a warp, and the lanes that happen to be together.
#pragma once

#include "cuda_runtime.h"

namespace warpscope {

WARPSCOPE_INLINE unsigned rankInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
WARPSCOPE_INLINE unsigned blockThreads() { return blockDim.x * blockDim.y * blockDim.z; }
WARPSCOPE_INLINE unsigned lane() { return __nvvm_read_ptx_sreg_laneid(); }

// The lanes of this thread's tile, when its warp is cut into tiles of `width`.
WARPSCOPE_INLINE unsigned tileMask(unsigned width) {
  return ~0u >> (32 - width) << (lane() & ~(width - 1));
}

WARPSCOPE_INLINE bool isCooperativeLaunch() {
  unsigned isSo;
  asm("mov.u32 %0, %%warpscope_cooperative;" : "=r"(isSo));
  return isSo;
}

WARPSCOPE_INLINE unsigned acquired(const unsigned* address) {
  unsigned value;
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(address) : "memory");
  return value;
}

// The last block to arrive starts the next round, which the others wait for.
WARPSCOPE_INLINE void syncGrid(unsigned blocks) {
  static __device__ unsigned arrived, round;
  if (!isCooperativeLaunch())
    __assertfail("\"grid.sync() needs cudaLaunchCooperativeKernel\"", "", 0, "", 1);
  __syncthreads();
  // A whole warp waits, or the wait would count as a divergent branch.
  if (rankInBlock() < 32) {
    const unsigned own = acquired(&round);
    __syncwarp();
    __threadfence();
    if (lane() == 0 && atomicInc(&arrived, blocks - 1) == blocks - 1) atomicAdd(&round, 1);
    while (acquired(&round) == own) continue;
  }
  __syncthreads();
}

}  // namespace warpscope

namespace cooperative_groups {

class thread_group {
 public:
  // A mask of 0 stands for the whole block.
  WARPSCOPE_INLINE explicit thread_group(unsigned mask) : mask_(mask) {}

  WARPSCOPE_INLINE unsigned num_threads() const {
    return mask_ ? __popc(mask_) : warpscope::blockThreads();
  }
  WARPSCOPE_INLINE unsigned size() const { return num_threads(); }
  WARPSCOPE_INLINE unsigned thread_rank() const {
    return mask_ ? __popc(mask_ & ((1u << warpscope::lane()) - 1)) : warpscope::rankInBlock();
  }
  WARPSCOPE_INLINE void sync() const { mask_ ? __syncwarp(mask_) : __syncthreads(); }
  WARPSCOPE_INLINE unsigned lanes() const { return mask_; }

 protected:
  unsigned mask_;
};

class thread_block : public thread_group {
 public:
  WARPSCOPE_INLINE thread_block() : thread_group(0) {}

  static WARPSCOPE_INLINE unsigned num_threads() { return warpscope::blockThreads(); }
  static WARPSCOPE_INLINE unsigned size() { return num_threads(); }
  static WARPSCOPE_INLINE unsigned thread_rank() { return warpscope::rankInBlock(); }
  static WARPSCOPE_INLINE void sync() { __syncthreads(); }
  static WARPSCOPE_INLINE dim3 group_index() { return blockIdx; }
  static WARPSCOPE_INLINE dim3 thread_index() { return threadIdx; }
  static WARPSCOPE_INLINE dim3 dim_threads() { return blockDim; }
  static WARPSCOPE_INLINE dim3 group_dim() { return blockDim; }
};

class grid_group {
 public:
  using Count = unsigned long long;

  static WARPSCOPE_INLINE Count num_blocks() { return Count{gridDim.x} * gridDim.y * gridDim.z; }
  static WARPSCOPE_INLINE Count block_rank() {
    return (Count{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static WARPSCOPE_INLINE Count num_threads() { return num_blocks() * warpscope::blockThreads(); }
  static WARPSCOPE_INLINE Count size() { return num_threads(); }
  static WARPSCOPE_INLINE Count thread_rank() {
    return block_rank() * warpscope::blockThreads() + warpscope::rankInBlock();
  }
  static WARPSCOPE_INLINE dim3 dim_blocks() { return gridDim; }
  static WARPSCOPE_INLINE dim3 group_dim() { return gridDim; }
  static WARPSCOPE_INLINE dim3 block_index() { return blockIdx; }
  // Only a cooperative launch can wait for the whole grid.
  static WARPSCOPE_INLINE bool is_valid() { return warpscope::isCooperativeLaunch(); }
  static WARPSCOPE_INLINE void sync() { warpscope::syncGrid(num_blocks()); }
};

// Any set of lanes. Ranks, and the bits of a ballot, count only its members.
class coalesced_group : public thread_group {
 public:
  WARPSCOPE_INLINE explicit coalesced_group(unsigned mask, unsigned rank = 0, unsigned groups = 1)
      : thread_group(mask), metaRank_(rank), metaSize_(groups) {}

  WARPSCOPE_INLINE void sync() const { __syncwarp(mask_); }
  WARPSCOPE_INLINE unsigned meta_group_rank() const { return metaRank_; }
  WARPSCOPE_INLINE unsigned meta_group_size() const { return metaSize_; }

  template <class Value>
  WARPSCOPE_INLINE Value shfl(Value value, unsigned rank) const {
    return warpscope::shuffle(mask_, value, __fns(mask_, 0, rank % size() + 1), 32);
  }
  template <class Value>
  WARPSCOPE_INLINE Value shfl_up(Value value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class Value>
  WARPSCOPE_INLINE Value shfl_down(Value value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  WARPSCOPE_INLINE int any(int predicate) const { return __any_sync(mask_, predicate); }
  WARPSCOPE_INLINE int all(int predicate) const { return __all_sync(mask_, predicate); }
  WARPSCOPE_INLINE unsigned ballot(int predicate) const {
    return __reduce_or_sync(mask_, unsigned{predicate != 0} << thread_rank());
  }
  template <class Value>
  WARPSCOPE_INLINE unsigned match_any(Value value) const {
    return __reduce_or_sync(__match_any_sync(mask_, value), 1u << thread_rank());
  }
  template <class Value>
  WARPSCOPE_INLINE unsigned match_all(Value value, int& same) const {
    __match_all_sync(mask_, value, &same);
    return ballot(same);
  }

 private:
  unsigned metaRank_, metaSize_;
};

template <unsigned kThreads, class Parent = void>
class thread_block_tile : public coalesced_group {
  static_assert(kThreads > 0 && (kThreads & (kThreads - 1)) == 0, "A tile's size is a power of 2");
  static_assert(kThreads <= 32, "The emulator lacks tiles of more than 32 threads");

 public:
  WARPSCOPE_INLINE thread_block_tile(unsigned rank, unsigned groups)
      : coalesced_group(warpscope::tileMask(kThreads), rank, groups) {}
  template <class Other>
  WARPSCOPE_INLINE thread_block_tile(const thread_block_tile<kThreads, Other>& other)
      : coalesced_group(other) {}

  static WARPSCOPE_INLINE constexpr unsigned num_threads() { return kThreads; }
  static WARPSCOPE_INLINE constexpr unsigned size() { return kThreads; }
  static WARPSCOPE_INLINE unsigned thread_rank() { return warpscope::lane() % kThreads; }

  template <class Value>
  WARPSCOPE_INLINE Value shfl(Value value, int rank) const {
    return warpscope::shuffle(mask_, value, rank, kThreads);
  }
  template <class Value>
  WARPSCOPE_INLINE Value shfl_up(Value value, unsigned delta) const {
    return warpscope::shuffleUp(mask_, value, delta, kThreads);
  }
  template <class Value>
  WARPSCOPE_INLINE Value shfl_down(Value value, unsigned delta) const {
    return warpscope::shuffleDown(mask_, value, delta, kThreads);
  }
  template <class Value>
  WARPSCOPE_INLINE Value shfl_xor(Value value, unsigned bits) const {
    return warpscope::shuffleXor(mask_, value, bits, kThreads);
  }
};

WARPSCOPE_INLINE thread_block this_thread_block() { return {}; }
WARPSCOPE_INLINE grid_group this_grid() { return {}; }
WARPSCOPE_INLINE thread_block_tile<1> this_thread() { return {0, 1}; }
WARPSCOPE_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned kThreads, class Parent>
WARPSCOPE_INLINE thread_block_tile<kThreads, Parent> tiled_partition(const Parent& parent) {
  return {parent.thread_rank() / kThreads, (parent.size() + kThreads - 1) / kThreads};
}

WARPSCOPE_INLINE coalesced_group tiled_partition(const thread_group& parent, unsigned threads) {
  const unsigned rank = parent.thread_rank() / threads;
  const unsigned mask =
      parent.lanes() ? __match_any_sync(parent.lanes(), rank) : warpscope::tileMask(threads);
  return coalesced_group(mask, rank, (parent.size() + threads - 1) / threads);
}

template <class Label>
WARPSCOPE_INLINE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(__match_any_sync(parent.lanes(), label));
}

WARPSCOPE_INLINE coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
  return labeled_partition(parent, int{predicate});
}

template <class Group>
WARPSCOPE_INLINE void sync(const Group& group) {
  group.sync();
}

template <class Group>
WARPSCOPE_INLINE void synchronize(const Group& group) {
  group.sync();
}

template <class Group>
WARPSCOPE_INLINE auto thread_rank(const Group& group) {
  return group.thread_rank();
}

template <class Group>
WARPSCOPE_INLINE auto group_size(const Group& group) {
  return group.size();
}

template <class Group, class Function, class... Arguments>
WARPSCOPE_INLINE void invoke_one(const Group& group, Function&& function,
                                 Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

}  // namespace cooperative_groups
