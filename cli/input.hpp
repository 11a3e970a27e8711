#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "command.hpp"
#include "flambeau/file.hpp"

namespace flambeau::cli {

/// The FILE argument: a path, or `-` for standard input.
class Input {
 public:
  /// Sets this object, which must outlive it.
  Option argument();

  std::vector<Entry> read() const;
  /// What messages call it.
  std::string name() const;
  /// The name of its pictures if none is given, without folder or extension.
  std::string stem() const;
  /// Throws an Error if writing `output` would replace it.
  void protect_from(const std::filesystem::path& output) const;

 private:
  bool is_standard_input() const { return path_ == "-"; }

  std::filesystem::path path_;
};

}  // namespace flambeau::cli
