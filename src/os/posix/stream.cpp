#include "os/stream.hpp"

#include <poll.h>
#include <sys/stat.h>

namespace flambeau::os {

bool is_plain_file(std::FILE* stream) {
  struct stat status {};
  return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
}

bool reader_has_left(std::FILE* stream) {
  pollfd watched{.fd = fileno(stream), .events = 0, .revents = 0};
  return poll(&watched, 1, 0) > 0 && (watched.revents & (POLLERR | POLLHUP)) != 0;
}

}  // namespace flambeau::os
