#include "studio/preview.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

#include "flambeau/error.hpp"

namespace flambeau::studio {
namespace {

/// Ends the work on a picture that is no longer the newest.
struct Stale {};

RenderOptions options_for(bool lasts) {
  constexpr std::uint64_t most_bytes = 2'000'000'000;
  // A pilot takes too long for a picture that follows the mouse.
  return {.denoise = true,
          .memory_limit = most_bytes,
          .recolorable = lasts,
          .steer = lasts ? Steer::automatic : Steer::off};
}

/// The level, from 0 to 1, that few of the lit pixels pass. It is 0 if none is lit.
double highlight_of(const Image& image) {
  constexpr double share = 0.95;
  std::vector<std::uint8_t> levels;
  for (std::size_t i = 0; i + 2 < image.pixels.size(); i += 3) {
    const std::uint8_t level = std::max({image.pixels[i], image.pixels[i + 1], image.pixels[i + 2]});
    if (level > 0) levels.push_back(level);
  }
  if (levels.empty()) return 0;
  const auto place = levels.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(levels.size()));
  std::ranges::nth_element(levels, place);
  return *place / 255.0;
}

}  // namespace

Preview::Preview(const std::string& device, int threads)
    : picture_(device, threads), device_(picture_.device()), frames_(device, threads) {}

double Preview::quick_samples() const { return 960 * 540 * (device_.id == "cpu" ? 10 : 400); }

void Preview::heed(std::uint64_t own) const {
  if (newest_ != own) throw Stale();
}

bool Preview::denoises(double quality, bool hurries) const {
  constexpr double few_samples = 200;
  // A CPU would take longer over it than over the samples.
  return quality < few_samples && !(hurries && device_.id == "cpu");
}

std::optional<Preview::Frame> Preview::draw(const Flame& flame, const Order& order) {
  const std::uint64_t own = ++newest_;
  const std::scoped_lock lock(mutex_);
  if (newest_ != own) return std::nullopt;
  const auto elapsed = [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  RenderOptions options = options_for(order.lasts);
  picture_.show(flame, options);
  // It pauses only between slices, whose samples a change of tone can keep.
  constexpr double seconds_per_slice = 0.05;
  const double quick = quick_samples() / flame.width / flame.height / std::exp2(2 * flame.camera.zoom);
  // A slow GPU must not keep the next drag waiting, but each slice of a quick picture would take an orbit's time.
  const double smallest = order.seconds > 0 && device_.id != "cpu" ? quick / 4 : quick;
  for (double slice = smallest; newest_ == own;) {
    const double began = elapsed(), goal = began < order.seconds ? flame.quality : std::min(order.least, flame.quality);
    if (picture_.quality() >= goal) {
      // The finished picture is the one that a file gets.
      options.denoise =
          order.is_thin || (picture_.quality() < flame.quality && denoises(picture_.quality(), order.seconds == 0));
      picture_.show(flame, options);
      try {
        return Frame{picture_.picture({}, [&] { heed(own); }), picture_.quality(), picture_.is_recolorable(),
                     picture_.landed()};
      } catch (const Stale&) {
        break;
      }
    }
    // What would be left for a tiny slice is played now.
    picture_.refine(goal - picture_.quality() < 1.25 * slice ? goal : picture_.quality() + slice);
    slice = std::max(smallest, slice * std::min(seconds_per_slice / (elapsed() - began), 4.0));
  }
  return std::nullopt;
}

double Preview::best_brightness(Flame flame, double least_quality) {
  constexpr double wanted = 0.9;
  constexpr int most_rounds = 8;
  ++newest_;
  const std::scoped_lock lock(mutex_);
  RenderOptions options = options_for(true);
  options.denoise = false;
  flame.tone.background = {};
  flame.backdrop = {};
  if (flame.tone.brightness == 0) flame.tone.brightness = Tone().brightness;
  for (int round = 0; round < most_rounds; ++round) {
    picture_.show(flame, options);
    picture_.refine(std::min(least_quality, flame.quality));
    const double level = highlight_of(picture_.picture());
    if (level == 0 && round == 0) throw Error("the picture is empty");
    if (level == 0 || std::abs(level - wanted) < 0.01) break;
    // A level that has clipped says only that there is too much.
    const double factor = level > 0.99 ? 0.25 : std::pow(wanted / level, flame.tone.gamma);
    flame.tone.brightness = std::min(flame.tone.brightness * factor, limits::brightness);
  }
  return flame.tone.brightness;
}

std::optional<Preview::Frame> Preview::draw(Flame flame, std::function<Flame(double)> motion, double quality,
                                            bool hurries) {
  // Without blur the samples so far are kept.
  if (!motion && !hurries) return draw(flame, {quality, std::numeric_limits<double>::min(), true});
  const bool is_finished = quality >= flame.quality;
  flame.quality = std::min(flame.quality, quality);
  const std::uint64_t own = ++newest_;
  const std::scoped_lock lock(mutex_);
  try {
    heed(own);
    const RenderOptions options{.progress = [&](double) { heed(own); },
                                .denoise = (hurries || !is_finished) && denoises(flame.quality, hurries),
                                .motion = std::move(motion),
                                .steer = Steer::off};
    return Frame{frames_.render(flame, options).image, flame.quality};
  } catch (const Stale&) {
    return std::nullopt;
  }
}

}  // namespace flambeau::studio
