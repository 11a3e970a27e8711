#include "os/stream.hpp"

#include "os/windows/handles.hpp"
// clang-format off
#include <winternl.h>
// clang-format on

namespace flambeau::os {

bool is_plain_file(std::FILE* stream) { return GetFileType(handle_of(_fileno(stream))) == FILE_TYPE_DISK; }

bool reader_has_left(std::FILE* stream) {
  constexpr ULONG closing = 4;
  IO_STATUS_BLOCK status{};
  FILE_PIPE_LOCAL_INFORMATION pipe{};
  return NtQueryInformationFile(handle_of(_fileno(stream)), &status, &pipe, sizeof pipe, FilePipeLocalInformation) ==
             0 &&
         pipe.NamedPipeState == closing;
}

}  // namespace flambeau::os
