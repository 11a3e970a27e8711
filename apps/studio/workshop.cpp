#include "studio/workshop.hpp"

namespace flambeau::studio {

Workshop::Workshop(const Settings& given)
    : settings(given),
      file(given.file.empty() ? "" : std::filesystem::absolute(given.file).lexically_normal()),
      images(given.assets) {}

Flame Workshop::sized_flame(const Json& asked, int longest_side) const {
  Flame flame = images.drawable_flame_of(asked.at("flame"));
  flame.resize(whole_of(asked, "width", 1, longest_side), whole_of(asked, "height", 1, longest_side));
  return flame;
}

Recent<Reel>::Held Workshop::reel_of(const Json& asked) {
  if (!asked.contains("reel")) return reels.at(asked.at("key"), "the studio no longer has these flames");
  auto reel = std::make_shared<const Reel>(asked.at("reel"), images, sounds);
  reels.add(asked.at("key"), reel);
  return reel;
}

}  // namespace flambeau::studio
