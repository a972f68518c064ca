// What the code that clang generates calls: to announce kernels and variables, and for <<< >>>.

namespace {

struct Shape {
  unsigned x, y, z;
};

struct Configuration {
  Shape grid, block;
  size_t sharedBytes;
  void* stream;
};

// A launch's arguments may themselves launch.
constexpr int kDeepestLaunch = 16;
__thread Configuration configurations[kDeepestLaunch];
__thread unsigned configured;

// In place of a file's device code, the build has given clang the file's number, as text.
struct DeviceCode {
  int magic, version;
  const char* number;
};

void announce(const char* call, void** code, const void* onHost, const char* name) {
  const unsigned long long arguments[] = {
      strtoull(reinterpret_cast<DeviceCode*>(code)->number, nullptr, 10),
      reinterpret_cast<uintptr_t>(onHost)};
  warpscopeCall(call, arguments, 2, name, strlen(name));
}

}  // namespace

extern "C" {

void** __cudaRegisterFatBinary(void* code) { return static_cast<void**>(code); }
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}

int __cudaRegisterFunction(void** code, const void* stub, const char*, const char* name, int, void*,
                           void*, void*, void*, void*) {
  announce("announceKernel", code, stub, name);
  return 0;
}

void __cudaRegisterVar(void** code, const void* shadow, const char*, const char* name, int, size_t,
                       int, int) {
  announce("announceVariable", code, shadow, name);
}

unsigned __cudaPushCallConfiguration(Shape grid, Shape block, size_t sharedBytes, void* stream) {
  configurations[configured++ % kDeepestLaunch] = {grid, block, sharedBytes, stream};
  return 0;
}

unsigned __cudaPopCallConfiguration(Shape* grid, Shape* block, size_t* sharedBytes, void** stream) {
  const Configuration& last = configurations[--configured % kDeepestLaunch];
  *grid = last.grid, *block = last.block, *sharedBytes = last.sharedBytes, *stream = last.stream;
  return 0;
}

int warpscopeLaunch(const void* kernel, Shape grid, Shape block, void** arguments,
                    size_t sharedBytes, void* stream, bool isCooperative) {
  constexpr size_t kMostBytes = 32764;
  // The bytes of each parameter, and then a zero.
  uint16_t sizes[1024];
  if (const int error = warpscope::call("parametersOf", kernel, sizes, sizeof sizes)) return error;
  char values[kMostBytes];
  size_t bytes = 0;
  for (size_t i = 0; sizes[i] != 0 && bytes + sizes[i] <= kMostBytes; bytes += sizes[i++])
    memcpy(values + bytes, arguments[i], sizes[i]);
  const unsigned long long shape[] = {reinterpret_cast<uintptr_t>(kernel),
                                      grid.x, grid.y, grid.z, block.x, block.y, block.z, sharedBytes,
                                      reinterpret_cast<uintptr_t>(stream), isCooperative};
  return warpscopeCall("cudaLaunchKernel", shape, 10, values, bytes);
}

int cudaLaunchKernel(const void* kernel, Shape grid, Shape block, void** arguments,
                     size_t sharedBytes, void* stream) {
  return warpscopeLaunch(kernel, grid, block, arguments, sharedBytes, stream, false);
}
}
