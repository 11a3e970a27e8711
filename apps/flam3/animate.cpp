#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/console.hpp"
#include "environment.hpp"
#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "flambeau/replace.hpp"
#include "genomes.hpp"
#include "picture_maker.hpp"
#include "pixels.hpp"
#include "timeline.hpp"
#include "tools.hpp"

namespace flambeau::cli::flam3 {
namespace {

/// The variable that asks for one frame, if any does.
const char* single_frame() {
  if (is_set("frame") && is_set("time")) throw Error("frame and time are one setting; set only one");
  const char* name = is_set("frame") ? "frame" : is_set("time") ? "time" : nullptr;
  if (name != nullptr && (is_set("begin") || is_set("end"))) {
    throw Error(fmt::format("{} asks for a single frame, so it does not go with begin or end", name));
  }
  return name;
}

struct Range {
  int first, last;
};

/// The last keyframe is left out unless it is asked for, because a loop would show it twice.
Range frames_wanted(const char* single, const std::vector<Flame>& keys) {
  if (single != nullptr) {
    const int frame = whole(single, 0);
    return {frame, frame};
  }
  const int first = is_set("begin") ? whole("begin", 0) : frame_of(keys.front());
  const int last = is_set("end") ? whole("end", 0) : std::max(frame_of(keys.back()) - 1, first);
  if (last < first) warn(fmt::format("there are no frames from {} to {}", first, last));
  return {first, last};
}

void give_one_size(std::vector<Flame>& keys) {
  const int width = keys.front().width, height = keys.front().height;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    Flame& key = keys[i];
    if (key.width == width && key.height == height) continue;
    warn(fmt::format("keyframe {} is {}x{}, and is drawn at the first one's {}x{}", i, key.width, key.height, width,
                     height));
    key.width = width;
    key.height = height;
  }
}

}  // namespace

int animate_tool() {
  ProgressLines lines(whole("verbose", 1) != 0);
  PictureFiles files;
  PictureMaker maker(lines, files.format());
  const char* const single = single_frame();
  const int step = positive_whole("dtime", 1);
  const bool in_fields = whole("fields", 0) != 0, with_genome = whole("write_genome", 0) != 0;

  Genomes keys(text("in"), [&](Flame& flame) { maker.scale(flame); });
  give_one_size(keys.flames);
  Timeline animation(keys);
  const auto [first, last] = frames_wanted(single, keys.flames);
  const bool several = std::int64_t{last} - first >= step;
  if (several && files.all_have_one_name())
    warn("out gives every picture the same name, so each replaces the one before");

  // The grain depends on the time alone, so that a job gives the same frames however it is split.
  const auto picture_at = [&](const Flame& flame, double time) {
    return maker.render(flame, {.number = static_cast<std::int64_t>(2 * time),
                                .motion = [&](double frames) { return animation.at(time + frames); }});
  };
  for (std::int64_t frame = first; frame <= last; frame += step) {
    const auto time = static_cast<double>(frame);
    Flame flame = animation.at(time);
    const std::string name = files.name(static_cast<int>(frame));
    files.check(name, flame, keys.source);
    if (several) lines.say(fmt::format("time = {}/{}/{}\n", frame, last, step));
    Picture picture = picture_at(flame, time);
    if (in_fields) interlace(picture.image, picture_at(animation.at(time + 0.5), time + 0.5).image);
    lines.say(fmt::format("writing {}...", name));
    if (with_genome) {
      keys.source.protect_from(name + ".flam3");
      check_replaceable(name + ".flam3", FileKind::flames, 1);
      const std::string genome = Printer().text_of(Markup(flame));
      write_file(name + ".flam3", std::array{std::string_view(genome)});
    }
    files.save(std::move(picture), std::move(flame), name);
  }
  files.finish();
  lines.say("done.\n");
  return leave(0);  // Without giving back the device.
}

}  // namespace flambeau::cli::flam3
