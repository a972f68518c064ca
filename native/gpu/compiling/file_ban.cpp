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

// The anonymous user is not even one of Everyone, so no file of the user's is open to it. A policy
// can change that, and Wine only pretends, so the ban is tried on the user's temporary folder.
FileBan::FileBan() {
  wchar_t folder[MAX_PATH + 1];
  require(GetTempPathW(MAX_PATH + 1, folder) != 0);
  require(ImpersonateAnonymousToken(GetCurrentThread()));
  const HANDLE opened = CreateFileW(folder, FILE_LIST_DIRECTORY,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (opened == INVALID_HANDLE_VALUE) return;
  CloseHandle(opened);
  RevertToSelf();
  require(false);
}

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
