#include "flambeau/breed.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cmath>
#include <future>
#include <memory>
#include <thread>
#include <utility>

#include "breed_settings.hpp"
#include "console.hpp"
#include "contact_sheet.hpp"
#include "flambeau/error.hpp"
#include "flambeau/output.hpp"
#include "flambeau/render.hpp"
#include "progress.hpp"

namespace flambeau::cli {
namespace {

using Parents = std::vector<Flame>;
using Action = BreedSettings::Action;

/// The flames that `index` chooses, or all that can be read.
Parents parents_in(const Input& input, const std::vector<Entry>& entries, std::optional<int> index,
                   const char* option) {
  if (index && std::cmp_greater_equal(*index, entries.size())) {
    throw Error(fmt::format("{} {} is out of range: the last flame of {} is {}", option, *index, input.name(),
                            entries.size() - 1));
  }
  Parents parents;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (index && std::cmp_not_equal(*index, i)) continue;
    if (const std::optional<Flame>& flame = entries[i].flame) {
      parents.push_back(*flame);
      for (const std::string& feature : entries[i].unsupported) {
        report(fmt::format("{}:{}: warning: not implemented, so children may be drawn without {}", input.name(),
                           entries[i].line, feature));
      }
    } else {
      report(entries[i].error);
    }
  }
  if (parents.empty()) throw Error("there is no flame to breed from in " + input.name());
  return parents;
}

/// The first parents, and for a cross the second.
std::array<Parents, 2> read_parents(const BreedSettings& s) {
  if (s.action == Action::random) return {};
  const std::vector<Entry> entries = s.inputs[0].read();
  Parents firsts = parents_in(s.inputs[0], entries, s.index, "--index");
  if (s.action == Action::mutate) return {firsts, {}};
  const Input& last = s.inputs[s.files - 1];
  const std::vector<Entry> mates = s.files == 2 ? last.read() : entries;
  if (s.files == 1 && mates.size() == 1) throw Error(last.name() + " has one flame, and a cross takes two");
  return {firsts, s.files == 1 && !s.index && !s.mate ? firsts : parents_in(last, mates, s.mate, "--mate")};
}

Bred breed_one(const BreedSettings& s, const std::array<Parents, 2>& parents, std::size_t number) {
  // The odd factor keeps the batches of different seeds apart.
  const std::uint64_t seed = s.seed * 0x9E3779B97F4A7C15U + number;
  const auto& [firsts, seconds] = parents;
  if (s.action == Action::random) {
    const Size size = s.size.value_or(Size{1600, 1200});
    return random_flame(seed, size.width, size.height, s.options);
  }
  Flame first = firsts[number % firsts.size()];
  // Each round through the first parents pairs them with other mates.
  std::size_t mate = number % firsts.size() + number / firsts.size();
  if (s.action == Action::cross && seconds[mate % seconds.size()] == first) ++mate;
  if (s.size) first.resize(s.size->width, s.size->height);
  return s.action == Action::mutate ? mutate(first, seed, s.options)
                                    : cross(first, seconds[mate % seconds.size()], seed, s.options);
}

std::vector<Flame> breed_all(const BreedSettings& s) {
  const std::array<Parents, 2> parents = read_parents(s);
  // Random flames have no parents to take a --palette from.
  const std::vector<Color> palette =
      s.palette.empty() && s.action == Action::random ? s.inputs[0].palette() : s.palette;
  std::vector<Bred> batch(s.count);
  ProgressBar bar("breeding");
  std::atomic<int> next = 0;
  const auto work = [&](bool shows) {
    for (int number = 0; (number = next++) < s.count;) {
      if (shows) bar.show(static_cast<double>(number) / s.count);
      batch[number] = breed_one(s, parents, number);
    }
  };
  const int threads =
      std::min(s.threads > 0 ? s.threads : static_cast<int>(std::thread::hardware_concurrency()), s.count);
  std::vector<std::future<void>> helpers;
  for (int i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, work, false));
  work(true);
  for (std::future<void>& helper : helpers) helper.get();

  std::vector<Flame> flames;
  for (auto& [flame, origin, dull] : batch) {
    flame.name = fmt::format("{}-{}-{}", origin, s.seed, flames.size());
    if (dull)
      report(fmt::format("warning: flame {} is dull, or too like its parent; more --tries may help", flames.size()));
    for (Layer& layer : flame.layers) {
      if (!palette.empty()) layer.palette.colors = palette;
    }
    flames.push_back(std::move(flame));
  }
  return flames;
}

Image sheet_of(const std::vector<Flame>& flames, const BreedSettings& s, Renderer& renderer) {
  ContactSheet sheet(s.count, s.thumbnail);
  ProgressBar bar(s.sheet_path().string());
  for (int number = 0; number < s.count; ++number) {
    bar.show(static_cast<double>(number) / s.count);
    Flame small = flames[number];
    const Size size = sheet.fit({small.width, small.height});
    small.estimator.radius *= std::min(static_cast<double>(size.width) / small.width, 1.0);
    small.estimator.minimum = std::min(small.estimator.minimum, small.estimator.radius);
    small.resize(size.width, size.height);
    small.camera.scale *= std::exp2(std::exchange(small.camera.zoom, 0));
    small.quality = s.quality;
    sheet.place(number, renderer.render(small).image);
  }
  Image image = sheet.image();
  image.text[sheet_key] = fmt::format("{} flames", s.count);
  return image;
}

int run_breed(const BreedSettings& s) {
  s.check();
  std::optional<Renderer> renderer;
  if (!s.no_sheet) renderer.emplace(s.device, s.threads);
  const std::vector<Flame> flames = breed_all(s);
  const std::string xml = to_xml(flames).xml;
  write_file(s.output, std::array{std::string_view(xml)});
  if (renderer) save(sheet_of(flames, s, *renderer), s.sheet_path(), {.threads = s.threads});
  return 0;
}

}  // namespace

Command breed_command() {
  const auto settings = std::make_shared<BreedSettings>();
  return {"breed", "Make random flames, mutations or crosses, and a contact sheet of them", settings->command_options(),
          "  flambeau breed random --seed 7 -o batch.flame\n"
          "  flambeau breed mutate batch.flame --index 3 -o children.flame\n"
          "  flambeau breed cross ember.flame tide.flame -o crosses.flame",
          [settings] { return run_breed(*settings); }};
}

}  // namespace flambeau::cli
