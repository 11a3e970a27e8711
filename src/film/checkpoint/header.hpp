#pragma once

// All that comes before the strips.

#include <cstdint>
#include <string>

#include "film/checkpoint/file.hpp"
#include "film/checkpoint/stored_file.hpp"

namespace flambeau::checkpoint {

/// Throws an Error for a header that `read_header` would refuse.
std::string encode_header(const Header& header);

/// Sets `end` to the offset of the first strip.
Header read_header(const StoredFile& file, std::uint64_t& end);

}  // namespace flambeau::checkpoint
