// Variants that are wrong on purpose, for the test addon only. Each runs `cpu-tuned` and then
// spoils one cell, so that tests can watch the real verifier catch it.
#include <cstdlib>
#include <limits>
#include <thread>

#include "checking/matrix_problem.h"
#include "cpu/cpu_run.h"

namespace ws {
namespace {

using Spoil = void (*)(MatrixProblem& problem, uint32_t& bits);

void addSpoiled(const std::string& experiment, const std::string& name, Spoil spoil) {
  registerExtraVariant(experiment, {.name = name, .summary = "Wrong on purpose", .sources = {}});
  registerCode(experiment, name, [=](Problem& problem, const RunSpec& spec) {
    const std::shared_ptr<Run> sound = (*findCode(experiment, "cpu-tuned"))(problem, spec);
    return std::make_unique<CpuRun>(problem, 1, [=, &problem](Range) {
      sound->work({0, sound->units()});
      auto& matrix = static_cast<MatrixProblem&>(problem);
      spoil(matrix, matrix.output.at<uint32_t>(Place::Host)[matrix.cells() * 2 / 3]);
    });
  });
}

// Adds one to a slot of pi's counters, or to what lies beyond them.
void addMiscounting(const std::string& name, int slot) {
  registerExtraVariant("pi", {.name = name, .summary = "Wrong on purpose", .sources = {}});
  registerCode("pi", name, [=](Problem& problem, const RunSpec& spec) {
    const std::shared_ptr<Run> sound = (*findCode("pi", "cpu-tuned"))(problem, spec);
    return std::make_unique<CpuRun>(problem, 1, [=, &problem](Range) {
      sound->work({0, sound->units()});
      ++problem.arrays().front()->at<int64_t>(Place::Host)[slot];
    });
  });
}

void toNan(MatrixProblem&, uint32_t& bits) {
  bits = std::bit_cast<uint32_t>(std::numeric_limits<float>::quiet_NaN());
}

// An integer is off by one, a float by 1%.
void nudge(MatrixProblem& problem, uint32_t& bits) {
  bits = problem.type == CellType::Int32
             ? bits + 1
             : std::bit_cast<uint32_t>(std::bit_cast<float>(bits) * 1.01f);
}

void unwrite(MatrixProblem& problem, uint32_t& bits) {
  bits = problem.output.poison() * 0x01010101u;
}

void overrun(MatrixProblem& problem, uint32_t&) {
  problem.output.at<uint32_t>(Place::Host)[problem.cells() + 2] = 0;
}

void changeInput(MatrixProblem& problem, uint32_t&) {
  problem.arraysOf(Role::Input).back()->at<uint32_t>(Place::Host)[5] ^= 1;
}

void overrunInput(MatrixProblem& problem, uint32_t&) {
  problem.arraysOf(Role::Input).front()->at<uint32_t>(Place::Host)[-3] = 0;
}

// Right in its first passes, as a race can be. Fewer than these come before the timed ones.
void nudgeLater(MatrixProblem& problem, uint32_t& bits) {
  constexpr int kRightPasses = 8;
  static int passes = 0;
  if (++passes > kRightPasses) nudge(problem, bits);
}

const Registered kSpoiled = [] {
  for (const char* experiment : {"fill", "add", "matmul"}) {
    addSpoiled(experiment, "test-nan", toNan);
    addSpoiled(experiment, "test-wrong", nudge);
    addSpoiled(experiment, "test-unwritten", unwrite);
    addSpoiled(experiment, "test-overrun", overrun);
  }
  addSpoiled("add", "test-changes-input", changeInput);
  addSpoiled("add", "test-overruns-input", overrunInput);
  addSpoiled("add", "test-wrong-later", nudgeLater);
  addSpoiled("fill", "test-crash", [](MatrixProblem&, uint32_t&) { std::abort(); });

  // For the sanitizers to find.
  addSpoiled("fill", "test-race", [](MatrixProblem&, uint32_t& bits) {
    std::thread other([&] { bits ^= 1; });
    bits ^= 2;
    other.join();
  });
  addSpoiled("fill", "test-overflow",
             [](MatrixProblem&, uint32_t& bits) { bits = static_cast<int32_t>(bits) + INT32_MAX; });

  addMiscounting("test-wrong", 0);
  addMiscounting("test-overrun", 3);
  return Registered{};
}();

}  // namespace
}  // namespace ws
