#include "breeder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <sstream>

#include "cli/values.hpp"
#include "environment.hpp"
#include "flambeau/error.hpp"
#include "printer.hpp"

namespace flambeau::cli::flam3 {
namespace {

struct Method {
  std::string_view name;
  std::size_t parents;
  std::string_view action;
};

constexpr auto methods = std::to_array<Method>({{"all_vars", 1, "mutate all variations"},
                                                {"one_xform", 1, "mutate xform coefs"},
                                                {"add_symmetry", 1, "mutate symmetry"},
                                                {"post_xforms", 1, "mutate post xforms"},
                                                {"color_palette", 1, "mutate color palette"},
                                                {"delete_xform", 1, "mutate delete xform"},
                                                {"all_coefs", 1, "mutate all coefs"},
                                                {"add_xform", 1, "mutate add xform"},
                                                {"final_xform", 1, "mutate final xform"},
                                                {"union", 2, "cross union"},
                                                {"interpolate", 2, "cross interpolate"},
                                                {"alternate", 2, "cross alternate"}});

const Method* method_named(std::string_view name, std::size_t parents) {
  const auto* const found = std::ranges::find(methods, name, &Method::name);
  return found != methods.end() && found->parents == parents ? found : nullptr;
}

/// The variable lists flam3's numbers for them, with commas between.
std::vector<std::string> variations_in(const char* variable) {
  const std::vector<std::string> all = flam3_variations();
  std::vector<std::string> names;
  std::istringstream list(text(variable).value_or(""));
  for (std::string item; std::getline(list >> std::ws, item, ',');) {
    try {
      if (!item.empty()) names.push_back(all[read_whole(item, 0, all.size() - 1)]);
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", variable, error.what()));
    }
  }
  return names;
}

BreedOptions breed_options(std::size_t parents) {
  BreedOptions options{.method = text("method").value_or(""),
                       .variations = variations_in("use_vars"),
                       .excluded = variations_in("dont_use_vars"),
                       .most_xforms = std::max(whole("maxforms", 0), 0),
                       .symmetry = whole("symmetry", 0)};
  if (is_set("method") && method_named(options.method, parents) == nullptr) {
    warn(fmt::format("\"{}\" is no way to {}, so one is picked by chance", options.method,
                     parents == 1 ? "mutate" : "cross"));
    options.method.clear();
  }
  if (options.variations.empty()) {
    options.variations = flam3_variations();
    if (whole("flam27", 0) != 0) options.variations.resize(old_variation_count);
  }
  options.tries = std::max(whole("tries", options.tries), 1);
  const double speed = real("speed", options.strength);
  options.strength = std::clamp(std::abs(speed), 1e-9, 1.0);
  if (std::abs(speed) > 1) warn(fmt::format("speed is at most 1, so {} is taken as 1", speed));
  return options;
}

}  // namespace

Breeder::Breeder()
    : least_average_(real("avg", 20)), least_black_(real("black", 0.01)), most_white_(real("white", 0.05)) {
  for (const char* variable : {"mutate", "cross0", "cross1"}) {
    if (is_set(variable)) parents_.emplace_back(text(variable));
  }
  options_ = breed_options(parents_.size());
  if (is_set("avg") || is_set("black") || is_set("white")) judge_.emplace("cpu", 1);
}

Child Breeder::breed(std::uint64_t seed, int number) {
  std::mt19937_64 random(seed);
  for (int tries = 1;; ++tries) {
    Child child = attempt(random(), number);
    const bool well_lit = is_well_lit(child.flame);
    child.dull = child.dull || !well_lit;
    if (well_lit || tries == options_.tries) return child;
  }
}

Child Breeder::attempt(std::uint64_t seed, int number) const {
  if (parents_.empty()) {
    constexpr int side = 100;
    Bred bred = random_flame(seed, side, side, options_);
    return {std::move(bred.flame), "random " + bred.origin, {}, bred.dull};
  }
  std::mt19937_64 random(seed);
  std::vector<Parent> chosen;
  chosen.reserve(parents_.size());
  for (const Genomes& file : parents_) chosen.push_back({&file, random() % file.flames.size()});
  const Flame &first = chosen.front().flame(), &second = chosen.back().flame();
  const bool is_mutant = chosen.size() == 1;
  Bred bred = is_mutant ? mutate(first, random(), options_) : cross(first, second, random(), options_);
  bred.flame.name = first.name.empty() && second.name.empty() ? ""
                    : is_mutant                               ? fmt::format("mutation {} of {}", number, first.name)
                                : fmt::format("{} of {} x {}", number, first.name, second.name);
  const Method* method = method_named(bred.origin, chosen.size());
  const std::string action =
      method != nullptr ? std::string(method->action) : (is_mutant ? "mutate " : "cross ") + bred.origin;
  return {std::move(bred.flame), action, chosen, bred.dull};
}

bool Breeder::is_well_lit(Flame flame) {
  if (!judge_) return true;
  // The limits are meant for a picture of this size and quality.
  constexpr int side = 128;
  flame.resize(side, side);
  flame.camera.scale *= std::exp2(flame.camera.zoom);
  flame.camera.zoom = 0;
  flame.quality = flame.supersample = 1;
  flame.estimator = {};
  flame.tone.background = {};
  const std::vector<std::uint8_t> pixels = judge_->render(flame).image.pixels;
  double light = 0, black = 0, white = 0;
  for (std::size_t i = 0; i < pixels.size(); i += 3) {
    const int sum = pixels[i] + pixels[i + 1] + pixels[i + 2];
    light += sum / 3.0;
    black += sum == 0 ? 1 : 0;
    white += sum == 3 * 255 ? 1 : 0;
  }
  constexpr double area = side * side;
  return light / area >= least_average_ && black / area >= least_black_ && white / area <= most_white_;
}

}  // namespace flambeau::cli::flam3
