#include "gpu/compiling/file_ban.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#endif

#include "core/error.h"

namespace ws {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw Error(Fault::Internal, "The system would not keep the compiler from files");
}

}  // namespace

#ifdef _WIN32

// The anonymous user is not even one of Everyone, so no file of the user's is open to it.
FileBan::FileBan() { require(ImpersonateAnonymousToken(GetCurrentThread())); }

FileBan::~FileBan() { RevertToSelf(); }

#else

// What is open stays open, but there is no number left to give to another file.
FileBan::FileBan() {
  rlimit limit{};
  require(getrlimit(RLIMIT_NOFILE, &limit) == 0);
  openFilesBefore_ = limit.rlim_cur;
  limit.rlim_cur = 0;
  require(setrlimit(RLIMIT_NOFILE, &limit) == 0);
}

FileBan::~FileBan() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = openFilesBefore_;
  setrlimit(RLIMIT_NOFILE, &limit);
}

#endif

}  // namespace ws
