// One mistake for each argument. A comment "// <argument>" marks the line that a finding must name
// first. They share a file so that it is built once.
#include <unistd.h>

#include <chrono>
#include <numeric>
#include <string>
#include <vector>

constexpr int N = 256;
constexpr size_t BYTES = N * sizeof(int);

struct Table {
  int* cells;
};

__constant__ int weights[4];
__device__ int counter, counts[N];

__global__ void fill(int* cells) { cells[threadIdx.x] = 1; }  // freed-in-kernel
__global__ void fillTable(Table table) { table.cells[threadIdx.x] = 1; }  // pointer-in-struct
__global__ void total(int* sum) { atomicAdd(sum, 1); }                    // sum-not-cleared
__global__ void invert(float* cells) { cells[threadIdx.x] = 1.0f / threadIdx.x; }  // divides-by-zero
__global__ void share(int* cells) { cells[threadIdx.x] = N % threadIdx.x; }  // remainder-by-zero
__global__ void weigh(int* cells) { cells[threadIdx.x] *= weights[0]; }
__global__ void clear(int* cells) { cells[threadIdx.x] = 0; }  // null-argument
__global__ void reset(int* cells) { cells[threadIdx.x] = 0; }  // variable-argument
__global__ void shift(int* cells) { cells[threadIdx.x - 1] = 0; }  // wraps-below-zero
__global__ void append(int* count, int* to) { to[atomicAdd(count, 1)] = 1; }  // count-not-cleared
__global__ void gather(int* sum) {
  __shared__ int cells[2];
  cells[0] = 1;
  atomicAdd(sum, cells[0] + cells[blockDim.x]);  // unwritten-in-sum
}
__global__ void hello() { printf("hello\n"); }
__global__ void insist(int n) { assert(n > 0); }  // kernel-asserts
__global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }
__global__ void spin(volatile int* flag) {
  while (*flag == 0) continue;  // kernel-spins
}

int main(int, char** argv) {
  const std::string mistake = argv[1];
  const auto is = [&](const char* name) { return mistake == name; };
  std::vector<int> onHost(N);
  int *onDevice, *other, *managed, *pinned, few[4];
  cudaMalloc(&onDevice, BYTES);  // leak
  cudaMalloc(&other, BYTES);
  cudaMallocManaged(&managed, BYTES);
  cudaMallocHost(&pinned, BYTES);
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;

  if (is("no-blocks")) fill<<<N / 1024, 1024>>>(onDevice);             // no-blocks
  if (is("tall-grid")) fill<<<dim3(1, 70000), 1>>>(onDevice);          // tall-grid
  if (is("too-much-shared")) fill<<<1, N, 64 << 10>>>(onDevice);       // too-much-shared
  if (is("pointer-in-struct")) fillTable<<<1, N>>>({onHost.data()});
  if (is("swapped-copy")) cudaMemcpy(onHost.data(), onDevice, BYTES, up);       // swapped-copy
  if (is("copy-on-host")) cudaMemcpy(&onDevice, onHost.data(), BYTES, up);      // copy-on-host
  if (is("long-copy")) cudaMemcpy(onDevice, onHost.data(), 4 * BYTES, up);      // long-copy
  if (is("short-array")) cudaMemcpy(few, managed, BYTES, down);                 // short-array
  if (is("short-vector")) cudaMemcpy(onHost.data() + 1, managed, BYTES, down);  // short-vector
  if (is("narrow-pitch")) cudaMemset2D(onDevice, 8, 0, 16, 2);                  // narrow-pitch
  if (is("symbol-address")) cudaMemcpyToSymbol(&weights, few, sizeof few);      // symbol-address
  if (is("reads-device")) printf("%d", onDevice[3]);                            // reads-device
  if (is("frees-host")) cudaFree(onHost.data());                                // frees-host
  if (is("frees-pinned")) cudaFree(pinned);                                     // frees-pinned
  if (is("second-device")) cudaSetDevice(1);                                    // second-device
  if (is("divides-by-zero")) invert<<<1, N>>>(reinterpret_cast<float*>(onDevice));
  if (is("kernel-asserts")) insist<<<1, 1>>>(0);
  if (is("kernel-spins")) spin<<<1, 1>>>(managed);
  if (is("lost-printf")) return hello<<<1, 1>>>(), 0;  // lost-printf
  if (is("leak")) return cudaFree(other), cudaFree(managed), cudaFreeHost(pinned);

  if (is("sum-not-cleared")) {
    total<<<1, N>>>(onDevice);
    cudaMemcpy(few, onDevice, sizeof(int), down);
  }
  if (mistake.rfind("half-", 0) == 0) {
    int* const copy = is("half-pinned") ? pinned : onHost.data();
    fill<<<1, N / 2>>>(onDevice);
    cudaMemcpy(copy, onDevice, BYTES, down);
    memset(copy + N - 4, 0, 4 * sizeof(int));
    printf("%d %d", copy[N / 2 - 1], copy[N - 1]);
    if (is("half-read")) printf("%d", copy[N / 2]);                       // half-read
    if (is("half-pinned")) printf("%d", copy[N / 2]);                     // half-pinned
    if (is("half-summed")) printf("%d", std::reduce(copy, copy + N, 0));  // half-summed
    if (is("half-saved")) fwrite(copy, sizeof(int), N, stderr);           // half-saved
    int moved[N];
    for (int i = 0; i < N; ++i) moved[i] = copy[i];
    const std::vector<int> kept(copy, copy + N);
    if (is("half-moved")) printf("%d", moved[N / 2]);  // half-moved
    if (is("half-kept")) printf("%d", kept[N / 2]);    // half-kept
    if (is("half-unused") && strlen(reinterpret_cast<char*>(copy + N / 2)) > 0) return 1;
  }
  if (is("count-not-cleared")) append<<<1, 1>>>(onDevice, other);
  if (is("unwritten-in-sum")) gather<<<1, 1>>>(managed);
  if (mistake.rfind("back-", 0) == 0) {
    int* const copy = onHost.data();
    cudaMemcpy(other, copy, BYTES, up);
    twice<<<1, N>>>(other, onDevice);                                   // back-never
    if (is("back-cells")) cudaMemcpy(copy, onDevice, N, down);          // back-cells
    if (is("back-pointer")) cudaMemcpy(copy, onDevice, sizeof copy, down);  // back-pointer
    if (is("back-first")) cudaMemcpy(copy, onDevice, sizeof(int), down);
    for (int at = 0; is("back-in-parts") && at < N; at += N / 4)
      cudaMemcpy(copy + at, onDevice + at, BYTES / 4, down);
  }
  if (is("remainder-by-zero")) share<<<1, N>>>(onDevice);
  if (is("null-argument")) clear<<<1, N>>>(nullptr);
  if (is("variable-argument")) reset<<<1, N>>>(counts);
  if (is("wraps-below-zero")) shift<<<1, N>>>(onDevice);
  if (is("reads-variable")) printf("%d", counter);     // reads-variable
  if (is("sets-variable")) weights[getpid() % 4] = 1;  // sets-variable
  if (is("no-weights")) weigh<<<1, N>>>(managed);      // no-weights
  if (is("sets-bytes")) {
    cudaMemset(onDevice, 1, BYTES);  // sets-bytes
    twice<<<1, N>>>(onDevice, other);
  }
  if (mistake.rfind("freed-", 0) == 0) {
    cudaFree(managed);
    if (is("freed-in-kernel")) fill<<<1, N>>>(managed);
    if (is("freed-in-copy")) cudaMemcpy(few, managed, sizeof few, down);  // freed-in-copy
    if (is("freed-on-host")) managed[0] = 1;                              // freed-on-host
    if (is("freed-twice")) cudaFree(managed);                             // freed-twice
    managed = nullptr;
  }
  if (is("reads-pinned")) {
    cudaMemcpyAsync(pinned, managed, BYTES, down, first);  // reads-pinned
    cudaStreamSynchronize(second);
    printf("%d", pinned[0]);
  }
  if (is("changes-pinned")) {
    cudaMemcpyAsync(onDevice, pinned, BYTES, up, first);  // changes-pinned
    pinned[0] = pinned[1] + 1;
  }
  if (is("two-streams")) {
    cudaMemcpyAsync(onDevice, pinned, BYTES, up, first);
    twice<<<1, N, 0, second>>>(onDevice, other);  // two-streams
  }
  if (is("early-event")) {
    float ms;
    cudaEventRecord(start);
    fill<<<1, N>>>(onDevice);
    cudaEventRecord(end);
    cudaEventElapsedTime(&ms, start, end);  // early-event
  }
  if (is("early-clock")) {
    const auto before = std::chrono::steady_clock::now();
    fill<<<1, N>>>(onDevice);  // early-clock
    printf("%d", std::chrono::steady_clock::now() < before);
  }

  if (is("null")) *static_cast<volatile int*>(nullptr) = 1;  // null
  if (is("throws")) onHost.at(N) = 1;                        // throws
  if (is("exits")) exit(3);                                  // exits
  for (const bool hangs = is("hangs"); hangs;) continue;                              // hangs
  while (is("floods")) fwrite(onHost.data(), 1, BYTES, stdout);
  if (is("garbles")) write(3, std::string(1000, 'x').data(), 1000), pause();
  if (is("leaves-child") && fork() == 0) setsid(), pause();
  cudaDeviceReset();
}
