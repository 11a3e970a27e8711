#include "render/jobs/reel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flame/panorama.hpp"
#include "media/video.hpp"
#include "render/jobs/settings.hpp"

namespace flambeau::jobs {

Reel::Reel(const Timeline& cut, const std::filesystem::path& output, const MovieOptions& asked)
    : Reel(cut, output, asked, false) {}

Reel::Reel(const Timeline& cut, const MovieOptions& asked) : Reel(cut, {}, asked, true) {}

Reel::Reel(const Timeline& cut, const std::filesystem::path& output, const MovieOptions& asked, bool is_stream)
    : timeline(cut),
      path(output),
      options(asked),
      opening(cut.frame(0)),
      first(asked.begin),
      last(std::min(asked.end.value_or(cut.frames()), cut.frames() - 1)),
      names(is_video(output) ? media::frames_of(output) : media::FrameNames(output)) {
  const JobOptions& each = options.job;
  if (first >= timeline.frames()) {
    throw Error(
        fmt::format("{} {} is past the last frame, which is {}", each.names.begin, first, timeline.frames() - 1));
  }
  if (first < 0 || first > last) throw Error(fmt::format("there are no frames from {} to {}", first, last));
  if (each.render.seconds != 0 || each.render.noise != 0 || !each.render.checkpoint.empty() || each.render.motion) {
    throw Error("a movie takes no limit on time or noise, no checkpoint, and no motion but its own");
  }
  const Region pixels = pixels_of(opening, each);
  if (is_video(path)) {
    format = codec.emplace(path, pixels.width, pixels.height, each.depth, each.transparent, options.codec).frames;
    codec->is_spherical = shows_whole_sphere(opening, each.render.crop) && !codec->has_palette;
  } else if (!options.codec.empty()) {
    throw Error("only a video in a file, such as an .mp4, takes a codec");
  } else if (is_stream) {
    if (each.depth != 0 && each.depth != 8 && each.depth != 16)
      throw Error(fmt::format("a stream's {} is 8 or 16, not {}", each.names.depth, each.depth));
    format = {each.depth == 16 ? Depth::sixteen : Depth::eight, each.transparent};
  } else {
    try {
      depths_of(path, each.save);
    } catch (const Error& error) {
      throw Error(error.what() + std::string("; or, for a video, .mp4, .webm, .mov or .gif"));
    }
    format = format_for(names(first), each, pixels.width, pixels.height);
  }
  timeline.check(first, last);
  // Flames of different sizes then show before anything is rendered.
  constexpr int trials = 16;
  for (int number = last; number >= first; number -= (last - first) / trials + 1) job(number);
}

PictureJob Reel::job(int number) const {
  PictureJob frame = picture_job(timeline.frame(number), options.job, format);
  if (frame.flame.width != opening.width || frame.flame.height != opening.height) {
    throw Error(fmt::format("frame {} is {}x{} and the first {}x{}; give all flames one size", number,
                            frame.flame.width, frame.flame.height, opening.width, opening.height));
  }
  if (frame.flame.camera.projection != opening.camera.projection) {
    throw Error(fmt::format("frame {} has another projection than the first; give all flames one", number));
  }
  if (!codec) frame.series = path.filename().string();
  frame.options.motion = timeline.motion(number);
  frame.options.team = nullptr;
  if (codec) frame.save.type = "png";
  return frame;
}

media::Footage Reel::footage(media::FrameSource& frames, int from, int to, int rounds) const {
  media::Footage whole{frames, timeline.fps()};
  if (const std::optional<Sound>& sound = timeline.sound()) whole.sound = {*sound, from, to, rounds};
  return whole;
}

}  // namespace flambeau::jobs
