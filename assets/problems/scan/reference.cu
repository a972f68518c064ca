__global__ void scan(const int* in, int* out, int n) {
  if (blockIdx.x > 0 || threadIdx.x > 0) return;
  int total = 0;
  for (int i = 0; i < n; ++i) out[i] = total += in[i];
}
