// The driver writes a kernel's printf and assert to this process's own stdout and stderr.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace ws {

// While it lives, both go to a temporary file instead.
class PrintCapture {
 public:
  PrintCapture();
  PrintCapture(const PrintCapture&) = delete;
  ~PrintCapture();

  // Must be called before the driver is loaded.
  static void prepare();

  // The start of what the last capture caught. Any thread may ask.
  static std::string text();

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Close> file_;
  [[maybe_unused]] int saved_[2] = {-1, -1};
};

}  // namespace ws
