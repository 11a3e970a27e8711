#pragma once

#include <filesystem>

#include "command.hpp"
#include "flambeau/replace.hpp"

namespace flambeau::cli {

/// The --force option.
struct Force {
  /// It sets this object, which must outlive it.
  Option option() {
    return {"--force", "", "Replace files that would be kept: another job's, another kind, or with more flames",
            [this](Text) { given = true; }};
  }

  /// As `check_replaceable`, unless the user insists.
  template <class... Result>
  void check(const std::filesystem::path& path, const Result&... result) const {
    check_unless(given, "--force", path, result...);
  }

  bool given = false;
};

}  // namespace flambeau::cli
