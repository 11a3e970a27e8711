#pragma once

#include <optional>
#include <vector>

#include "command.hpp"
#include "flambeau/render.hpp"
#include "values.hpp"

namespace flambeau::cli {

/// What the command line says in place of the file.
struct FlameOptions {
  /// `others`, and options that set this object and `options`, which must outlive them.
  std::vector<Option> with_options(std::vector<Option> others, RenderOptions& options);
  void adjust(Flame& flame) const;

  std::optional<Size> size;
  std::optional<double> quality;
  std::optional<int> supersample;
  bool early_clip = false;
};

}  // namespace flambeau::cli
