#pragma once

#include <filesystem>
#include <string>

#include "command.hpp"
#include "flambeau/output.hpp"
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
    try {
      given ? check_writable(path) : check_replaceable(path, result...);
    } catch (const Occupied& refusal) {
      throw Error(refusal.what() + std::string("; name another file, or add --force"));
    }
  }

  bool given = false;
};

}  // namespace flambeau::cli
