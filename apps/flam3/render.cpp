#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "environment.hpp"
#include "flambeau/printable.hpp"
#include "flambeau/system.hpp"
#include "genomes.hpp"
#include "picture_maker.hpp"
#include "tools.hpp"

namespace flambeau::cli::flam3 {
namespace {

/// A flame's name must not choose a folder.
std::string stem_from(std::string name) {
  for (const char unfit : os::unfit_for_names()) std::ranges::replace(name, unfit, '_');
  return name;
}

std::string total_time(double seconds) {
  return seconds > 100 ? fmt::format("total time = {:.1f} minutes\n", seconds / 60)
                       : fmt::format("total time = {:.0f} seconds\n", seconds);
}

}  // namespace

int render_tool() {
  const Stopwatch clock;
  ProgressLines lines(whole("verbose", 1) != 0);
  PictureFiles files;
  PictureMaker maker(lines, files.format());
  const bool by_name = whole("name_enable", 0) != 0;
  PictureMaker::Shot shot{.strips = positive_whole("nstrips", 1)};
  if (is_set("use_mem"))
    shot.memory_limit = static_cast<std::uint64_t>(std::clamp(positive_real("use_mem", 1), 1.0, 1e18));

  const Genomes genomes(text("in"), [&](Flame& flame) {
    maker.scale(flame);
    flame.shutter.samples = 1;
  });
  const std::vector<Flame>& flames = genomes.flames;
  const bool several = flames.size() > 1;
  if (several && files.all_have_one_name())
    warn("out gives every picture the same name, so each replaces the one before");

  for (int i = 0; i < std::ssize(flames); ++i) {
    const Flame& flame = flames[i];
    const std::string name = files.name(i, by_name ? stem_from(flame.name) : "");
    files.check(name, flame, genomes.source);
    if (several) lines.say(fmt::format("flame = {}/{} {}", i + 1, flames.size(), shot.strips > 1 ? "" : "\n"));
    shot.number = i;
    files.save(maker.render(flame, shot), flame, name);
    lines.say(fmt::format("writing {}...", printable(name)));
    // Whoever reads "done." may open the file.
    if (lines.shown()) files.finish();
    lines.say("done.\n");
  }
  files.finish();
  if (several || shot.strips > 1) lines.say(total_time(clock.seconds()));
  return leave(0);  // Without giving back the device.
}

}  // namespace flambeau::cli::flam3
