// Which block runs where and when, and what their analyses add up to.
#include "emulator/emulation.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/error.h"
#include "core/settings.h"
#include "core/thread_pool.h"
#include "emulator/analyses/costs.h"
#include "emulator/analyses/races.h"
#include "emulator/analyses/unwritten.h"
#include "emulator/analyses/warp_steps.h"
#include "emulator/machine/addresses.h"

namespace ws::emulator {
namespace {

constexpr int64_t kMostBlocks = int64_t{1} << 31;
constexpr int64_t kMostBlocksAtATime = 16;
constexpr int64_t kMostSharedBytes = 1 << 20;
// Blocks that wait for each other must be under way together, as they must on a GPU.
constexpr int64_t kMostResidentThreads = 1 << 18;
constexpr int64_t kMostResidentBlocks = 1024;
constexpr int kMostFruitlessRuns = 16;

// One try at the launch: on all cores, or in order.
struct Attempt {
  Attempt(const Program& program, const Launch& launch, bool inOrder)
      : device(program, launch, inOrder), stamps(device), written(device) {}

  Device device;
  GlobalStamps stamps;
  GlobalWritten written;
};

// A block's place on the machine, with its analyses. No two share a cache line.
struct alignas(64) Seat {
  Seat(Attempt& attempt, uint32_t firstAnalysed)
      : block(attempt.device),
        races(block, attempt.stamps),
        unwritten(block, attempt.written),
        costs(attempt.device.program),
        steps(block, firstAnalysed) {
    block.subscribe(races, true);
    block.subscribe(unwritten, true);
    block.subscribe(costs, false);
    block.subscribe(steps, false);
  }

  void start(int64_t ordinal) {
    block.start(static_cast<uint32_t>(ordinal));
    ++started;
    analysed += block.isAnalysed();
  }

  Block block;
  RaceDetector races;
  UnwrittenTracker unwritten;
  CostCounter costs;
  StepRecorder steps;
  int64_t started = 0, analysed = 0;
};

int64_t countBlocks(const Program& program, const Launch& launch) {
  const auto sizeOf = [](const Triple& shape) {
    const bool isSound =
        std::all_of(shape.begin(), shape.end(), [](int64_t side) { return side > 0; });
    return isSound ? static_cast<double>(shape[0]) * static_cast<double>(shape[1]) *
                         static_cast<double>(shape[2])
                   : HUGE_VAL;
  };
  const bool isSome = launch.skipsOthers && launch.analysed;
  const double blocks = isSome ? static_cast<double>(launch.analysed->size()) : sizeOf(launch.grid);
  const int64_t sharedBytes = factsOf(program).sharedBytes + launch.dynamicSharedBytes;
  if (sizeOf(launch.block) > 1024 || sizeOf(launch.grid) > 0x1p63 || blocks > kMostBlocks ||
      launch.dynamicSharedBytes < 0 || sharedBytes > kMostSharedBytes ||
      (launch.buffers.size() > kMostBuffers && !launch.buffers[0].lasting.address))
    throw Error(ws::Fault::Unavailable, "The launch is beyond what can be replayed");
  return static_cast<int64_t>(blocks);
}

}  // namespace

class Emulation::Scheduler {
 public:
  Scheduler(std::shared_ptr<const Program> program, Launch launch)
      : program_(std::move(program)),
        launch_(std::move(launch)),
        blocks(countBlocks(*program_, launch_)),
        attempt(std::make_unique<Attempt>(*program_, launch_, false)) {}

  void runUpTo(int64_t count) {
    count = std::min(count, blocks);
    while (!stopped && !(attempt->device.isSerial ? runInOrder(count) : runOnAllCores(count)))
      startAgain();
  }

 private:
  // With one more buffer tracked, or else in order.
  void startAgain() {
    const size_t written = writtenAfterReads_.exchange(0);
    if (written != 0) tracked_.push_back(written);
    const bool inOrder = attempt->device.isSerial || written == 0;
    waiting_.clear();
    idle_.clear();
    seats.clear();
    attempt.reset();
    if (launch_.resetBuffers) launch_.resetBuffers();
    attempt = std::make_unique<Attempt>(*program_, launch_, inOrder);
    for (const size_t region : tracked_) attempt->device.tracking[region] = Tracking::On;
    next_ = 0;
    stopped = false;
  }

  Seat& addSeat() {
    const auto& analysed = launch_.analysed;
    const bool isListed = analysed && !analysed->empty() && !launch_.skipsOthers;
    return seats.emplace_back(*attempt, static_cast<uint32_t>(isListed ? analysed->front() : 0));
  }

  // This and the next return false if the launch must start again.
  bool runOnAllCores(int64_t count) {
    const int64_t cores = std::min<int64_t>(settings().threads, count - next_);
    if (cores <= 0) return true;
    while (static_cast<int64_t>(seats.size()) < cores) addSeat();
    std::atomic<bool>& abandoned = attempt->device.abandoned;
    std::atomic<int64_t> next = next_;
    parallelFor(cores, [&](int64_t core) {
      try {
        while (next < count) {
          // Fewer at a time towards the end, so that the cores finish together.
          const auto step =
              std::clamp<int64_t>((count - next) / (8 * cores), 1, kMostBlocksAtATime);
          const int64_t first = next.fetch_add(step);
          for (int64_t ordinal = first; ordinal < std::min(first + step, count); ++ordinal) {
            if (abandoned || stopped) return;
            seats[core].start(ordinal);
            if (!seats[core].block.run()) throw BlocksInteract{};
          }
        }
      } catch (const BlocksInteract&) {
        abandoned = true;
      } catch (const WrittenAfterReads& written) {
        writtenAfterReads_ = written.region;
        abandoned = true;
      } catch (const LaunchEnded& end) {
        // Which other blocks had run by then is chance. But a timeout is not worth a second wait.
        (end.kind == FaultKind::Timeout ? stopped : abandoned) = true;
      }
    });
    next_ = count;
    return !abandoned;
  }

  // A block that waits stays resident, and the next one starts beside it.
  bool runInOrder(int64_t count) {
    const auto mostResident = static_cast<size_t>(
        std::min(kMostResidentBlocks, kMostResidentThreads / attempt->device.threads));
    const auto ends = [&](Seat* seat) {
      const bool ended = seat->block.run();
      if (ended) idle_.push_back(seat);
      return ended;
    };
    try {
      while (next_ < count || (!waiting_.empty() && waiting_.front()->block.ordinal() < count)) {
        const bool mayStart = next_ < blocks && waiting_.size() < mostResident;
        if (!mayStart && waitForSkippedBlocks()) {
          for (Seat* seat : waiting_) seat->block.giveUp();
          idle_.insert(idle_.end(), waiting_.begin(), waiting_.end());
          waiting_.clear();
        } else if (mayStart) {
          if (idle_.empty()) idle_.push_back(&addSeat());
          waiting_.push_back(idle_.back());
          idle_.pop_back();
          waiting_.back()->start(next_++);
        }
        std::vector<Seat*> still;
        for (Seat* seat : waiting_) {
          if (!ends(seat)) still.push_back(seat);
        }
        if (still.size() < waiting_.size())
          for (Seat* seat : still) seat->block.restartClock();
        waiting_ = std::move(still);
      }
    } catch (const LaunchEnded&) {
      stopped = true;
    } catch (const WrittenAfterReads& written) {
      writtenAfterReads_ = written.region;
      return false;
    }
    return true;
  }

  // What they wait for may be a block that this pass leaves out, so that is no endless loop.
  bool waitForSkippedBlocks() const {
    const auto [x, y, z] = launch_.grid;
    return blocks < x * y * z && std::all_of(waiting_.begin(), waiting_.end(), [](Seat* seat) {
             return seat->block.fruitlessRuns() >= kMostFruitlessRuns;
           });
  }

  std::shared_ptr<const Program> program_;
  Launch launch_;
  int64_t next_ = 0;
  std::vector<Seat*> waiting_, idle_;
  // Regions, of which 0 is none.
  std::atomic<size_t> writtenAfterReads_ = 0;
  std::vector<size_t> tracked_;

 public:
  const int64_t blocks;
  std::unique_ptr<Attempt> attempt;
  std::deque<Seat> seats;
  std::atomic<bool> stopped = false;
};

uint64_t addressOfBuffer(size_t index) { return startOf(kFirstBuffer + index); }

Emulation::Emulation(std::shared_ptr<const Program> program, Launch launch)
    : scheduler_(std::make_unique<Scheduler>(std::move(program), std::move(launch))) {}

Emulation::~Emulation() = default;

int64_t Emulation::blocks() const { return scheduler_->blocks; }

void Emulation::runUpTo(int64_t count) { scheduler_->runUpTo(count); }

bool Emulation::stopped() const { return scheduler_->stopped; }

Facts Emulation::facts() const {
  Facts facts;
  FaultLog faults;
  std::vector<const CostCounter*> counters;
  std::map<uint32_t, std::string> printed;
  for (const Seat& seat : scheduler_->seats) {
    faults.merge(seat.block.faults);
    counters.push_back(&seat.costs);
    printed.insert(seat.block.printed.begin(), seat.block.printed.end());
    facts.steps.insert(facts.steps.end(), seat.steps.steps.begin(), seat.steps.steps.end());
    facts.blocksRun += seat.started;
    facts.blocksAnalysed += seat.analysed;
    facts.readsUnwrittenOutput |= seat.unwritten.missesReadOfOutput;
  }
  facts.faults = faults.faults();
  facts.costs = CostCounter::byLine(scheduler_->attempt->device, counters);
  for (const auto& [ordinal, text] : printed) facts.printed += text;
  facts.printed.resize(
      std::min(facts.printed.size(), scheduler_->attempt->device.launch.mostPrintedBytes));
  return facts;
}

std::optional<Writer> Emulation::writerOf(size_t buffer, int64_t offset) const {
  const Attempt& attempt = *scheduler_->attempt;
  const Region& region = attempt.device.regions.at(kFirstBuffer + buffer);
  if (!region.isWritableGlobal() || offset < 0 || offset >= region.bytes) return std::nullopt;
  const Stamp* stamp = attempt.stamps.latest[region.index].find(offset / 4);
  if (!stamp || !stamp->isWrite()) return std::nullopt;
  return Writer{attempt.device.blockOf(stamp->ordinal), stamp->thread,
                attempt.device.lineInKernel(stamp->place, stamp->context)};
}

}  // namespace ws::emulator
