// Adds the n cells of `in` to *sum. A block has 256 threads.
__global__ void reduce(const int* in, int* sum, int n) {
  __shared__ int part[256];
  int t = threadIdx.x, i = blockIdx.x * 256 + t;
  part[t] = i < n ? in[i] : 0;
  __syncthreads();

  for (int half = 128; half > 0; half /= 2) {
    // Your turn: add the upper half to the lower half.
  }
  if (t == 0) atomicAdd(sum, part[0]);
}
