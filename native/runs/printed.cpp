#include "runs/printed.h"

#include <mutex>

#ifdef _WIN32
#include <windows.h>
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

#ifdef _WIN32

namespace {
HANDLE output = INVALID_HANDLE_VALUE;
}

// The driver has a C library of its own, which takes the process's standard handles once, as it is
// loaded. So they lead to one file from then on. Node.js keeps the ones that it started with.
void PrintCapture::prepare() {
  wchar_t folder[MAX_PATH + 1], name[MAX_PATH + 1];
  if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"ws", 0, name)) return;
  output = CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (output == INVALID_HANDLE_VALUE) return;
  SetStdHandle(STD_OUTPUT_HANDLE, output);
  SetStdHandle(STD_ERROR_HANDLE, output);
}

PrintCapture::PrintCapture() {
  keep("");
  SetFilePointer(output, 0, nullptr, FILE_BEGIN);
  SetEndOfFile(output);
}

PrintCapture::~PrintCapture() {
  std::string text(kMostBytes, '\0');
  DWORD bytes = 0;
  SetFilePointer(output, 0, nullptr, FILE_BEGIN);
  ReadFile(output, text.data(), DWORD{kMostBytes}, &bytes, nullptr);
  text.resize(bytes);
  std::erase(text, '\r');
  keep(std::move(text));
}

#else

void PrintCapture::prepare() {}

// Without a temporary file the text goes to the engine's own output, which holds no results.
PrintCapture::PrintCapture() : file_(std::tmpfile()) {
  keep("");
  if (!file_) return;
  std::fflush(nullptr);
  for (const int stream : {1, 2}) {
    saved_[stream - 1] = dup(stream);
    dup2(fileno(file_.get()), stream);
  }
}

PrintCapture::~PrintCapture() {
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

#endif

std::string PrintCapture::text() {
  const std::lock_guard lock(mutex);
  return caught;
}

}  // namespace ws
