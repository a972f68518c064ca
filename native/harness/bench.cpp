#include "harness/bench.h"

namespace ws {
namespace {

std::unique_ptr<Run> makeRun(Problem& problem, const RunSpec& spec) {
  const MakeRun* make = findCode(spec.experiment, spec.variant);
  if (!make) throw Error(Fault::Unavailable, "This build does not include " + spec.variant);
  return (*make)(problem, spec);
}

}  // namespace

void Bench::open(const std::string& experiment, const Params& params, size_t redZoneBytes,
                 bool hasGpu) {
  close();
  problem_ = findExperiment(experiment).makeProblem(params);
  problem_->hasGpu = hasGpu;
  for (Array* array : problem_->arrays()) array->setRedZone(redZoneBytes);
}

void Bench::close() {
  runs_.clear();
  problem_.reset();
}

int Bench::prepare(const RunSpec& spec) {
  Entry prepared{&findVariant(spec.experiment, spec.variant), makeRun(problem(), spec)};
  runs_.emplace(++lastHandle_, std::move(prepared));
  return lastHandle_;
}

Problem& Bench::problem() {
  if (!problem_) throw Error(Fault::Internal, "No problem is open");
  return *problem_;
}

Bench::Entry& Bench::entry(int handle) {
  const auto found = runs_.find(handle);
  if (found == runs_.end()) throw Error(Fault::Internal, "That run has been released");
  return found->second;
}

Verdict Bench::verify(int handle) {
  const auto& [variant, run] = entry(handle);
  run->collect();
  return {problem().verify(variant->ownStream), run->overrun(),
          problem().rowTable(variant->name, run->scratchPlace())};
}

std::optional<KernelFacts> Bench::kernelFacts(const RunSpec& spec) {
  const auto problem = findExperiment(spec.experiment).makeProblem(spec.params);
  return makeRun(*problem, spec)->kernelFacts();
}

}  // namespace ws
