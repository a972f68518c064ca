// The launchers that time and trace a kernel on the GPU. See gpu/kernel/arguments.h.
#pragma once

#include <type_traits>

#include "gpu/cuda/kernel_run.h"
#include "gpu/cuda/traced.cuh"
#include "gpu/kernel/arguments.h"
#include "gpu/kernel/counter.h"

namespace ws {

template <bool kTraced>
class Launcher {
 public:
  explicit Launcher(const LaunchOrder& order) : order_(order) {}

  template <class T>
  T* address(Array& array) const {
    return order_.inspect ? nullptr : array.at<T>(order_.place);
  }
  template <class T>
  const T* read(Array& array) const {
    return address<T>(array);
  }
  template <class T>
  auto write(Array& array) const {
    if constexpr (kTraced) {
      return Traced<T>{address<T>(array), 0, log()};
    } else {
      return address<T>(array);
    }
  }
  Counter counter(Array& array, size_t slot) const {
    return Counter{order_.inspect ? nullptr : address<unsigned long long>(array) + slot};
  }
  Counter auditCounter(Array& array, size_t slot) const {
    return order_.audited ? counter(array, slot) : Counter{nullptr};
  }

  template <class Kernel, class... Args>
  void prepare(Kernel function, int64_t blocks, int threads, Args... args) const {
    if (startsPass()) launchHelper(function, blocks, threads, args...);
  }

  template <class Kernel, class... Args>
  void finish(Kernel function, int64_t blocks, int threads, Args... args) const {
    if (endsPass()) launchHelper(function, blocks, threads, args...);
  }

  const Geometry& geometry() const { return order_.spec->geometry; }
  Range chunk(int64_t items) const { return order_.chunk.value_or(Range{0, items}); }
  int capability() const { return 10 * gpu::device().major + gpu::device().minor; }
  void share(int bytes) { sharedBytes_ = bytes; }

  template <class... Parameters>
  void kernel(void (*function)(Index2, Parameters...),
              std::type_identity_t<Parameters>... args) const {
    Index2 first = order_.first;
    void* arguments[] = {&first, &args...};
    launchOrInspect(order_, reinterpret_cast<const void*>(function), arguments, sharedBytes_);
  }

 private:
  bool startsPass() const { return !order_.inspect && order_.first.x == 0 && order_.first.y == 0; }
  bool endsPass() const {
    return !order_.inspect && order_.first.x + order_.grid.x == geometry().grid.x &&
           order_.first.y + order_.grid.y == geometry().grid.y;
  }
  template <class Kernel, class... Args>
  static void launchHelper(Kernel function, int64_t blocks, int threads, Args... args) {
    function<<<static_cast<unsigned>(blocks), threads, 0, gpu::stream()>>>(args...);
    WS_CUDA(cudaGetLastError());
  }
  TraceLog log() const {
    return {order_.writers, order_.times, order_.timedBlocks, order_.first, geometry().grid.x};
  }

  const LaunchOrder& order_;
  int sharedBytes_ = 0;
};

}  // namespace ws
