#include "render_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "console.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cli {
namespace {

namespace fs = std::filesystem;

fs::path output_for(const RenderSettings& settings, std::size_t index, std::size_t flames) {
  const bool named = !settings.output.empty();
  fs::path path = named ? settings.output : fs::path(settings.input.stem() + ".png");
  // Only a stream may lack an extension, and it takes the pictures one after another.
  if (flames == 1 || (named && settings.index) || !path.has_extension()) return path;
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(flames - 1).size());
  return path.replace_filename(
      fmt::format("{}-{:0{}}{}", path.stem().string(), index, digits, path.extension().string()));
}

/// Throws an Error if two of the files to be written are one, or one is the input.
void check_apart(const RenderSettings& settings, const fs::path& picture) {
  const fs::path& checkpoint = settings.options.checkpoint;
  const auto refuse_if = [](bool same, const fs::path& path, const char* both) {
    if (same) throw Error(fmt::format("cannot write \"{}\": it would be both {}", path.string(), both));
  };
  settings.input.protect_from(picture);
  // A stream may take both.
  refuse_if(picture.has_extension() && same_file(picture, settings.stats.path), picture,
            "a picture and the --stats file");
  refuse_if(same_file(picture, checkpoint), picture, "a picture and the checkpoint");
  refuse_if(same_file(settings.stats.path, checkpoint), checkpoint, "the --stats file and the checkpoint");
}

/// More than anyone will wait for, and within the limit on samples.
double endless_quality(const Flame& flame) {
  double density = 0;
  for (const Layer& layer : flame.layers) density += layer.density;
  const double quality = 0x1p46 / (density * flame.width * flame.height * std::exp2(2 * flame.camera.zoom));
  return std::isnormal(quality) && quality > 0 ? quality : flame.quality;
}

void adjust(Flame& flame, const RenderSettings& settings) {
  // Settings are in the file's terms, so a scale is for the file's size.
  settings.picture.adjust(flame);
  settings.flame.adjust(flame);
  if (settings.stops_by_itself() && !settings.picture.sets("quality") && !settings.flame.quality) {
    flame.quality = endless_quality(flame);
  }
}

PictureJob picture_job(Flame flame, const RenderSettings& settings, const fs::path& output) {
  RenderOptions options = settings.options;
  options.format = settings.picture.format_for(output, options.crop.value_or(Region{0, 0, flame.width, flame.height}));
  return {std::move(flame), options, settings.picture.save_options(settings.threads), settings.picture.embeds()};
}

/// 0 if it has no picture to give yet. The render reports any fault.
double quality_in(const fs::path& checkpoint) {
  try {
    return is_regular_file(checkpoint) ? Checkpoint(checkpoint).flame().quality : 0;
  } catch (const Error&) {
    return 0;
  }
}

}  // namespace

RenderPlan plan_render(const RenderSettings& settings) {
  settings.stats.check(settings.input, settings.force);
  if (!settings.output.empty()) {
    settings.input.protect_from(settings.output);
    settings.picture.format_for(settings.output);
  }
  std::vector<Entry> entries = settings.input.read([&](Flame& flame) { adjust(flame, settings); });
  const auto [begin, end] = settings.input.range(settings.index, entries.size());
  if (!settings.options.checkpoint.empty() && end - begin > 1) {
    throw Error(fmt::format("a checkpoint holds one flame, and {} has {}; choose one with --index",
                            settings.input.name(), entries.size()));
  }

  RenderPlan plan{{}, end - begin};
  for (std::size_t index = begin; index < end; ++index) {
    Entry& entry = entries[index];
    if (!entry.flame) {
      report(entry.error);
      continue;
    }
    const std::string position = fmt::format("{}:{}", settings.input.name(), entry.line);
    const fs::path output = output_for(settings, index, entries.size());
    check_apart(settings, output);
    PictureJob picture = picture_job(std::move(*entry.flame), settings, output);
    picture.is_unnamed = settings.output.empty();
    if (output == settings.output) {
      settings.force.check(output, FileKind::picture);
    } else {
      if (exists(output)) picture.resumed_quality = quality_in(settings.options.checkpoint);
      settings.force.check(output, picture);
    }
    for (const std::string& feature : entry.unsupported) {
      report(fmt::format("{}: warning: rendering without {}", position, feature));
    }
    plan.jobs.push_back({std::move(picture), position, output});
  }
  return plan;
}

}  // namespace flambeau::cli
