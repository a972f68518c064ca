#pragma once

#include <map>
#include <memory>

#include "checking/referenced_problem.h"
#include "emulator/emulated_run.h"
#include "runs/kept_picture.h"
#include "runs/registry.h"

namespace ws {

struct Verdict {
  Check check;
  Damage damage;
  std::vector<double> rowTable;
};

// The problem that is open, and the runs prepared on it. Only the worker thread touches it.
class Workbench {
 public:
  void open(const RunSpec& spec, size_t redZoneBytes, bool hasGpu);
  // Frees everything but what the kept pictures need.
  void close();

  // Returns the new run's handle.
  int prepare(const RunSpec& spec);
  int adopt(const RunSpec& spec, std::unique_ptr<Run> made);
  Run& run(int handle) { return *entry(handle).run; }
  EmulatedRun& emulatedRun(int handle);
  // Frees what a run holds, before its problem is closed.
  void release(int handle) { runs_.erase(handle); }
  Problem& problem();

  // Starts a checked pass, on the problem's own inputs or on a probe's.
  void begin(int handle, Poison poison, std::optional<size_t> probe);
  // Each of these ends one.
  Verdict verify(int handle);
  ProbeCheck checkProbe(int handle, size_t probe);
  // Whether the pass did no damage, and left the very bits that the run's last verified one did.
  bool repeats(int handle);

  // Ends a pass of the problem's reference.cu. See ReferencedProblem::adoptReference.
  std::optional<std::string> adoptReference(int handle);
  ReferencedProblem& referencedProblem();

  // Copies the output that was last verified.
  KeptPicture keepPicture();

  // What the compiler made of a variant's kernel. Needs no open problem.
  static std::optional<KernelFacts> kernelFacts(const RunSpec& spec);

 private:
  struct Entry {
    bool ownStream;
    std::unique_ptr<Run> run;
    uint64_t verifiedFingerprint = 0;
  };

  Entry& entry(int handle);
  uint64_t fingerprintOfResults(Place place);

  std::shared_ptr<Problem> problem_;
  std::map<int, Entry> runs_;
  int lastHandle_ = 0;
};

}  // namespace ws
