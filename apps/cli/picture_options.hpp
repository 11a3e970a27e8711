#pragma once

// What every command that makes pictures can be told about them.

#include <string>
#include <utility>
#include <vector>

#include "command.hpp"
#include "flambeau/still.hpp"
#include "force.hpp"

namespace flambeau::cli {

class PictureOptions {
 public:
  /// `others`, and options that set this object, which must outlive them.
  std::vector<Option> with_options(std::vector<Option> others);

  /// Applies each --set.
  void adjust(Flame& flame) const;
  bool sets(std::string_view name) const;

  JobOptions job_options(const RenderOptions& render, int threads, const Force& force) const;

 private:
  std::vector<std::pair<std::string, std::string>> settings_;
  JobOptions job_{.names = {"--depth", "--force", "--skip-existing", "--begin", "--end"}};
};

/// `others`, and the options for pictures too large to see or to hold whole.
std::vector<Option> with_poster_options(std::vector<Option> others, RenderOptions& options);

}  // namespace flambeau::cli
