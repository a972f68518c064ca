// clang.exe: hands its folder, arguments and input to clang-relay.ts, and gives back the answer.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <winsock2.h>

static SOCKET relay;
static char bytes[1 << 16];

static void sendText(const wchar_t* text) {
  send(relay, bytes, WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof bytes, NULL, NULL), 0);
}

static int receiveNumber(void) {
  int number = 0;
  for (int got = 0, more; got < 4; got += more) {
    if ((more = recv(relay, (char*)&number + got, 4 - got, 0)) <= 0) exit(99);
  }
  return number;
}

int wmain(int count, wchar_t** arguments) {
  WSADATA version;
  WSAStartup(MAKEWORD(2, 2), &version);
  struct sockaddr_in address = {AF_INET, htons(atoi(getenv("CLANG_RELAY_PORT")))};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  relay = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(relay, (struct sockaddr*)&address, sizeof address) != 0) return 99;
  for (int stream = 0; stream < 3; ++stream) _setmode(stream, _O_BINARY);

  sendText(_wgetcwd(NULL, 0));
  for (int index = 1; index < count; ++index) sendText(arguments[index]);
  send(relay, "", 1, 0);
  for (int got; (got = read(0, bytes, sizeof bytes)) > 0;) send(relay, bytes, got, 0);
  shutdown(relay, SD_SEND);

  for (int stream = 1; stream < 3; ++stream) {
    for (int left = receiveNumber(), got; left > 0; left -= got) {
      if ((got = recv(relay, bytes, min(left, (int)sizeof bytes), 0)) <= 0) return 99;
      write(stream, bytes, got);
    }
  }
  return receiveNumber();
}
