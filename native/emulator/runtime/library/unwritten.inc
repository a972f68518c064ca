// To copy unwritten cells to the host is no mistake, but to use them is. So they arrive marked, and
// the user's code shows each of its loads to warpscopeReads first.

// While this is 0, that code does not call.
extern "C" {
int warpscopeQuestionsLeft;
}

namespace {

// As a float or a double, it is all but zero.
constexpr uint32_t kMark = 0x8BADF00D;
// The mark may also turn up by chance, or in a copy of the cells, and each question takes a while.
constexpr int kMostQuestions = 16;

bool isReported;

uint32_t* wordAt(const void* address) {
  return reinterpret_cast<uint32_t*>(reinterpret_cast<uintptr_t>(address) & ~uintptr_t{3});
}

void markUnwritten(char* begin, size_t bytes) {
  for (uint32_t *word = wordAt(begin + 3), *end = wordAt(begin + bytes); word < end; ++word)
    *word = kMark;
  __atomic_store_n(&isReported, false, __ATOMIC_RELAXED);
  __atomic_store_n(&warpscopeQuestionsLeft, kMostQuestions, __ATOMIC_RELAXED);
}

// Once it is reported, the program goes on with a zero, as it mostly would on a GPU.
void meetMark(uint32_t* word) {
  if (!__atomic_load_n(&isReported, __ATOMIC_RELAXED)) {
    const bool isUnwritten = warpscope::call("readsMark", word) == 0;
    if (!isUnwritten) return void(__atomic_sub_fetch(&warpscopeQuestionsLeft, 1, __ATOMIC_RELAXED));
    __atomic_store_n(&isReported, true, __ATOMIC_RELAXED);
  }
  *word = 0;
}

}  // namespace

extern "C" void warpscopeReads(const char* begin, size_t bytes) {
  if (bytes == 0) return;
  for (uint32_t *word = wordAt(begin), *last = wordAt(begin + bytes - 1); word <= last; ++word) {
    if (*word == kMark) meetMark(word);
  }
}
