#include "picture_maker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <thread>

#include "environment.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cli::flam3 {
namespace {

Renderer open_renderer(const ProgressLines& lines) {
  constexpr int most_threads = 4096;
  const int threads = whole("nthreads", 0);
  if (threads < 0 || threads > most_threads) {
    throw Error(fmt::format("nthreads must be from 0 to {}, not {}", most_threads, threads));
  }
  if (threads > 0) lines.say(fmt::format("threads: {}\n", threads));
  if (threads == 0 && whole("verbose", 1) > 1) {
    lines.say(fmt::format("threads: {}\n", std::thread::hardware_concurrency()));
  }
  const std::string device = text("FLAMBEAU_DEVICE").value_or("");
  return Renderer(device.empty() ? "auto" : device, threads);
}

/// Pixels `aspect` times as wide as they are high. A last xform narrows the picture about its centre and keeps areas,
/// and the scale does the rest, so that brightness follows from the true area of a pixel.
void widen_pixels(Flame& flame, double aspect) {
  Camera& camera = flame.camera;
  const double root = std::sqrt(aspect), across = 1 / root - root, angle = camera.rotate * std::numbers::pi / 180;
  // The picture's x axis, in the flame's plane.
  const double x = std::cos(angle), y = -std::sin(angle);
  Affine m{root + across * x * x, across * x * y, across * x * y, root + across * y * y};
  m.e = camera.center_x - m.a * camera.center_x - m.c * camera.center_y;
  m.f = camera.center_y - m.b * camera.center_x - m.d * camera.center_y;
  for (Layer& layer : flame.layers) layer.finals.push_back({.affine = m, .variations = {{}}, .color_speed = 0});
  camera.scale /= root;
  flame.filter.radius /= root;
}

}  // namespace

PictureMaker::PictureMaker(ProgressLines& lines, PixelFormat format)
    : lines_(lines),
      format_(format),
      quality_factor_(positive_real("qs", 1)),
      size_factor_(positive_real("ss", 1)),
      pixel_aspect_(positive_real("pixel_aspect", 1)),
      bits_(whole("bits", 33)),
      orbit_length_(positive_whole("sub_batch_size", 10000)),
      early_clip_(whole("earlyclip", 0) != 0),
      short_palette_(whole("apo_palette", 0) != 0),
      seed_(seed()),
      renderer_(open_renderer(lines)) {
  if (bits_ != 32 && bits_ != 33 && bits_ != 64) throw Error(fmt::format("bits is {}; it can be 32, 33 or 64", bits_));
  if (bits_ == 32) warn("bits=32 turns density estimation off, as in flam3");
}

void PictureMaker::scale(Flame& flame) const {
  flame.quality *= quality_factor_;
  flame.camera.scale *= size_factor_;
  for (int* side : {&flame.width, &flame.height}) *side = static_cast<int>(std::clamp(*side * size_factor_, -2e9, 2e9));
}

Flame PictureMaker::staged(Flame flame) const {
  flame.orbits.length = orbit_length_;
  flame.tone.early_clip = early_clip_;
  // flam3 ties its longer warm-up to that option.
  if (early_clip_) flame.orbits.fuse = 100;
  if (bits_ == 32) flame.estimator = {};
  for (Layer& layer : flame.layers) {
    if (short_palette_ && layer.palette.colors.size() == 256) layer.palette.colors.pop_back();
  }
  if (pixel_aspect_ != 1) widen_pixels(flame, pixel_aspect_);
  return flame;
}

Picture PictureMaker::render(const Flame& flame, const Shot& shot) {
  if (shot.strips > flame.height) {
    throw Error(fmt::format("nstrips is {}, and {} rows do not make so many strips", shot.strips, flame.height));
  }
  const Stopwatch clock;
  RenderOptions options{.seed = seed_ + static_cast<std::uint64_t>(shot.number),
                        .progress = [this](double share_done) { lines_.chaos(share_done); },
                        .format = format_,
                        .memory_limit = shot.memory_limit};
  if (shot.motion) options.motion = [&](double frames) { return staged(shot.motion(frames)); };

  Flame still = staged(flame);
  if (options.motion && still.shutter.samples > 1) {
    // flam3 sets the exposure by the last moment. Each moment has its own camera, so this scale does no more than that.
    const Flame last = options.motion(still.shutter.width / 2);
    still.camera.scale = last.camera.scale;
    still.tone.brightness = last.tone.brightness;
  }
  Picture picture{{.width = flame.width, .height = flame.height, .format = format_}};
  std::vector<std::uint8_t>& pixels = picture.image.pixels;
  const auto top_of = [&](std::int64_t strip) { return static_cast<int>(strip * flame.height / shot.strips); };
  for (int strip = 0; strip < shot.strips; ++strip) {
    if (shot.strips > 1) {
      lines_.say(fmt::format("strip = {}/{}\n", strip + 1, shot.strips));
      options.crop = {0, top_of(strip), flame.width, top_of(strip + 1) - top_of(strip)};
    }
    lines_.start_chaos();
    Rendering part = renderer_.render(still, options);
    lines_.end_chaos();
    if (strip == 0) {
      pixels = std::move(part.image.pixels);
    } else {
      pixels.insert(pixels.end(), part.image.pixels.begin(), part.image.pixels.end());
    }
    picture.samples = static_cast<double>(part.stats.iterations) / part.stats.bands;
  }
  picture.seconds = clock.seconds();
  return picture;
}

}  // namespace flambeau::cli::flam3
