#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "channel.h"

__thread unsigned warpscopeSite;

namespace {

constexpr int kChannel = 3, kArena = 4;
// See shared_arena.h.
constexpr size_t kArenaBytes = size_t{1} << 40;
constexpr int kLostChannel = 125;

struct Call {
  char name[48];
  uint32_t site, thread;
  uint64_t payloadBytes;
  unsigned long long arguments[12];
};

struct Order {
  enum : int64_t {
    Return,
    Write,
    Print,
    CopyIn,
    CopyOut,
    CopyOnHost,
    Map,
    Protect,
    Unmap,
    Mark
  } kind;
  // Each is an address, or for the arena's end of a copy or a mapping, an offset in it.
  int64_t to, from;
  int64_t bytes, rows, toPitch, fromPitch;
  // What to return, or the pages' protection.
  int64_t value;
};

char* arena;
pid_t firstProcess;
pthread_mutex_t calling = PTHREAD_MUTEX_INITIALIZER;
uint32_t threads;
__thread uint32_t threadNumber;
__thread bool isInCall;

template <class Move, class Byte>
void moveAll(Move move, Byte* data, size_t bytes) {
  while (bytes > 0) {
    const ssize_t moved = move(kChannel, data, bytes);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) _exit(kLostChannel);
    data += moved, bytes -= moved;
  }
}

void receive(void* data, size_t bytes) { moveAll(read, static_cast<char*>(data), bytes); }

void send(const char* name, const unsigned long long* arguments, size_t count, const void* payload,
          size_t payloadBytes) {
  if (!threadNumber) threadNumber = __atomic_add_fetch(&threads, 1, __ATOMIC_RELAXED);
  Call call{{}, warpscopeSite, threadNumber, payloadBytes, {}};
  strncpy(call.name, name, sizeof call.name - 1);
  memcpy(call.arguments, arguments, count * sizeof *arguments);
  moveAll(write, reinterpret_cast<const char*>(&call), sizeof call);
  moveAll(write, static_cast<const char*>(payload), payloadBytes);
}

// Through a buffer, so that a bad address faults here as it would in CUDA's own library.
void takePayload(const Order& order) {
  char chunk[1024];
  for (int64_t done = 0; done < order.bytes; done += sizeof chunk) {
    const size_t bytes =
        order.bytes - done < int64_t{sizeof chunk} ? order.bytes - done : sizeof chunk;
    receive(chunk, bytes);
    if (order.kind == Order::Print) {
      fwrite(chunk, 1, bytes, stdout);
    } else {
      memcpy(reinterpret_cast<char*>(order.to + done), chunk, bytes);
    }
  }
}

void copyRows(const Order& order) {
  char* to = order.kind == Order::CopyIn ? arena + order.to : reinterpret_cast<char*>(order.to);
  char* from =
      order.kind == Order::CopyOut ? arena + order.from : reinterpret_cast<char*>(order.from);
  for (int64_t row = 0; row < order.rows; ++row)
    memmove(to + row * order.toPitch, from + row * order.fromPitch, order.bytes);
}

void giveUp(const char* reason) {
  send("giveUp", nullptr, 0, reason, strlen(reason));
  _exit(kLostChannel);
}

// Managed and pinned memory has the same address here as in a kernel.
void mapBuffer(const Order& order) {
  void* wanted = reinterpret_cast<void*>(order.to);
  if (mmap(wanted, order.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, kArena, order.from) != wanted)
    giveUp("The system did not map managed or pinned memory at its address");
}

// See unwritten.inc.
void markUnwritten(char* begin, size_t bytes);

int obeyOrders() {
  for (Order order;;) {
    receive(&order, sizeof order);
    void* pages = reinterpret_cast<void*>(order.to);
    if (order.kind == Order::Return) return order.value;
    if (order.kind == Order::Write || order.kind == Order::Print) takePayload(order);
    if (order.kind >= Order::CopyIn && order.kind <= Order::CopyOnHost) copyRows(order);
    if (order.kind == Order::Map) mapBuffer(order);
    if (order.kind == Order::Protect) mprotect(pages, order.bytes, order.value);
    if (order.kind == Order::Unmap) munmap(pages, order.bytes);
    if (order.kind == Order::Mark)
      markUnwritten(pages ? static_cast<char*>(pages) : arena + order.from, order.bytes);
  }
}

// Memory that the GPU may still be using is protected, so a fault can be an access that came too
// soon. Warpscope then notes it, lifts the protection and answers 0.
void onSignal(int number, siginfo_t* info, void*) {
  const bool isFault = number == SIGSEGV || number == SIGBUS;
  const uintptr_t address = isFault ? reinterpret_cast<uintptr_t>(info->si_addr) : 0;
  if (getpid() == firstProcess) {
    if (isFault && !isInCall && warpscope::call("touch", address) == 0) return;
    const unsigned long long arguments[] = {address, isInCall};
    send("dying", arguments, 2, nullptr, 0);
  }
  signal(number, SIG_DFL);
  raise(number);
}

void onExit() { warpscope::call("exiting"); }

void start() {
  if (firstProcess) return;
  firstProcess = getpid();
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  fcntl(kChannel, F_SETFD, FD_CLOEXEC);
  fcntl(kArena, F_SETFD, FD_CLOEXEC);
  // As in a terminal, so that a crash loses nothing that was printed.
  setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  arena =
      static_cast<char*>(mmap(nullptr, kArenaBytes, PROT_READ | PROT_WRITE, MAP_SHARED, kArena, 0));
  if (arena == MAP_FAILED) giveUp("The system did not map the program's device memory");

  // The handler has a stack of its own, since the fault may be that the first one is full.
  static char handlerStack[128 << 10];
  stack_t stack{};
  stack.ss_sp = handlerStack, stack.ss_size = sizeof handlerStack;
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = onSignal, action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGXCPU, SIGXFSZ};
  for (const int number : fatal) sigaction(number, &action, nullptr);
  atexit(onExit);
}

__attribute__((constructor(101))) void startEarly() { start(); }

}  // namespace

int warpscopeCall(const char* name, const unsigned long long* arguments, size_t count,
                  const void* payload, size_t payloadBytes) {
  constexpr int kInitializationError = 3;
  start();
  // CUDA does not work in the child of a fork either.
  if (getpid() != firstProcess) return kInitializationError;
  const int errorBefore = errno;
  pthread_mutex_lock(&calling);
  isInCall = true;
  send(name, arguments, count, payload, payloadBytes);
  const int code = obeyOrders();
  isInCall = false;
  pthread_mutex_unlock(&calling);
  errno = errorBefore;
  return code;
}

extern "C" void warpscopeReadsClock() { warpscope::call("readsClock"); }

// A loop over a device's array would otherwise ask the engine at every turn.
extern "C" void warpscopeUsesVariable() {
  constexpr unsigned kSites = 4096;
  static bool isReportedAt[kSites];
  if (!__atomic_exchange_n(&isReportedAt[warpscopeSite % kSites], true, __ATOMIC_RELAXED))
    warpscope::call("usesVariable");
}
