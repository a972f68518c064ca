// The arrays that a kernel is given, and what it leaves in them.
#pragma once

#include <array>

#include "gpu/standalone/matrix.cuh"

namespace ws {

// A kernel says for itself what its pointers point at.
struct Pointer {
  void* address;

  template <class T>
  operator T*() const {
    return static_cast<T*>(address);
  }
};

// An output starts as poison. Any other array starts with some cells, and zeros after them.
template <class Cell>
struct Array : Buffer {
  Array(int64_t cells, bool managed) : Buffer(cells * sizeof(Cell), kPoison, managed) {}
  Array(int64_t cells, bool managed, std::vector<Cell> first) : Array(cells, managed) {
    start = std::move(first);
    start.resize(cells);
    upload(start);
  }

  Pointer pointer() const { return {data}; }

  void restart(int poison) {
    if (start.empty()) CHECK(cudaMemset(data, poison, bytes));
    if (!start.empty()) upload(start);
  }

  std::vector<Cell> start, answer;
};

template <class Symbol>
void copyToConstant(const Symbol& symbol, const Buffer& input) {
  const size_t bytes = input.bytes < sizeof symbol ? input.bytes : sizeof symbol;
  CHECK(cudaMemcpyToSymbol(symbol, input.data, bytes, 0, cudaMemcpyDefault));
}

// A right cell may look like one poison. It is unwritten if it also keeps another.
template <class Launch, class... Cells>
void printAnswer(Launch launch, Array<Cells>&... results) {
  constexpr int kOtherPoison = 0xA5;
  launch();
  ((results.answer = results.template download<Cells>(), results.restart(kOtherPoison)), ...);
  launch();

  long long unwritten = 0;
  double checksum = 0;
  const auto add = [&](const auto& result, const auto& again) {
    for (size_t i = 0; i < again.size(); ++i) {
      const bool isUnwritten =
          isPoison(result.answer[i], kPoison) && isPoison(again[i], kOtherPoison);
      unwritten += isUnwritten;
      checksum += isUnwritten ? 0 : static_cast<double>(result.answer[i]);
    }
  };
  (add(results, results.template download<Cells>()), ...);
  std::printf("unwritten %lld\nchecksum %.17g\n", unwritten, checksum);
}

template <class Launch, class Cell>
void printTally(Launch launch, Array<Cell>& total, long long samples, long long drawn) {
  launch();
  const auto hits = static_cast<long long>(total.template download<Cell>()[0]);
  std::printf("hits %lld\ndrawn %lld\nestimate %.9f\n", hits, drawn, 4.0 * hits / samples);
}

// A kernel may take the scratch as one more parameter. Its set-up has a thread for each cell of it.
template <class Kernel, class SetUp, class Launch, class... Args>
void launchWithScratch(SetUp setUp, const Array<uint64_t>& scratch, Launch launch, Args... args) {
  if constexpr (std::is_invocable_v<Kernel, Args...>) {
    launch(args...);
  } else {
    const auto blocks = static_cast<unsigned>(ceilDiv(scratch.bytes / 8, 256));
    if constexpr (!std::is_null_pointer_v<SetUp>)
      setUp<<<blocks, 256>>>(args..., scratch.pointer());
    launch(args..., scratch.pointer());
  }
}

}  // namespace ws
