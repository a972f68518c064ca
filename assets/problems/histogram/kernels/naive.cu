// Each thread takes one byte, and adds 1 to its bin. Others may want the same bin, so the addition
// must be atomic.
//
// Cost: n atomic operations in global memory. The whole grid queues at the commonest bins.
__global__ void histogram(const unsigned char* in, unsigned* bins, int n) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;

  const unsigned char value = in[i];
  atomicAdd(&bins[value], 1);
}
