#include "flambeau/edit.hpp"

#include <fmt/format.h>

#include "flambeau/error.hpp"

namespace flambeau {

void remove_xform(Layer& layer, std::size_t index) {
  const auto erase = [](auto& list, std::size_t at) {
    if (at < list.size()) list.erase(list.begin() + static_cast<std::ptrdiff_t>(at));
  };
  if (const std::size_t all = layer.xforms.size() + layer.finals.size(); index >= all) {
    throw Error(fmt::format("there is no xform {}: the layer has {}, counted from 0", index, all));
  }
  if (index >= layer.xforms.size()) return erase(layer.finals, index - layer.xforms.size());
  erase(layer.xforms, index);
  for (Xform& xform : layer.xforms) erase(xform.xaos, index);
}

}  // namespace flambeau
