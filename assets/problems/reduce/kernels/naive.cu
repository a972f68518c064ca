// Each thread adds its own cell to the total. atomicAdd reads, adds and writes as one step, so no
// other thread can come between the read and the write.
//
// Cost: n atomic operations on one address, where they queue.
__global__ void reduce(const int* in, int* sum, int n) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, in[i]);
}
