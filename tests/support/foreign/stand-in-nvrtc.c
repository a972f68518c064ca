// Behaves as NVRTC's DLL and the driver do, as far as Windows can tell. It compiles nothing.
#include <stdio.h>
#include <string.h>
#include <windows.h>

static HANDLE outputWhenLoaded;
static char source[4096], message[256];

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, LPVOID reserved) {
  if (reason == DLL_PROCESS_ATTACH) outputWhenLoaded = GetStdHandle(STD_OUTPUT_HANDLE);
  return TRUE;
}

int print(void) {
  DWORD written;
  return WriteFile(outputWhenLoaded, "thread 0\r\n", 10, &written, NULL);
}

int nvrtcVersion(int* major, int* minor) { return *major = 12, *minor = 9, 0; }
int nvrtcCreateProgram(void** program, const char* text) {
  snprintf(source, sizeof source, "%s", text);
  return *program = source, 0;
}
int nvrtcDestroyProgram(void** program) { return 0; }

// It quotes the first line of a file that the source includes, if it can open that.
int nvrtcCompileProgram(void* program) {
  char name[256] = "", line[128] = "cannot open it";
  sscanf(source, "#include \"%255[^\"]", name);
  FILE* file = fopen(name, "r");
  if (file) fgets(line, sizeof line, file), fclose(file);
  const BOOL isWhole = LoadLibraryA("nvrtc-builtins64_129.dll") != NULL;
  snprintf(message, sizeof message, "nvrtc: error: %s\n", isWhole ? line : "failed to open nvrtc-builtins64_129.dll.");
  return 6;
}
int nvrtcGetProgramLogSize(void* program, size_t* bytes) { return *bytes = strlen(message) + 1, 0; }
int nvrtcGetProgramLog(void* program, char* log) { return strcpy(log, message), 0; }
