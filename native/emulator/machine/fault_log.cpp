#include "emulator/machine/fault_log.h"

#include <algorithm>

namespace ws::emulator {

void FaultLog::merge(const FaultLog& other) {
  for (const auto& [cause, entry] : other.entries_) {
    const auto [found, isNew] = entries_.emplace(cause, entry);
    if (isNew) continue;
    const int64_t count = found->second.count + entry.count;
    if (entry.ordinal < found->second.ordinal) found->second = entry;
    found->second.count = count;
  }
}

std::vector<Fault> FaultLog::faults() const {
  std::vector<Entry> entries;
  for (const auto& [cause, entry] : entries_) entries.push_back(entry);
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.ordinal, a.sequence) < std::tie(b.ordinal, b.sequence);
  });
  std::vector<Fault> all;
  for (Entry& entry : entries) {
    entry.fault.count = entry.count;
    all.push_back(std::move(entry.fault));
  }
  return all;
}

}  // namespace ws::emulator
