#include "breed/kept.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flambeau/error.hpp"
#include "flame/address.hpp"

namespace flambeau::breed {

Kept::Kept(const Flame& parent, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    if (part == "palette" || part == "camera") {
      (part == "palette" ? palette : camera) = true;
      continue;
    }
    const Address address = address_of(part + ".weight");
    if (!address.is_in_xform() || address.rest != "weight") {
      throw Error(
          fmt::format("\"{}\" cannot be kept; name palette, camera, or an xform such as xforms.0 or finals.0", part));
    }
    const Xform* const xform = xform_at(parent, address);
    if (xform == nullptr) throw Error(fmt::format("the parent has no {} to keep; they are counted from 0", part));
    xforms.emplace_back(*xform).xaos.clear();
  }
}

bool Kept::holds(Xform xform) const {
  xform.xaos.clear();
  return std::ranges::find(xforms, xform) != xforms.end();
}

std::vector<std::size_t> Kept::free_in(const std::vector<Xform>& list) const {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (xforms.empty() || !holds(list[i])) places.push_back(i);
  }
  return places;
}

}  // namespace flambeau::breed
