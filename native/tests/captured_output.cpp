// capturedOutputOf(file): what a library's `print` writes to standard output, as a driver would.
#include "addon/extra_exports.h"
#include "core/shared_library.h"
#include "runs/printed.h"

namespace ws {
namespace {

Napi::Value capturedOutputOf(const Napi::CallbackInfo& args) {
  const SharedLibrary library({args[0].ToString().Utf8Value()});
  {
    const PrintCapture capture;
    library.call("print");
  }
  return Napi::String::New(args.Env(), PrintCapture::text());
}

const bool kOffered = addon::offerExtra("capturedOutputOf", capturedOutputOf);

}  // namespace
}  // namespace ws
