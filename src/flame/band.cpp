#include "flame/band.hpp"

#include <fmt/format.h>

#include <charconv>

#include "flambeau/error.hpp"

namespace flambeau {

Band band_named(std::string_view name) {
  constexpr double highest = 24000;
  if (name == "level") return {20, 20000};
  if (name == "bass") return {20, 250};
  if (name == "mid") return {250, 4000};
  if (name == "treble") return {4000, 20000};
  if (name == "beat") return {30, 16000, true};

  const auto read = [](std::string_view text, double& hertz) {
    const auto [next, error] = std::from_chars(text.data(), text.data() + text.size(), hertz);
    return error == std::errc() && next == text.data() + text.size();
  };
  Band band;
  const std::size_t dash = name.find('-');
  if (dash == std::string_view::npos || !read(name.substr(0, dash), band.low) ||
      !read(name.substr(dash + 1), band.high)) {
    throw Error(
        fmt::format("the band \"{:.40}\" is not bass, mid, treble, level, beat, or hertz such as 200-800", name));
  }
  if (!(band.low < band.high && band.high <= highest))
    throw Error(fmt::format("the band \"{:.40}\" must rise, and end by {} hertz", name, highest));
  return band;
}

}  // namespace flambeau
