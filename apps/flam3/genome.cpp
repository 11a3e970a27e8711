#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "cli/console.hpp"
#include "environment.hpp"
#include "flambeau/error.hpp"
#include "modes.hpp"
#include "tools.hpp"

namespace flambeau::cli::flam3 {
namespace {

void list_clone_all(const Genomes& file, Listing& listing) {
  listing.open("clone_all", Listing::Tags::always);
  for (const Flame& flame : file.flames) {
    Markup copy = listing.shape(flame);
    listing.shift(copy);
    listing.add(std::move(copy));
  }
}

/// Number `frame` of `nframes` horizontal strips of each flame.
void list_strip(const Genomes& file, Listing& listing) {
  const int count = positive_whole("nframes", 100), wanted = whole("frame", 0);
  for (const Flame& flame : file.flames) {
    if (count <= flame.height) continue;
    throw Error(fmt::format("nframes is {}, and {} rows do not make so many strips", count, flame.height));
  }
  listing.open("pick");
  for (Flame flame : file.flames) {
    Camera& camera = flame.camera;
    flame.height /= count;
    const double below = (wanted - (count - 1) / 2.0) * flame.height / (camera.scale * std::exp2(camera.zoom));
    const double angle = camera.rotate * std::numbers::pi / 180;
    camera.center_x += below * std::sin(angle);
    camera.center_y += below * std::cos(angle);
    Markup strip = listing.shape(flame);
    strip.hold_still();
    listing.shift(strip);
    listing.add(std::move(strip));
  }
}

void list_parents(const Genomes& file, Listing& /*listing*/) {
  if (file.flames.size() != 1)
    throw Error(fmt::format("find_parents takes one flame, and its file has {}", file.flames.size()));
  print(describe_parents(file.flames.front()));
}

struct Mode {
  const char* variable;
  void (*list)(const Genomes&, Listing&);
};

/// The first that is set counts.
constexpr auto modes = std::to_array<Mode>({{"clone_all", list_clone_all},
                                            {"animate", list_animate},
                                            {"sequence", list_sequence},
                                            {"rotate", list_rotate},
                                            {"inter", list_inter},
                                            {"strip", list_strip},
                                            {"find_parents", list_parents}});

void check_modes() {
  if (std::ranges::count_if(std::array{"mutate", "clone", "cross0", "rotate", "strip", "inter"}, is_set) > 1) {
    throw Error("clone, cross0, inter, mutate, rotate and strip each choose a mode; set only one");
  }
  if (is_set("cross0") != is_set("cross1")) throw Error("a cross needs two files, cross0 and cross1");
  if (is_set("method") && !is_set("cross0") && !is_set("mutate")) {
    throw Error("method says how to breed, so it needs mutate, or cross0 and cross1");
  }
}

}  // namespace

int genome_tool() {
  if (is_set("use_vars") && is_set("dont_use_vars")) {
    report("set either use_vars or dont_use_vars");
    return exit_misuse;
  }
  check_modes();
  Listing listing;
  const auto* const mode = std::ranges::find_if(modes, is_set, &Mode::variable);
  if (mode == modes.end()) {
    list_offspring(listing);
  } else {
    mode->list(Genomes(text(mode->variable)), listing);
  }
  listing.close();
  return 0;
}

}  // namespace flambeau::cli::flam3
