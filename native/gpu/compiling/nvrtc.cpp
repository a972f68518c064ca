// The few declarations needed are spelt out here, so that a build needs no NVRTC headers.
#include "gpu/compiling/nvrtc.h"

#include <memory>

#include "core/shared_library.h"
#include "gpu/compiling/file_ban.h"

namespace ws::nvrtc {
namespace {

const SharedLibrary& library() {
  static const SharedLibrary& instance = toolkitLibrary("nvrtc");
  return instance;
}

template <class... Args>
void call(const std::string& name, Args... args) {
  if (const int status = library().call(name, args...); status != 0) {
    throw Error(Fault::Internal, name + " failed with " +
                                     library().call<const char*>("nvrtcGetErrorString", status));
  }
}

std::string fetch(void* program, const std::string& part) {
  size_t size = 0;
  call("nvrtcGet" + part + "Size", program, &size);
  std::string bytes(size, '\0');
  if (size > 0) call("nvrtcGet" + part, program, bytes.data());
  return bytes;
}

Output compileAsItIs(const Order& order) {
  std::vector<const char*> names, texts, options;
  for (const auto& [name, text] : order.headers) {
    names.push_back(name.c_str());
    texts.push_back(text.c_str());
  }
  for (const std::string& option : order.options) options.push_back(option.c_str());

  void* program = nullptr;
  call("nvrtcCreateProgram", &program, order.source.c_str(), order.name.c_str(),
       static_cast<int>(names.size()), texts.data(), names.data());
  const auto destroy = [](void* made) { library().call("nvrtcDestroyProgram", &made); };
  const std::unique_ptr<void, decltype(destroy)> owner(program, destroy);

  const int status = library().call("nvrtcCompileProgram", program,
                                    static_cast<int>(options.size()), options.data());
  // Both texts end with a zero byte.
  const std::string log = fetch(program, "ProgramLog").c_str();
  if (status != 0) return {log, "", ""};
  return {log, fetch(program, "PTX").c_str(), fetch(program, "CUBIN")};
}

}  // namespace

gpu::LibraryFacts describe() {
  if (!library().loaded()) return {"nvrtc", false, ""};
  int major = 0, minor = 0;
  call("nvrtcVersion", &major, &minor);
  return {"nvrtc", true, std::to_string(major) + "." + std::to_string(minor)};
}

// No option keeps NVRTC from opening a header by its full path, and quoting it in an error.
Output compile(const Order& order) {
  // The first compilation opens a second library, which is a file too.
  static const Output first = compileAsItIs({order.name, "", order.headers, order.options});
  if (first.log.find("nvrtc-builtins") != std::string::npos) return first;
  const FileBan ban;
  return compileAsItIs(order);
}

}  // namespace ws::nvrtc
