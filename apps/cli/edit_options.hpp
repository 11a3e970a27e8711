#pragma once

// `--set` and `--curve`.

#include <string>
#include <utility>
#include <vector>

#include "command.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::cli {

class SetOption {
 public:
  /// It sets this object, which must outlive it.
  Option option();
  void adjust(Flame& flame) const;
  bool sets(std::string_view name) const;

 private:
  std::vector<std::pair<std::string, std::string>> settings_;
};

/// It adds to `tracks`, which must outlive it.
Option curve_option(std::vector<Track>& tracks);

}  // namespace flambeau::cli
