#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace ws::emulator {

// A T for each 32-bit word of a buffer. Each starts as T{}, and takes room only once its page is
// used. Any thread may ask for any word.
template <class T>
class Paged {
 public:
  explicit Paged(int64_t bytes) : pages_(static_cast<size_t>(bytes / 4 / kPageWords + 1)) {}
  Paged(Paged&&) = default;
  ~Paged() {
    for (const auto& page : pages_) delete[] page.load();
  }

  T& operator[](int64_t word) {
    std::atomic<T*>& slot = pages_[word / kPageWords];
    T* page = slot.load(std::memory_order_acquire);
    if (!page) {
      T* made = new T[kPageWords]();
      if (slot.compare_exchange_strong(page, made)) return made[word % kPageWords];
      delete[] made;
    }
    return page[word % kPageWords];
  }

  // Null if its page has never been used.
  const T* find(int64_t word) const {
    const T* page = pages_[word / kPageWords].load(std::memory_order_acquire);
    return page ? page + word % kPageWords : nullptr;
  }

 private:
  static constexpr uint64_t kPageWords = 2048;
  std::vector<std::atomic<T*>> pages_;
};

// Calls `visit(word, bytes)` for each word that an access covers, with a bit for each byte of it.
template <class Visit>
void forWords(int64_t offset, int bytes, Visit visit) {
  if (bytes < 4) return visit(offset / 4, static_cast<uint8_t>(((1 << bytes) - 1) << offset % 4));
  for (int i = 0; i < bytes / 4; ++i) visit(offset / 4 + i, uint8_t{0xF});
}

}  // namespace ws::emulator
