// bins[v] starts at 0, and counts the bytes that equal v.
__global__ void histogram(const unsigned char* in, unsigned* bins,
                          int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  int v = in[i];
  bins[v] += 1;
}
