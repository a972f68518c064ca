#include <cstdio>

__global__ void add(const int* a, const int* b, int* c) {
  int i = threadIdx.x;
  c[i] = a[i] + b[i];
}

int main() {
  int a[4] = {1, 2, 3, 4}, b[4] = {10, 20, 30, 40}, c[4] = {};
  int *gpuA, *gpuB, *gpuC;
  cudaMalloc(&gpuA, sizeof a);
  cudaMalloc(&gpuB, sizeof b);
  cudaMalloc(&gpuC, sizeof c);

  cudaMemcpy(gpuA, a, sizeof a, cudaMemcpyHostToDevice);
  cudaMemcpy(gpuB, b, sizeof b, cudaMemcpyHostToDevice);
  add<<<1, 4>>>(gpuA, gpuB, gpuC);
  cudaMemcpy(c, gpuC, sizeof c, cudaMemcpyDeviceToHost);

  printf("%d %d %d %d\n", c[0], c[1], c[2], c[3]);
  cudaFree(gpuA);
  cudaFree(gpuB);
  cudaFree(gpuC);
}
