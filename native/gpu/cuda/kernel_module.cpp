#include "gpu/cuda/kernel_module.h"

#include "gpu/cuda/device.h"

namespace ws {

KernelModule::KernelModule(std::string image) : image_(std::move(image)) {
  cudaLibrary_t loaded = nullptr;
  WS_CUDA(cudaLibraryLoadData(&loaded, image_.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  library_.reset(loaded);
}

std::shared_ptr<KernelModule> KernelModule::kept(const std::string& image) {
  auto& loaded = gpu::perDevice<std::map<std::string, std::shared_ptr<KernelModule>>>()[image];
  if (!loaded) loaded = std::make_shared<KernelModule>(image);
  return loaded;
}

const void* KernelModule::kernel(const std::string& entry) {
  if (const auto known = kernels_.find(entry); known != kernels_.end()) return known->second;
  cudaKernel_t found = nullptr;
  WS_CUDA(cudaLibraryGetKernel(&found, library(), entry.c_str()));
  const void* handle = found;
  cudaFuncAttributes attributes{};
  WS_CUDA(cudaFuncGetAttributes(&attributes, handle));
  return kernels_[entry] = handle;
}

}  // namespace ws
