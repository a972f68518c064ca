// Products for the test addon only: sound ways of summing that the verifier must accept, and
// mistakes that are smaller than the rounding of a long sum.
#include "cpu/cpu_run.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

// What one thread of a simple kernel has to work with.
struct Cell {
  const float* row;
  const float* column;
  int64_t n, k;
  // What the output held.
  float before;

  float a(int64_t p) const { return row[p]; }
  float b(int64_t p) const { return column[p * n]; }
  float term(int64_t p) const { return a(p) * b(p); }

  template <class Term>
  static float sumOf(Range terms, Term termAt) {
    float sum = 0;
    for (int64_t p = terms.begin; p < terms.end; ++p) sum += termAt(p);
    return sum;
  }
  float sum(Range terms) const {
    return sumOf(terms, [this](int64_t p) { return term(p); });
  }
  float pairwise(Range terms) const {
    const int64_t middle = terms.begin + terms.size() / 2;
    if (terms.size() == 1) return term(terms.begin);
    return pairwise({terms.begin, middle}) + pairwise({middle, terms.end});
  }
};

float roundedTo(int bits, float value) {
  const uint32_t step = 1u << (24 - bits);
  return std::bit_cast<float>((std::bit_cast<uint32_t>(value) + step / 2) & ~(step - 1));
}

void add(const std::string& name, float (*compute)(const Cell&)) {
  registerExtraVariant("matmul", {.name = name, .summary = "For tests", .sources = {}});
  cpuVariant<Matmul>(name, &Matmul::cells, [=](Matmul& matmul, Range cells) {
    float* c = matmul.output.at<float>(Place::Host);
    for (int64_t i = cells.begin; i < cells.end; ++i) {
      c[i] = compute({matmul.a.at<float>(Place::Host) + i / matmul.n * matmul.k,
                      matmul.b.at<float>(Place::Host) + i % matmul.n, matmul.n, matmul.k, c[i]});
    }
  });
}

const Registered kVariants = [] {
  add("test-forwards", [](const Cell& c) { return c.sum({0, c.k}); });
  add("test-backwards", [](const Cell& c) {
    return Cell::sumOf({0, c.k}, [&](int64_t p) { return c.term(c.k - 1 - p); });
  });
  add("test-pairwise", [](const Cell& c) { return c.pairwise({0, c.k}); });
  // As atomic additions do, this rounds differently in each pass.
  add("test-any-order", [](const Cell& c) {
    static int64_t calls = 0;
    const int64_t split = ++calls * 7919 % 100'003 % c.k;
    return c.sum({0, split}) + c.sum({split, c.k});
  });
  add("test-scaled", [](const Cell& c) {
    return 10 * Cell::sumOf({0, c.k}, [&](int64_t p) { return 0.1f * c.a(p) * c.b(p); });
  });
  add("test-from-halves", [](const Cell& c) {
    return Cell::sumOf({0, c.k}, [&](int64_t p) {
      const float a = roundedTo(11, c.a(p)), b = roundedTo(11, c.b(p));
      return roundedTo(11, c.a(p) - a) * b + a * roundedTo(11, c.b(p) - b) + a * b;
    });
  });

  add("test-drops-last", [](const Cell& c) { return c.sum({0, c.k - 1}); });
  add("test-drops-middle", [](const Cell& c) {
    return c.sum({0, c.k / 3}) + c.sum({c.k / 3 + 1, c.k});
  });
  add("test-adds-twice", [](const Cell& c) { return c.sum({0, c.k}) + c.term(c.k / 3); });
  add("test-narrow-a", [](const Cell& c) {
    return Cell::sumOf({0, c.k}, [&](int64_t p) { return roundedTo(11, c.a(p)) * c.b(p); });
  });
  add("test-narrow-b", [](const Cell& c) {
    return Cell::sumOf({0, c.k}, [&](int64_t p) { return c.a(p) * roundedTo(8, c.b(p)); });
  });
  add("test-narrow-result", [](const Cell& c) { return roundedTo(16, c.sum({0, c.k})); });
  add("test-skips-when-done", [](const Cell& c) {
    return c.before > 0 ? c.before : c.sum({0, c.k});
  });
  return Registered{};
}();

}  // namespace
}  // namespace ws::matmul
