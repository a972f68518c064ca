#pragma once

#include <string>

namespace ws {

// Chosen by the engine once, before the first job.
struct Settings {
  int threads = 1;
  // The widest instruction set to use: "avx512", "avx2", "neon" or "portable".
  std::string simdLimit = "avx512";
  // Turns off the blocking kernel, which deadlocks under Nsight Compute.
  bool profiling = false;
};

inline Settings& settings() {
  static auto* instance = new Settings;
  return *instance;
}

}  // namespace ws
