#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "emulator/emulation.h"
#include "emulator/runtime/written_bytes.h"

namespace ws::runtime {

// What one launch does to one buffer: how far it reaches, and what to put back if it starts again.
class BufferJournal final : public emulator::BufferWatcher {
 public:
  // `written` may be null.
  BufferJournal(std::byte* data, int64_t bytes, WrittenBytes* written)
      : data_(data), bytes_(bytes), written_(written) {}

  void beforeAccess(emulator::Access access, const int64_t* offsets, int bytes) override;
  void undo();

  // From the first byte to the last that such accesses have touched.
  std::optional<Range> reachOf(emulator::Access access) const;
  // The bytes of the narrowest access, or 0.
  int narrowest() const { return narrowest_ == kNoAccess ? 0 : static_cast<int>(narrowest_); }

 private:
  static constexpr int64_t kChunkBytes = 64 << 10;
  static constexpr int64_t kNoAccess = INT64_MAX;

  struct Reach {
    std::atomic<int64_t> begin{kNoAccess}, end{0};
  };
  struct Saved {
    int64_t offset;
    std::vector<std::byte> data;
    std::vector<uint8_t> written;
  };

  void save(int64_t chunk);

  std::byte* data_;
  int64_t bytes_;
  WrittenBytes* written_;
  std::array<Reach, 4> reaches_;
  std::atomic<int64_t> narrowest_{kNoAccess};

  std::vector<std::atomic<bool>> isSaved_ =
      std::vector<std::atomic<bool>>(bytes_ / kChunkBytes + 1);
  std::mutex saving_;
  std::vector<Saved> saved_;
};

}  // namespace ws::runtime
