// Both generators give the very numbers that cuRAND does on a GPU.
#include <curand_kernel.h>

struct Numbers {
  unsigned first;
  float uniform;
  double uniformDouble, normals[4];
  unsigned later[3];
};

template <class State>
__device__ void expectNumbers(const Numbers& known) {
  State state;
  curand_init(0x123456789abcull, 77, 1001, &state);
  assert(curand(&state) == known.first);
  assert(curand_uniform(&state) == known.uniform);
  assert(curand_uniform_double(&state) == known.uniformDouble);
  for (int j = 0; j < 2; ++j) assert(fabs(curand_normal(&state) - known.normals[j]) < 1e-4);
  for (int j = 2; j < 4; ++j) assert(fabs(curand_normal_double(&state) - known.normals[j]) < 1e-9);
  assert(curand(&state) == known.later[0]);
  skipahead(12345678901ull, &state);
  assert(curand(&state) == known.later[1]);
  skipahead_sequence(5ull, &state);
  assert(curand(&state) == known.later[2]);
}

__global__ void fill(int* grid, int rows, int cols, int value) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) return;
  grid[row * cols + col] = value;
  if (row + col == 0) {
    expectNumbers<curandState>({2530191535u, 0x1.ac425ap-8f, 0x1.d27fa924f04bdp-2,
                                {-1.3582548, 2.0941715, 0.783170823579, 0.371101661577},
                                {3694534134u, 3217663519u, 2955215248u}});
    expectNumbers<curandStatePhilox4_32_10_t>(
        {1717475097u, 0x1.7abb08p-4f, 0x1.637f9ffp-4,
         {-1.0826118, -1.2214736, 0.337953277931, -0.986399826635},
         {2347311009u, 3030798552u, 565626133u}});
  }
}
