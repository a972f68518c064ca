// Right. It uses the runtime as a first course does, and checks each answer itself.
#include <cuda.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <device_launch_parameters.h>

#include <algorithm>
#include <iostream>
#include <thread>
#include <vector>

#define EXPECT(condition) \
  if (!(condition)) return printf("line %d\n", __LINE__), 1
#define OK(call) EXPECT((call) == cudaSuccess)

constexpr int N = 1000, ROWS = 5, COLS = 7;

struct Padded {
  char flag;
  double value;
};
struct Node {
  int value;
  Node* next;
};

__device__ int counter = 5;
__constant__ float scales[2];
__managed__ int shared = 3;
__device__ float negated(float x) { return -x; }
__device__ float (*operation)(float) = negated;

template <class T>
__global__ void scale(T* cells, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) cells[i] = std::sqrt(cells[i] * cells[i]) * scales[1];
}
__global__ void count() { atomicAdd(&counter, shared), __syncthreads(), atomicMax(&shared, 3); }
__global__ void bump() { ++shared; }
__global__ void apply(float (*function)(float), float* cell) { *cell = function(*cell); }
__global__ void number(int* cells, size_t pitch) {
  const int row = threadIdx.y, col = threadIdx.x;
  reinterpret_cast<int*>(reinterpret_cast<char*>(cells) + row * pitch)[col] = 10 * row + col;
}
__global__ void walk(const Node* node, int* sum) {
  for (; node; node = node->next) *sum += node->value;
}
__global__ void pad(Padded* out) {
  Padded made;
  made.flag = 1, made.value = 2;
  out[threadIdx.x] = made;
}
__global__ void copy(const float* in, float* out) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void greet() { printf("thread %d\n", threadIdx.z); }
__global__ void roomy(int* out) {
  extern __shared__ int room[];
  *out = room[16000] = 4;
}

int errors() {
  void* huge;
  EXPECT(cudaMalloc(&huge, size_t{1} << 50) == 2 && cudaPeekAtLastError() == 2);
  EXPECT(cudaGetLastError() == cudaErrorMemoryAllocation && cudaGetLastError() == cudaSuccess);
  EXPECT(cudaSetDevice(1) == cudaErrorInvalidDevice && cudaGetLastError() == 101);
  EXPECT(strcmp(cudaGetErrorName(cudaError_t(700)), "cudaErrorIllegalAddress") == 0);
  OK(cudaFree(nullptr));
  return 0;
}

int device() {
  cudaDeviceProp properties;
  int threads, blocks, grid, *out;
  OK(cudaGetDeviceProperties(&properties, 0));
  OK(cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerBlock, 0));
  EXPECT(threads == properties.maxThreadsPerBlock && properties.warpSize == 32);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, scale<float>, 256, 0));
  EXPECT(blocks * 256 == properties.maxThreadsPerMultiProcessor);
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &threads, scale<float>));
  EXPECT(grid * threads == properties.multiProcessorCount * properties.maxThreadsPerMultiProcessor);
  OK(cudaMallocManaged(&out, sizeof *out));
  OK(cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10));
  roomy<<<1, 1, 64 << 10>>>(out);
  OK(cudaDeviceSynchronize());
  EXPECT(*out == 4);
  return cudaFree(out);
}

int symbols() {
  int counted;
  float (*function)(float), *cell;
  count<<<1, 1>>>();
  bump<<<1, 1>>>();
  count<<<1, 1>>>();
  OK(cudaMemcpyFromSymbol(&counted, counter, sizeof counted));
  EXPECT(counted == 12 && shared == 4);
  OK(cudaMemcpyFromSymbol(&function, operation, sizeof function));
  OK(cudaHostAlloc(&cell, sizeof *cell, cudaHostAllocMapped));
  *cell = 2;
  apply<<<1, 1>>>(function, cell);
  OK(cudaDeviceSynchronize());
  EXPECT(*cell == -2);
  return cudaFreeHost(cell);
}

int pitched() {
  int *cells, back[ROWS][COLS];
  size_t pitch;
  OK(cudaMallocPitch(&cells, &pitch, sizeof back[0], ROWS));
  number<<<1, dim3(COLS, ROWS)>>>(cells, pitch);
  OK(cudaMemset2D(cells, pitch, 0, sizeof(int), ROWS));
  OK(cudaMemcpy2D(back, sizeof back[0], cells, pitch, sizeof back[0], ROWS, cudaMemcpyDefault));
  EXPECT(back[4][6] == 46 && back[4][0] == 0);
  return cudaFree(cells);
}

int managed() {
  Node* list;
  int* sum;
  OK(cudaMallocManaged(&list, sizeof *list));
  OK(cudaMallocManaged(&list->next, sizeof *list));
  OK(cudaMallocManaged(&sum, sizeof *sum));
  list->value = 1, *list->next = {2, nullptr}, *sum = 0;
  walk<<<1, 1>>>(list, sum);
  // The kernel only reads the list, so the host may too.
  EXPECT(list->next->value == 2);
  while (cudaStreamQuery(0) == cudaErrorNotReady) continue;
  EXPECT(*sum == 3);
  return cudaFree(list->next) || cudaFree(list) || cudaFree(sum);
}

// Each half is filled while the other is on its way.
int streams() {
  const float factor = 3;
  float *onHost, *onDevice, ms, seen = 0;
  cudaStream_t each[2];
  cudaEvent_t start, done;
  OK(cudaMemcpyToSymbol(scales, &factor, sizeof factor, sizeof(float)));
  OK(cudaMallocHost(&onHost, 2 * N * sizeof(float)));
  OK(cudaMalloc<float>(&onDevice, 2 * N * sizeof(float)));
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&done));
  OK(cudaEventRecord(start));
  for (int half = 0; half < 2; ++half) {
    float *here = onHost + half * N, *there = onDevice + half * N;
    std::fill_n(here, N, 1.0f + half);
    OK(cudaStreamCreateWithFlags(&each[half], cudaStreamNonBlocking));
    OK(cudaMemcpyAsync(there, here, N * sizeof(float), cudaMemcpyHostToDevice, each[half]));
    scale<<<(N + 127) / 128, 128, 0, each[half]>>>(there, N);
  }
  OK(cudaEventRecord(done, each[0]));
  OK(cudaStreamWaitEvent(each[1], done, 0));
  OK(cudaMemcpyAsync(onHost, onDevice, 2 * N * sizeof(float), cudaMemcpyDeviceToHost, each[1]));
  float* ends[] = {onHost, &seen};
  const cudaHostFn_t look = [](void* given) { *((float**)given)[1] = *((float**)given)[0]; };
  OK(cudaLaunchHostFunc(each[1], look, ends));
  std::thread([&] { cudaStreamSynchronize(each[1]); }).join();
  OK(cudaEventSynchronize(start));
  OK(cudaEventElapsedTime(&ms, start, done));
  EXPECT(seen == 3 && onHost[2 * N - 1] == 6);
  return cudaFree(onDevice) || cudaFreeHost(onHost);
}

// Padding has no value, nor has what is only copied about on the device.
int unwritten() {
  Padded *padded, back[2];
  float* cells;
  OK(cudaMalloc(&padded, sizeof back));
  OK(cudaMalloc(&cells, 64 * sizeof(float)));
  pad<<<1, 2>>>(padded);
  copy<<<1, 32>>>(cells, cells + 32);
  OK(cudaMemcpy(back, padded, sizeof back, cudaMemcpyDeviceToHost));
  EXPECT(back[1].value == 2);
  return cudaFree(padded) || cudaFree(cells);
}

__global__ void draw(half* cell) {
  curandState state;
  curand_init(1, 0, 0, &state);
  *cell = __hadd(*cell, __float2half(ceilf(curand_uniform(&state))));
}

int libraries() {
  half* cell;
  OK(cudaMallocManaged(&cell, sizeof *cell));
  *cell = __float2half(-2.5001f);
  draw<<<1, 1>>>(cell);
  OK(cudaDeviceSynchronize());
  EXPECT(__half2float(*cell) == -1.5f && __half2float(__float2half(65520.0f)) == INFINITY);
  EXPECT(__half2float(__float2half(7e-8f)) == 0x1p-24f && __half2float(__float2half(2049.0f)) == 2048);
  return cudaFree(cell);
}

int main() {
  greet<<<1, dim3(1, 1, 2)>>>();
  std::cout << "before" << std::endl;
  OK(cudaDeviceSynchronize());
  std::cout << "after " << max(1, 2) << std::endl;
  return errors() || device() || symbols() || pitched() || managed() || streams() || unwritten() || libraries();
}
