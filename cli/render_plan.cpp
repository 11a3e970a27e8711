#include "render_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "console.hpp"
#include "flambeau/error.hpp"
#include "flambeau/output.hpp"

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

/// Also where neither exists yet. A stream may take both.
bool same_file(const fs::path& a, const fs::path& b) {
  if (!a.has_extension()) return false;
  // A pipe has no canonical name.
  std::error_code a_failed, b_failed;
  return fs::weakly_canonical(fs::absolute(a), a_failed) == fs::weakly_canonical(fs::absolute(b), b_failed) &&
         !a_failed && !b_failed;
}

void check_picture(const RenderSettings& settings, const fs::path& picture) {
  settings.input.protect_from(picture);
  check_savable(picture);
  if (!settings.stats.empty() && same_file(picture, settings.stats)) {
    throw Error(fmt::format("cannot write \"{}\": it would be both a picture and the --stats file", picture.string()));
  }
}

void adjust(Flame& flame, const RenderSettings& settings) {
  if (settings.size) flame.resize(settings.size->width, settings.size->height);
  flame.quality = settings.quality.value_or(flame.quality);
  flame.supersample = settings.supersample.value_or(flame.supersample);
  if (settings.early_clip) flame.tone.early_clip = true;
}

/// From the first flame to render to past the last.
std::pair<std::size_t, std::size_t> chosen_range(const RenderSettings& settings, std::size_t flames) {
  if (!settings.index) return {0, flames};
  const auto index = static_cast<std::size_t>(*settings.index);
  if (index >= flames) {
    throw Error(fmt::format("--index {} is out of range: {} has {} flame{}, counted from 0", index,
                            settings.input.name(), flames, flames == 1 ? "" : "s"));
  }
  return {index, index + 1};
}

}  // namespace

RenderPlan plan_render(const RenderSettings& settings) {
  if (!settings.stats.empty() && !settings.prints_stats()) {
    settings.input.protect_from(settings.stats);
    check_writable(settings.stats);
  }
  if (!settings.output.empty()) {
    settings.input.protect_from(settings.output);
    check_savable(settings.output);
  }
  std::vector<Entry> entries = settings.input.read([&](Flame& flame) { adjust(flame, settings); });
  const auto [begin, end] = chosen_range(settings, entries.size());

  RenderPlan plan{{}, end - begin};
  for (std::size_t index = begin; index < end; ++index) {
    Entry& entry = entries[index];
    if (!entry.flame) {
      report(entry.error);
      continue;
    }
    const std::string position = fmt::format("{}:{}", settings.input.name(), entry.line);
    const fs::path output = output_for(settings, index, entries.size());
    check_picture(settings, output);
    for (const std::string& feature : entry.unsupported) {
      report(fmt::format("{}: warning: rendering without {}", position, feature));
    }
    plan.jobs.push_back({std::move(*entry.flame), position, output});
  }
  return plan;
}

}  // namespace flambeau::cli
