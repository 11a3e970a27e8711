// The modes of flam3-genome that leave something to chance.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "breeder.hpp"
#include "environment.hpp"
#include "flambeau/edit.hpp"
#include "markup.hpp"
#include "modes.hpp"
#include "progress_lines.hpp"

namespace flambeau::cli::flam3 {
namespace {

/// Removes xforms of next to no weight, and all but the five strongest variations of each. Says what it removed.
std::string simplify(Flame& flame) {
  constexpr double least_weight = 0.001;
  constexpr std::size_t most_variations = 5;
  Layer& layer = flame.layers.front();
  std::string notes;
  for (std::ptrdiff_t i = std::ssize(layer.xforms) - 1; i >= 0 && layer.xforms.size() > 1; --i) {
    if (layer.xforms[i].weight >= least_weight) continue;
    remove_xform(flame, 0, i);
    notes.insert(0, fmt::format(" trunc_density {}", i));
  }
  const std::vector<std::string> numbered = flam3_variations();
  int index = 0;
  for (auto* list : {&layer.xforms, &layer.finals}) {
    for (Xform& xform : *list) {
      std::vector<Variation*> weighty;
      for (Variation& variation : xform.variations) {
        if (variation.weight != 0) weighty.push_back(&variation);
      }
      std::ranges::stable_sort(weighty, {}, [](const Variation* v) { return std::abs(v->weight); });
      for (std::size_t i = 0; i + most_variations < weighty.size(); ++i) {
        notes += fmt::format(" trunc {} {}", index, std::ranges::find(numbered, weighty[i]->name) - numbered.begin());
        weighty[i]->weight = 0;
      }
      ++index;
    }
  }
  return notes;
}

Child clone_from(const Genomes& file, std::uint64_t seed) {
  const Parent parent{&file, seed % file.flames.size()};
  Child child{parent.flame(), "clone", {parent}};
  if (const std::optional<std::string> words = text("clone_action")) child.action += ' ' + *words;
  child.action += simplify(child.flame);
  return child;
}

/// Removes xforms from the end, where the final one stands.
void limit_xforms(Flame& flame, std::size_t most) {
  const Layer& layer = flame.layers.front();
  for (std::size_t count = layer.xforms.size() + layer.finals.size(); count > most; --count)
    remove_xform(flame, 0, count - 1);
}

}  // namespace

void list_offspring(Listing& listing) {
  const ProgressLines lines(whole("verbose", 0) != 0);
  const int count = positive_whole("repeat", 1), most_xforms = whole("maxforms", 0);
  std::optional<Genomes> originals;
  if (is_set("clone")) originals.emplace(text("clone"));
  Breeder breeder;
  std::mt19937_64 random(seed());
  listing.open("pick");
  for (int i = 0; i < count; ++i) {
    lines.say(fmt::format("flame = {}/{}..{}", i + 1, count, originals ? "" : "."));
    Child child = originals ? clone_from(*originals, random()) : breeder.breed(random(), i);
    if (child.dull) warn(fmt::format("no try at flame {} passed as lively and well lit; raise tries for more", i));
    if (most_xforms > 0) limit_xforms(child.flame, most_xforms);
    child.flame.time = i;
    Markup markup = listing.shape(std::move(child.flame));
    listing.record(markup, child.action, child.parents);
    listing.add(std::move(markup));
    lines.say(fmt::format("\ndone.  action = {}\n", child.action));
  }
}

}  // namespace flambeau::cli::flam3
