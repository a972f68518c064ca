#include "runs/printed.h"

#include <mutex>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace ws {
namespace {

constexpr size_t kMostBytes = 16 << 10;

std::mutex mutex;
std::string& caught = *new std::string;

void keep(std::string text) {
  const std::lock_guard lock(mutex);
  caught = std::move(text);
}

}  // namespace

// Without a temporary file the text goes to the engine's own output, which holds no results.
Capture::Capture() : file_(std::tmpfile()) {
  keep("");
  if (!file_) return;
  std::fflush(nullptr);
  for (const int stream : {1, 2}) {
    saved_[stream - 1] = dup(stream);
    dup2(fileno(file_.get()), stream);
  }
}

Capture::~Capture() {
  if (!file_) return;
  std::fflush(nullptr);
  for (const int stream : {1, 2}) {
    dup2(saved_[stream - 1], stream);
    close(saved_[stream - 1]);
  }
  std::string text(kMostBytes, '\0');
  std::rewind(file_.get());
  text.resize(std::fread(text.data(), 1, text.size(), file_.get()));
  keep(std::move(text));
}

std::string Capture::text() {
  const std::lock_guard lock(mutex);
  return caught;
}

}  // namespace ws
