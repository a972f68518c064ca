#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "gpu/cuda/check.h"

namespace ws {

// A cubin, a fatbin or PTX, loaded on the GPU.
class KernelModule {
 public:
  explicit KernelModule(std::string image);

  // Loads each image once in the life of the process.
  static std::shared_ptr<KernelModule> kept(const std::string& image);

  cudaLibrary_t library() const { return library_.get(); }
  // The kernel is then on the device, so its first launch waits for nothing.
  const void* kernel(const std::string& entry);

  // What loading the image and its first kernel took.
  std::optional<double> loadMs;

 private:
  struct Unload {
    void operator()(cudaLibrary_t library) const { cudaLibraryUnload(library); }
  };
  const std::string image_;
  std::unique_ptr<CUlib_st, Unload> library_;
  std::map<std::string, const void*> kernels_;
};

}  // namespace ws
