#include "gpu/cuda/check.h"

#include <algorithm>

namespace ws::gpu {
namespace {

// Snapshots hold error messages, and must not hold the folder that the addon was built in.
std::string projectPath(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  const size_t root = path.rfind("native/");
  return path.substr(root == std::string::npos ? path.rfind('/') + 1 : root);
}

}  // namespace

void throwCallFailure(const CallSite& site, const std::string& name, const std::string& text,
                      Fault fault) {
  Error error(fault, text);
  error.call = site.call;
  error.name = name;
  error.file = projectPath(site.file);
  error.line = site.line;
  // Reading the last error clears it, unless it is one of those that poison the context.
  cudaGetLastError();
  error.sticky = cudaDeviceSynchronize() != cudaSuccess;
  throw error;
}

}  // namespace ws::gpu
