#pragma once

#include <cstdio>

namespace flambeau::os {

/// As opposed to a pipe, a socket or a device.
bool is_plain_file(std::FILE* stream);
/// Whether it is a pipe or a socket whose other end is closed.
bool reader_has_left(std::FILE* stream);

}  // namespace flambeau::os
