#include "addon/workbench.h"

#ifdef WS_WITH_CUDA
#include "gpu/cuda/plain_kernel_run.h"
#endif

namespace ws {
namespace {

std::unique_ptr<Run> makeRun(Problem& problem, const RunSpec& spec) {
  // A plain kernel is a __global__ function that takes the arguments of its problem's layout.
  if (spec.variant.empty()) {
#ifdef WS_WITH_CUDA
    if (spec.target == Target::Gpu) return std::make_unique<PlainKernelRun>(problem, spec);
#endif
    return std::make_unique<EmulatedRun>(problem, spec);
  }
  const MakeRun* make = findCode(spec.experiment, spec.variant);
  if (!make) throw Error(Fault::Unavailable, "This build does not include " + spec.variant);
  return (*make)(problem, spec);
}

}  // namespace

void Workbench::open(const RunSpec& spec, size_t redZoneBytes, bool hasGpu) {
  close();
  problem_ = makeProblem(spec);
  problem_->hasGpu = hasGpu;
  for (Array* array : problem_->arrays()) array->setRedZone(redZoneBytes);
}

void Workbench::close() {
  runs_.clear();
  if (!problem_) return;
  for (Array* array : problem_->arrays()) {
    for (const Place place : {Place::Pinned, Place::Device, Place::Managed}) array->release(place);
    if (array->role() != Role::Input) array->release(Place::Host);
  }
  problem_.reset();
}

int Workbench::prepare(const RunSpec& spec) { return adopt(spec, makeRun(problem(), spec)); }

int Workbench::adopt(const RunSpec& spec, std::unique_ptr<Run> made) {
  Entry prepared{spec.code.ownStream, std::move(made)};
  runs_.emplace(++lastHandle_, std::move(prepared));
  return lastHandle_;
}

Problem& Workbench::problem() {
  if (!problem_) throw Error(Fault::Internal, "No problem is open");
  return *problem_;
}

Workbench::Entry& Workbench::entry(int handle) {
  const auto found = runs_.find(handle);
  if (found == runs_.end()) throw Error(Fault::Internal, "That run has been released");
  return found->second;
}

EmulatedRun& Workbench::emulatedRun(int handle) {
  auto* found = dynamic_cast<EmulatedRun*>(&run(handle));
  if (!found) throw Error(Fault::Internal, "That run is not on the emulator");
  return *found;
}

void Workbench::begin(int handle, Poison poison, std::optional<size_t> probe) {
  problem().poison = poison;
  const std::vector<Array*> inputs = problem().arraysOf(Role::Input);
  for (size_t i = 0; i < inputs.size(); ++i)
    inputs[i]->substitute(probe ? problem().probes().at(*probe).inputs.at(i) : nullptr);
  run(handle).begin();
}

uint64_t Workbench::fingerprintOfResults(Place place) {
  uint64_t sum = 0;
  for (Array* result : problem().results()) sum += result->fingerprint(place);
  return sum;
}

Verdict Workbench::verify(int handle) {
  auto& [ownStream, run, verifiedFingerprint] = entry(handle);
  const Placement placement = run->placement();
  run->collect();
  const Damage damage = inspectArrays(problem(), placement);
  // The reference reads the host's copies.
  for (Array* input : problem().arraysOf(Role::Input)) input->restore(Place::Host);
  verifiedFingerprint = fingerprintOfResults(placement.outputs);
  return {problem().verify(ownStream), damage, run->rowTable()};
}

ProbeCheck Workbench::checkProbe(int handle, size_t probe) {
  run(handle).collect();
  return problem().checkProbe(probe);
}

bool Workbench::repeats(int handle) {
  const Entry& repeated = entry(handle);
  const Placement placement = repeated.run->placement();
  if (placement.outputs == Place::Managed) repeated.run->collect();
  const Damage damage = inspectArrays(problem(), placement);
  return damage.overrun.writes == 0 && damage.changedInputs.empty() &&
         fingerprintOfResults(placement.outputs) == repeated.verifiedFingerprint;
}

ReferencedProblem& Workbench::referencedProblem() {
  auto* referenced = dynamic_cast<ReferencedProblem*>(&problem());
  if (!referenced) throw Error(Fault::Internal, "The problem has a reference of its own");
  return *referenced;
}

std::optional<std::string> Workbench::adoptReference(int handle) {
  run(handle).collect();
  return referencedProblem().adoptReference();
}

KeptPicture Workbench::keepPicture() {
  return {problem_, problem().keepOutput(), problem().outputCols(), {}};
}

std::optional<KernelFacts> Workbench::kernelFacts(const RunSpec& spec) {
  const auto problem = makeProblem(spec);
  return makeRun(*problem, spec)->kernelFacts();
}

}  // namespace ws
