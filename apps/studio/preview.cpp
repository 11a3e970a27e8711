#include "studio/preview.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

namespace flambeau::studio {

Preview::Preview(const std::string& device, int threads)
    : picture_(device, threads), device_(picture_.device()), frames_(device, threads) {}

double Preview::quick_samples() const { return 960 * 540 * (device_.id == "cpu" ? 10 : 100); }

bool Preview::denoises(double quality, bool hurries) const {
  constexpr double few_samples = 200;
  // A CPU would take longer over it than over the samples.
  return quality < few_samples && !(hurries && device_.id == "cpu");
}

std::optional<Preview::Frame> Preview::draw(const Flame& flame, double least, double seconds, bool recolorable) {
  const std::uint64_t own = ++newest_;
  const std::scoped_lock lock(mutex_);
  if (newest_ != own) return std::nullopt;
  const auto elapsed = [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  constexpr std::uint64_t most_bytes = 2'000'000'000;
  // A pilot takes too long for a picture that follows the mouse.
  RenderOptions options{.denoise = true,
                        .memory_limit = most_bytes,
                        .recolorable = recolorable,
                        .steer = recolorable ? Steer::automatic : Steer::off};
  picture_.show(flame, options);
  // It pauses only between slices, whose samples a change of tone can keep.
  constexpr double seconds_per_slice = 0.05;
  const double smallest = quick_samples() / flame.width / flame.height / std::exp2(2 * flame.camera.zoom);
  for (double slice = smallest; newest_ == own;) {
    const double began = elapsed(), goal = began < seconds ? flame.quality : std::min(least, flame.quality);
    if (picture_.quality() >= goal) {
      // The finished picture is the one that a file gets.
      options.denoise = picture_.quality() < flame.quality && denoises(picture_.quality(), seconds == 0);
      picture_.show(flame, options);
      return Frame{picture_.picture(), picture_.quality(), picture_.is_recolorable()};
    }
    // What would be left for a tiny slice is played now.
    picture_.refine(goal - picture_.quality() < 1.25 * slice ? goal : picture_.quality() + slice);
    slice = std::max(smallest, slice * std::min(seconds_per_slice / (elapsed() - began), 4.0));
  }
  return std::nullopt;
}

std::optional<Preview::Frame> Preview::draw(Flame flame, std::function<Flame(double)> motion, double quality,
                                            bool hurries) {
  // Without blur the samples so far are kept.
  if (!motion && !hurries) return draw(flame, quality, std::numeric_limits<double>::min(), true);
  struct Stale {};
  const bool is_finished = quality >= flame.quality;
  flame.quality = std::min(flame.quality, quality);
  const std::uint64_t own = ++newest_;
  const std::scoped_lock lock(mutex_);
  const auto heed = [&](double) {
    if (newest_ != own) throw Stale();
  };
  try {
    heed(0);
    const RenderOptions options{.progress = heed,
                                .denoise = (hurries || !is_finished) && denoises(flame.quality, hurries),
                                .motion = std::move(motion),
                                .steer = Steer::off};
    return Frame{frames_.render(flame, options).image, flame.quality};
  } catch (const Stale&) {
    return std::nullopt;
  }
}

}  // namespace flambeau::studio
