// To copy unwritten cells to the host is no mistake, but to use them is. So they arrive marked, and
// the user's code shows each of its loads to warpscopeReads first.

// Until this is set, that code does not call.
extern "C" {
int warpscopeHasMarks;
}

namespace {

// As a float or a double it is all but zero, and as text it is empty.
constexpr uint32_t kMark = 0x8BADF000;

bool isReported;

uint32_t* wordAt(const void* address) {
  return reinterpret_cast<uint32_t*>(reinterpret_cast<uintptr_t>(address) & ~uintptr_t{3});
}

void markUnwritten(char* begin, size_t bytes) {
  for (uint32_t *word = wordAt(begin + 3), *end = wordAt(begin + bytes); word < end; ++word)
    *word = kMark;
  __atomic_store_n(&isReported, false, __ATOMIC_RELAXED);
  __atomic_store_n(&warpscopeHasMarks, 1, __ATOMIC_RELAXED);
}

// Once it is reported, the program goes on with a zero, as it mostly would on a GPU.
void meetMark(uint32_t* word) {
  if (!__atomic_exchange_n(&isReported, true, __ATOMIC_RELAXED)) warpscope::call("readsMark", word);
  *word = 0;
}

}  // namespace

extern "C" void warpscopeReads(const char* begin, size_t bytes) {
  if (bytes == 0) return;
  for (uint32_t *word = wordAt(begin), *last = wordAt(begin + bytes - 1); word <= last; ++word) {
    if (*word == kMark) meetMark(word);
  }
}
