#include "gpu/cuda/plain_kernel_run.h"

#include <algorithm>

#include "core/stopwatch.h"
#include "runs/printed.h"

namespace ws {
namespace {

// The first parameter of a kernel's sliced and traced copies. ORDER_FIELDS in
// electron/common/compiling/ptx/copy-parameter.ts has the same words in the same order.
struct CopyOrder {
  Index2 first;
  Index2 grid;
  uint64_t output;
  int64_t rows;
  int64_t cols;
  int64_t cellBytes;
  uint64_t* writers;
  Window window;
  BlockTimes* times;
  int64_t timedBlocks;
};
static_assert(sizeof(CopyOrder) == 17 * 8 && sizeof(BlockTimes) == 4 * 8);

RunSpec withFoldedGrid(RunSpec spec) {
  spec.geometry.grid = foldedGrid(spec.geometry.grid);
  return spec;
}

}  // namespace

PlainKernelRun::PlainKernelRun(Problem& problem, const RunSpec& spec)
    : KernelRun(problem, withFoldedGrid(spec), [this](const LaunchOrder& order) { launch(order); }),
      blocks_(spec.geometry.grid.x * spec.geometry.grid.y) {}

Range PlainKernelRun::blocksOf(Range someUnits) const {
  return isSliced() ? someUnits : Range{0, blocks_};
}

uint64_t PlainKernelRun::addressOf(Array& array) const {
  return reinterpret_cast<uintptr_t>(array.at(placement_.outputs));
}

KernelModule& PlainKernelRun::kernels() {
  const KernelCode& code = spec_.code;
  if (!kernels_)
    kernels_ = code.isBuiltIn ? KernelModule::kept(code.image)
                              : std::make_shared<KernelModule>(code.image);
  return *kernels_;
}

KernelModule& PlainKernelRun::tracedKernels() {
  if (spec_.code.tracedImage.empty()) return kernels();
  if (!tracedKernels_) {
    tracedKernels_ = std::make_shared<KernelModule>(spec_.code.tracedImage);
    fillConstants(*tracedKernels_);
  }
  return *tracedKernels_;
}

std::optional<KernelFacts> PlainKernelRun::kernelFacts() {
  KernelFacts facts;
  const Stopwatch loading;
  launchOrInspect({.inspect = &facts}, kernels().kernel(spec_.code.entry), nullptr,
                  spec_.code.sharedBytes);
  if (!kernels().loadMs) kernels().loadMs = loading.ms();
  facts.loadMs = *kernels().loadMs;
  return facts;
}

void PlainKernelRun::begin() {
  const KernelCode& code = spec_.code;
  // Only memory that is there gets its poison and red zones.
  if (code.takesScratch) addressOf(problem_.kernelScratch());
  // Loading a kernel waits for the GPU, which a timed pass must never do.
  for (const std::string& entry : {code.entry, code.setUpEntry, code.slicedEntry}) {
    if (!entry.empty()) kernels().kernel(entry);
  }
  KernelRun::begin();
  fillConstants(kernels());
}

// Constant memory keeps its cells between launches, so no timed pass has to fill it.
void PlainKernelRun::fillConstants(KernelModule& module) {
  const std::vector<std::string>& wanted = spec_.code.constantInputs;
  for (const ArrayLayout& input : spec_.layout.arrays) {
    if (std::find(wanted.begin(), wanted.end(), input.name) == wanted.end()) continue;
    void* address = nullptr;
    size_t bytes = 0;
    const cudaError_t status =
        cudaLibraryGetGlobal(&address, &bytes, module.library(), constantNameOf(input).c_str());
    if (status == cudaErrorSymbolNotFound) {
      // The source has the name, but the compiler has dropped the array, or it is something else.
      cudaGetLastError();
      continue;
    }
    WS_CUDA(status);
    Array& array = problem_.array(input.name);
    gpu::copy(static_cast<std::byte*>(address), array.at(placement_.inputs),
              std::min(bytes, array.bytes()));
  }
}

void PlainKernelRun::launch(const LaunchOrder& order) {
  const KernelCode& code = spec_.code;
  std::vector<uint64_t> slots;
  for (const auto& [array, bits] : spec_.layout.arguments)
    slots.push_back(array ? addressOf(problem_.array(*array)) : bits);
  if (code.takesScratch) slots.push_back(addressOf(problem_.kernelScratch()));
  std::vector<void*> arguments;
  for (uint64_t& slot : slots) arguments.push_back(&slot);

  if (!code.setUpEntry.empty() && order.first.x == 0 && order.first.y == 0) {
    RunSpec setUp;
    setUp.geometry = setUpGeometry(spec_.layout);
    launchOrInspect({.spec = &setUp, .grid = setUp.geometry.grid},
                    kernels().kernel(code.setUpEntry), arguments.data(), 0);
  }

  const Index2 grid = spec_.geometry.grid;
  if (!order.traced() && order.grid.x == grid.x && order.grid.y == grid.y)
    return launchOrInspect(order, kernels().kernel(code.entry), arguments.data(), code.sharedBytes);

  const ArrayLayout& output = spec_.layout.arrays[problem_.pictured()];
  CopyOrder copyOrder{.first = order.first,
                      .grid = grid,
                      .output = addressOf(problem_.array(problem_.pictured())),
                      // No store lies in an output without rows.
                      .rows = order.writers.writers ? output.rows : 0,
                      .cols = output.cols,
                      .cellBytes = bytesOf(output.type),
                      .writers = order.writers.writers,
                      .window = order.writers.window,
                      .times = order.times,
                      .timedBlocks = order.timedBlocks};
  arguments.insert(arguments.begin(), &copyOrder);
  const void* copy = order.traced() ? tracedKernels().kernel(code.tracedEntry)
                                    : kernels().kernel(code.slicedEntry);
  launchOrInspect(order, copy, arguments.data(), code.sharedBytes);
}

std::vector<double> PlainKernelRun::rowTable() {
  if (!spec_.code.isBuiltIn || !spec_.code.takesScratch) return {};
  return problem_.rowTable(placement_.outputs, addressOf(problem_.array(problem_.pictured())));
}

template <class Work>
auto PlainKernelRun::catchingPrints(Work pass) const {
  std::optional<PrintCapture> capture;
  if (!spec_.code.isBuiltIn) capture.emplace();
  return pass();
}

double PlainKernelRun::work(Range someUnits) {
  return catchingPrints([&] { return KernelRun::work(someUnits); });
}

double PlainKernelRun::sampleKernel(const Pace& pace) {
  return catchingPrints([&] { return KernelRun::sampleKernel(pace); });
}

double PlainKernelRun::sampleEndToEnd(const Pace& pace) {
  return catchingPrints([&] { return KernelRun::sampleEndToEnd(pace); });
}

double PlainKernelRun::sampleUnsynchronised(const Pace& pace) {
  return catchingPrints([&] { return KernelRun::sampleUnsynchronised(pace); });
}

Profile PlainKernelRun::profile(const Pace& pace) {
  return catchingPrints([&] { return KernelRun::profile(pace); });
}

std::vector<uint64_t> PlainKernelRun::writers(const Window& window, const Pace& pace) {
  return catchingPrints([&] { return KernelRun::writers(window, pace); });
}

BlockTrace PlainKernelRun::blockTimes(int64_t mostBlocks, const Pace& pace) {
  return catchingPrints([&] { return KernelRun::blockTimes(mostBlocks, pace); });
}

}  // namespace ws
