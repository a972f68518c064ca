/** What New Program starts from. */
export const FIRST_PROGRAM = String.raw`// Change this, or paste a program of your own over it. Then press Run.
#include <cstdio>
#include <vector>

__global__ void square(float* cells, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) cells[i] *= cells[i];
}

int main() {
  const int n = 1024;
  const size_t bytes = n * sizeof(float);
  std::vector<float> host(n);
  for (int i = 0; i < n; ++i) host[i] = i;

  float* cells;
  cudaMalloc(&cells, bytes);
  cudaMemcpy(cells, host.data(), bytes, cudaMemcpyHostToDevice);
  square<<<(n + 255) / 256, 256>>>(cells, n);
  cudaMemcpy(host.data(), cells, bytes, cudaMemcpyDeviceToHost);
  cudaFree(cells);

  printf("12 squared is %g\n", host[12]);
}
`;
