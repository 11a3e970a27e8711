#pragma once

// What every command that makes pictures can be told about them.

#include <vector>

#include "command.hpp"
#include "edit_options.hpp"
#include "flambeau/still.hpp"
#include "force.hpp"

namespace flambeau::cli {

class PictureOptions {
 public:
  /// `others`, and options that set this object, which must outlive them.
  std::vector<Option> with_options(std::vector<Option> others);

  /// Applies each --set.
  void adjust(Flame& flame) const { settings_.adjust(flame); }
  bool sets(std::string_view name) const { return settings_.sets(name); }

  JobOptions job_options(const RenderOptions& render, int threads, const Force& force) const;

 private:
  SetOption settings_;
  JobOptions job_{.names = {"--depth", "--force", "--skip-existing", "--begin", "--end"}};
};

/// `others`, and the options for pictures too large to see or to hold whole.
std::vector<Option> with_poster_options(std::vector<Option> others, RenderOptions& options);

}  // namespace flambeau::cli
