// bins[v] counts the bytes of `in` that equal v. All bins start at 0.
__global__ void histogram(const unsigned char* in, unsigned* bins,
                          int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  int v = in[i];
  bins[v] += 1;
}
