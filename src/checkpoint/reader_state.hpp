#pragma once

#include "checkpoint/file.hpp"
#include "checkpoint/stored_file.hpp"
#include "checkpoint/strip.hpp"

namespace flambeau::checkpoint {

struct Reader::State {
  State(const std::filesystem::path& path, int wanted_threads);
  StripTable table(int strip) const;

  StoredFile file;
  int threads;
  Header header;
  std::vector<std::uint64_t> offsets;  ///< Of each strip.
};

}  // namespace flambeau::checkpoint
