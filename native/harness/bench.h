#pragma once

#include <map>
#include <memory>

#include "harness/registry.h"

namespace ws {

struct Verdict {
  Check check;
  Overrun overrun;
  std::vector<double> rowTable;
};

// The problem that is open, and the runs prepared on it. Only the worker thread touches it.
class Bench {
 public:
  void open(const std::string& experiment, const Params& params, size_t redZoneBytes, bool hasGpu);
  // Frees everything.
  void close();

  // Returns the new run's handle.
  int prepare(const RunSpec& spec);
  Run& run(int handle) { return *entry(handle).run; }
  Problem& problem();

  // Ends a verified pass.
  Verdict verify(int handle);

  // What the compiler made of a variant's kernel. Needs no open problem.
  static std::optional<KernelFacts> kernelFacts(const RunSpec& spec);

 private:
  struct Entry {
    const Variant* variant;
    std::unique_ptr<Run> run;
  };

  Entry& entry(int handle);

  std::unique_ptr<Problem> problem_;
  std::map<int, Entry> runs_;
  int lastHandle_ = 0;
};

}  // namespace ws
