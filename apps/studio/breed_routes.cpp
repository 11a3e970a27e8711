// Random flames, mutations and framing.

#include "flambeau/breed.hpp"
#include "studio/workshop.hpp"

namespace flambeau::studio {
namespace {

Reply breed(Images& images, const Json& asked) {
  constexpr int width = 1920, height = 1080;
  const int seed = whole_of(asked, "seed", 0, most_int);
  const BreedOptions options{.tries = 12,
                             .strength = asked.value("strength", BreedOptions().strength),
                             .family = asked.value("family", ""),
                             .kept = asked.value("kept", std::vector<std::string>())};
  const Bred bred = asked.contains("flame") ? mutate(images.drawable_flame_of(asked.at("flame")), seed, options)
                                            : random_flame(seed, width, height, options);
  return as_json({{"flame", images.json_of(bred.flame)}, {"origin", bred.origin}});
}

}  // namespace

void add_breed_routes(Routes& routes, Workshop& shop) {
  shop.start["families"] = flame_families();
  routes.add("breed", [&](const Json& asked) { return breed(shop.images, asked); });
  routes.add("frame", [&](const Json& asked) {
    Flame flame = shop.images.drawable_flame_of(asked.at("flame"));
    auto_frame(flame);
    return as_json(shop.images.json_of(flame).at("camera"));
  });
}

}  // namespace flambeau::studio
