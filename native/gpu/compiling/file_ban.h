#pragma once

#include <cstdint>

namespace ws {

// While it lives, the calling thread can open no file. On Linux and macOS no other thread of the
// process can either, so it is for a process that does nothing else meanwhile.
class FileBan {
 public:
  FileBan();
  FileBan(const FileBan&) = delete;
  ~FileBan();

 private:
  [[maybe_unused]] uint64_t openFilesBefore_ = 0;
};

}  // namespace ws
