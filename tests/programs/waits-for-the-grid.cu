// Every block writes, the whole grid waits, and then each block reads what another wrote.
#include <cooperative_groups.h>
#include <stdio.h>

__global__ void rotate(int* cells, int rounds) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  const int i = grid.thread_rank();
  cells[i] = i;
  for (int round = 0; round < rounds; ++round) {
    grid.sync();
    const int next = cells[(i + 100) % grid.size()];
    grid.sync();
    cells[i] = next;
  }
}

int main() {
  int *cells, rounds = 3, first;
  cudaMalloc(&cells, 8 * 64 * sizeof(int));
  void* arguments[] = {&cells, &rounds};
  cudaLaunchCooperativeKernel((void*)rotate, 8, 64, arguments);
  cudaMemcpy(&first, cells, sizeof first, cudaMemcpyDeviceToHost);
  printf("The first cell holds %d\n", first);
  cudaFree(cells);
  return cudaGetLastError();
}
