#include <chrono>
#include <cstdio>
using Clock = std::chrono::steady_clock;

__global__ void add(int* cells) { cells[threadIdx.x] += 7; }

int main() {
  int *cells, first;
  cudaMalloc(&cells, 256 * sizeof(int));
  cudaMemset(cells, 0, 256 * sizeof(int));

  auto start = Clock::now();
  add<<<1, 256>>>(cells);
  auto stop = Clock::now();

  cudaMemcpy(&first, cells, sizeof first, cudaMemcpyDeviceToHost);
  std::chrono::duration<double, std::milli> time = stop - start;
  printf("Got %d after %.3f ms\n", first, time.count());
  cudaFree(cells);
}
