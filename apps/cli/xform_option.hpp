#pragma once

// `--xform` and `--layer`.

#include <functional>
#include <vector>

#include "command.hpp"
#include "flambeau/flame.hpp"

namespace flambeau::cli {

class XformOption {
 public:
  /// They set this object, which must outlive them.
  Option option();
  Option layer_option();
  void adjust(Flame& flame) const;

 private:
  std::vector<std::function<void(Flame&, std::size_t layer)>> edits_;
  std::size_t layer_ = 0;
};

}  // namespace flambeau::cli
