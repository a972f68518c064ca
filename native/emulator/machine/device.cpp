#include "emulator/machine/device.h"

#include <algorithm>
#include <cstring>

namespace ws::emulator {
namespace {

Triple indexIn(const Triple& shape, int64_t number) {
  return {number % shape[0], number / shape[0] % shape[1], number / shape[0] / shape[1]};
}

}  // namespace

Device::Device(const Program& loaded, const Launch& launched, bool inOrder)
    : program(loaded),
      launch(launched),
      isSerial(inOrder),
      threads(static_cast<int>(launch.block[0] * launch.block[1] * launch.block[2])),
      regions(kFirstVariable + program.variables.size()) {
  addRegion(kLocalRegion, Space::Local, "", 0);
  addRegion(kDynamicSharedRegion, Space::Shared, program.dynamicSharedName,
            launch.dynamicSharedBytes);

  const Parameter last = program.parameters.empty() ? Parameter{0, 0} : program.parameters.back();
  Region& parameters = addRegion(kParameterRegion, Space::Constant, "", last.offset + last.bytes);
  parameters.data = allocated(parameters.bytes);
  for (size_t i = 0; i < std::min(program.parameters.size(), launch.arguments.size()); ++i) {
    const auto [offset, bytes] = program.parameters[i];
    const std::vector<std::byte>& argument = launch.arguments[i];
    std::copy_n(argument.begin(), std::min<size_t>(argument.size(), bytes),
                parameters.data + offset);
  }

  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    const auto& [name, data, bytes, use, lasting] = launch.buffers[i];
    if (lasting.address) {
      regions.emplace_back();
      lastingStarts_.push_back(lasting.address - lasting.margin);
    }
    Region& region = addRegion((lasting.address ? firstLasting_ : kFirstBuffer) + i,
                               lasting.isConstant ? Space::Constant : Space::Global, name, bytes);
    if (lasting.address) region.start = lasting.address;
    region.lasting = lasting;
    region.data = data;
    region.use = use;
    region.startsUnwritten = use == Buffer::Use::Output || use == Buffer::Use::Scratch;
  }
  for (size_t i = 0; i < program.variables.size(); ++i) {
    const auto& [name, space, bytes, initial] = program.variables[i];
    Region& region = addRegion(kFirstVariable + i, space, name, bytes);
    if (space == Space::Shared) continue;
    region.use = Buffer::Use::Scratch;
    region.data = allocated(bytes);
    std::copy(initial.begin(), initial.end(), reinterpret_cast<uint8_t*>(region.data));
    if (space != Space::Constant || !launch.constants.contains(name)) continue;
    const std::span<const std::byte> given = launch.constants.at(name);
    std::copy_n(given.begin(), std::min<size_t>(given.size(), bytes), region.data);
  }
  tracking = std::vector<std::atomic<Tracking>>(regions.size());
  for (Region& region : regions) {
    ownership.emplace_back(region.isWritableGlobal() && !isSerial ? region.bytes : 0);
    if (region.isWritableGlobal() && !launch.forgetsWriters)
      tracking[region.index] = region.tracking = Tracking::Undecided;
  }
}

Region& Device::addRegion(size_t index, Space space, const std::string& name, int64_t bytes) {
  return regions[index] = {
             .index = index, .start = startOf(index), .space = space, .name = name, .bytes = bytes};
}

std::byte* Device::allocated(int64_t bytes) {
  return memory_.emplace_back(allocate(Place::Host, std::max<int64_t>(bytes, 1))).get();
}

size_t Device::lastingAt(uint64_t address) const {
  const auto after = std::upper_bound(lastingStarts_.begin(), lastingStarts_.end(), address);
  if (after == lastingStarts_.begin()) return 0;
  const Region& region = regions[firstLasting_ + (after - lastingStarts_.begin() - 1)];
  return address < region.start + region.bytes + region.lasting.margin ? region.index : 0;
}

int64_t Device::blockOf(uint32_t ordinal) const {
  return launch.skipsOthers && launch.analysed ? (*launch.analysed)[ordinal] : ordinal;
}

bool Device::isAnalysed(uint32_t ordinal) const {
  if (!launch.analysed || launch.skipsOthers) return true;
  return std::binary_search(launch.analysed->begin(), launch.analysed->end(), int64_t{ordinal});
}

Triple Device::blockIndexOf(uint32_t ordinal) const {
  return indexIn(launch.grid, blockOf(ordinal));
}

Triple Device::threadIndexOf(int thread) const { return indexIn(launch.block, thread); }

ContextId Device::contextOfCall(ContextId caller, PlaceId place) {
  const std::lock_guard lock(mutex_);
  // A recursive call has the context of the first of its kind, so there are only so many.
  for (ContextId each = caller; each != 0; each = contexts_[each].caller) {
    if (contexts_[each].place == place) return each;
  }
  if (contexts_.size() > ContextId(~0)) return caller;
  const auto [found, isNew] =
      contextIds_.try_emplace({caller, place}, static_cast<ContextId>(contexts_.size()));
  if (isNew) contexts_.push_back({caller, place});
  return found->second;
}

int Device::lineInKernel(PlaceId place, ContextId context) const {
  const std::lock_guard lock(mutex_);
  for (; context != 0; context = contexts_[context].caller) place = contexts_[context].place;
  return program.places[place].line;
}

Actor Device::actor(uint32_t ordinal, int thread, PlaceId place, ContextId context,
                    Access access) const {
  Actor made{blockIndexOf(ordinal), threadIndexOf(thread), {program.places[place]}, access};
  const std::lock_guard lock(mutex_);
  for (; context != 0; context = contexts_[context].caller)
    made.lines.push_back(program.places[contexts_[context].place]);
  return made;
}

}  // namespace ws::emulator
