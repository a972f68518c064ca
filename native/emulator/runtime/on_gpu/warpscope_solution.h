// Calls a problem's `solve` on a GPU, and times it. engine/programs/solution-on-gpu.ts writes the
// file "order" and one file for each array, and reads the arrays and "samples" back.
#pragma once

#include <cuda_runtime.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "../include/warpscope_host/solution_arguments.h"

namespace warpscope {

inline void require(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::ofstream("error") << cudaGetErrorName(error);
  std::exit(1);
}

struct SolutionArray {
  std::string file;
  size_t bytes = 0;
  bool isResult = false;
  // What a pass starts from, and what it left.
  void *start = nullptr, *end = nullptr, *onDevice = nullptr;

  void load() {
    require(cudaMallocHost(&start, bytes));
    require(cudaMallocHost(&end, bytes));
    require(cudaMalloc(&onDevice, bytes));
    std::ifstream(file, std::ios::binary).read(static_cast<char*>(start), bytes);
  }
  void upload() const { require(cudaMemcpy(onDevice, start, bytes, cudaMemcpyHostToDevice)); }
  void download() const { require(cudaMemcpy(end, onDevice, bytes, cudaMemcpyDeviceToHost)); }
  void save() const { std::ofstream(file, std::ios::binary).write(static_cast<char*>(end), bytes); }
};

class SolutionRun {
 public:
  explicit SolutionRun(Solve solve) : solve_(solve) {
    std::ifstream order("order");
    order >> samplingMs_ >> fewestSamples_ >> mostSamples_;
    // For each argument, "number" and its bits, or "input" or "result" and the array's bytes.
    std::string kind;
    for (uint64_t value; order >> kind >> value;) {
      if (kind != "number") {
        arrays_.push_back({"array" + std::to_string(arrays_.size()), value, kind == "result"});
        arrays_.back().load();
        value = reinterpret_cast<uintptr_t>(arrays_.back().onDevice);
      }
      arguments_.push_back({value});
    }
  }

  void run() {
    for (const SolutionArray& array : arrays_) array.upload();
    solveAndWait();
    if (mostSamples_ > 0) sample();
    for (const SolutionArray& array : arrays_) array.download(), array.save();
  }

 private:
  using Clock = std::chrono::steady_clock;

  static double msSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }

  // It may have used streams of its own, so only the whole device is worth waiting for.
  void solveAndWait() {
    solve_(arguments_.data());
    require(cudaGetLastError());
    require(cudaDeviceSynchronize());
  }

  double endToEndMs() {
    const auto start = Clock::now();
    for (const SolutionArray& array : arrays_) array.upload();
    solveAndWait();
    for (const SolutionArray& array : arrays_) {
      if (array.isResult) array.download();
    }
    return msSince(start);
  }

  // By the host's clock, since what the host does between the launches is part of the solution.
  double solveMs(void* filler, size_t fillerBytes) {
    for (const SolutionArray& array : arrays_) array.upload();
    require(cudaMemset(filler, 0, fillerBytes));
    require(cudaDeviceSynchronize());
    const auto start = Clock::now();
    solveAndWait();
    return msSince(start);
  }

  void sample() {
    // Writing this much leaves none of the arrays in the cache.
    int cacheBytes = 0;
    require(cudaDeviceGetAttribute(&cacheBytes, cudaDevAttrL2CacheSize, 0));
    const size_t fillerBytes = 2 * static_cast<size_t>(cacheBytes);
    void* filler = nullptr;
    require(cudaMalloc(&filler, fillerBytes));
    std::ofstream samples("samples");
    const auto start = Clock::now();
    for (int i = 0; i < mostSamples_ && (i < fewestSamples_ || msSince(start) < samplingMs_); ++i) {
      const double whole = endToEndMs();
      samples << solveMs(filler, fillerBytes) << ' ' << whole << '\n';
    }
  }

  Solve solve_;
  double samplingMs_ = 0;
  int fewestSamples_ = 0, mostSamples_ = 0;
  std::vector<SolutionArray> arrays_;
  std::vector<Argument> arguments_;
};

inline int runSolution(Solve solve) {
  SolutionRun(solve).run();
  return 0;
}

}  // namespace warpscope
