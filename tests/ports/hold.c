// Keeps a file open until its input ends. With a second argument it lets the file be deleted.

#include <stdio.h>
#include <windows.h>

int main(int count, char** words) {
  const DWORD sharing = FILE_SHARE_READ | (count > 2 ? FILE_SHARE_DELETE : 0);
  if (CreateFileA(words[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) return 1;
  puts("held");
  fflush(stdout);
  return getchar() != EOF;
}
