#pragma once

#include <string>
#include <vector>

namespace ws {

// Chosen by the engine once, before the first job.
struct Settings {
  int threads = 1;
  // The widest instruction set to use: "avx512", "avx2" or "portable".
  std::string simdLimit = "avx512";
  // Turns off the blocking kernel, which deadlocks under Nsight Compute.
  bool profiling = false;
  // Searched for NVIDIA's libraries before the system's own search path.
  std::vector<std::string> libraryFolders;
};

inline Settings& settings() {
  static auto* instance = new Settings;
  return *instance;
}

}  // namespace ws
