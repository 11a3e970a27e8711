#include "genomes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

#include "environment.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cli::flam3 {
namespace {

/// flam3 takes the flames of any file for keyframes: the camera turns the short way from one to the next, and the
/// first and last stretches are straight, since a spline needs a key on either side.
void join_as_keys(std::vector<Flame>& flames) {
  for (std::size_t i = 1; i < flames.size(); ++i) {
    const Flame& before = flames[i - 1];
    if (before.interpolation.affines >= Interpolation::Affines::old) continue;
    const double turn = flames[i].camera.rotate - before.camera.rotate;
    flames[i].camera.rotate -= std::copysign(360 * std::ceil((std::abs(turn) - 180) / 360), turn);
  }
  const bool several = flames.size() > 1;
  for (Flame* flame : {&flames.front(), &flames[several ? flames.size() - 2 : 0]}) {
    if (std::exchange(flame->interpolation.smooth, false) && several) {
      warn("smooth interpolation cannot be used for the first or last segment; switching to linear");
    }
  }
}

}  // namespace

Genomes::Genomes(const std::optional<std::string>& path, std::function<void(Flame&)> adjust) {
  if (path && path->empty()) throw Error("the name of the input file is empty");
  for (const Option& option : source.with_options({})) {
    if (option.names == "FILE") option.set(path.value_or("-"));
    if (option.names == "--dialect") option.set("flam3");
  }
  std::set<std::string> unsupported;
  for (Entry& entry : source.read(std::move(adjust))) {
    if (!entry.flame) throw Error(entry.error);
    flames.push_back(std::move(*entry.flame));
    unsupported.insert(entry.unsupported.begin(), entry.unsupported.end());
  }
  for (const std::string& what : unsupported) warn(fmt::format("{}: not supported: {}", source.name(), what));
  join_as_keys(flames);
}

Animation Genomes::as_keyframes(double stagger) const {
  for (std::size_t i = 1; i < flames.size(); ++i) {
    if (flames[i].time > flames[i - 1].time) continue;
    throw Error(fmt::format("{}: control points must be sorted by time, but {} <= {}, index {}", source.name(),
                            flames[i].time, flames[i - 1].time, i));
  }
  return Animation::keyframes(flames, stagger);
}

int frame_of(const Flame& flame) {
  if (std::abs(flame.time) > largest_whole) throw Error(fmt::format("the time {} is out of range", flame.time));
  return static_cast<int>(flame.time);
}

}  // namespace flambeau::cli::flam3
