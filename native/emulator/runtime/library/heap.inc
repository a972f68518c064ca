// Remembers the sizes of blocks on the heap, so that a copy that overruns one can be named.
#include <new>

namespace {

struct HeapBlock {
  uintptr_t start;
  size_t bytes;
};

// Of two blocks that want one entry, the larger stays. A block that is left out is not checked.
constexpr size_t kHeapEntries = 4093;
HeapBlock heapBlocks[kHeapEntries];
pthread_mutex_t heapLock = PTHREAD_MUTEX_INITIALIZER;

void* remembered(void* block, size_t bytes) {
  const auto start = reinterpret_cast<uintptr_t>(block);
  pthread_mutex_lock(&heapLock);
  HeapBlock& entry = heapBlocks[start % kHeapEntries];
  if (block && (entry.start == start || entry.bytes < bytes)) entry = {start, bytes};
  pthread_mutex_unlock(&heapLock);
  return block;
}

void* forgotten(void* block) { return remembered(block, 0); }

}  // namespace

extern "C" {

// The user's code calls these in place of C's own.
void* warpscope_malloc(size_t bytes) { return remembered(malloc(bytes), bytes); }
void* warpscope_calloc(size_t count, size_t each) {
  return remembered(calloc(count, each), count * each);
}
void* warpscope_realloc(void* block, size_t bytes) {
  return remembered(realloc(forgotten(block), bytes), bytes);
}
void warpscope_free(void* block) { free(forgotten(block)); }

size_t warpscopeHeapRoom(const void* pointer) {
  size_t room = -1;
  pthread_mutex_lock(&heapLock);
  for (const HeapBlock& block : heapBlocks) {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) - block.start;
    if (offset < block.bytes) room = block.bytes - offset;
  }
  pthread_mutex_unlock(&heapLock);
  return room;
}
}

// The other forms of new and delete call these. Being weak, they give way to a program's own.
__attribute__((weak)) void* operator new(size_t bytes) {
  if (void* block = warpscope_malloc(bytes ? bytes : 1)) return block;
  throw std::bad_alloc();
}
__attribute__((weak)) void operator delete(void* block) noexcept { warpscope_free(block); }
