#include "animate/variation_lists.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "animate/fading.hpp"
#include "flame/flam3_variations.hpp"
#include "flame/stages.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau::animate {
namespace {

using List = std::vector<Variation>;
using variations::lower_case;

/// Where `others` has the like of `list[index]`. The second of a kind goes with the second.
std::optional<std::size_t> counterpart(const List& list, std::size_t index, const List& others) {
  std::size_t earlier = 0;
  for (std::size_t i = 0; i < index; ++i) earlier += same_formula(list[i], list[index]) ? 1 : 0;
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (same_formula(others[i], list[index]) && earlier-- == 0) return i;
  }
  return std::nullopt;
}

Variation dormant(Variation variation) {
  variation.weight = 0;
  variation.parameters.clear();
  return variation;
}

void add_defaults(Variation& variation) {
  const auto definition = formula::definition_of(variation);
  for (const variations::Parameter& parameter : definition->parameters) {
    const std::optional<double> theirs =
        flam3_default(lower_case(formula::builtin_name(variation)), lower_case(parameter.name));
    variation.parameters.try_emplace(parameter.name,
                                     theirs && variation.flavor == Flavor::flam3 ? *theirs : parameter.default_value);
  }
}

/// The items of `list` in the places that they have in `pattern`, and dormant ones in the rest.
List arranged(const List& list, const List& pattern) {
  List result;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const std::optional<std::size_t> place = counterpart(pattern, i, list);
    result.push_back(place ? list[*place] : dormant(pattern[i]));
    result.back().flavor = pattern[i].flavor;
    result.back().added = pattern[i].added;
  }
  return result;
}

/// Arranges its variations as `all`, and lets its tracks follow them.
void arrange(Pose& pose, const List& all) {
  const List own = std::exchange(pose.xform.variations, arranged(pose.xform.variations, all));
  if (pose.cues.empty()) return;
  const std::vector<std::string> before = variation_paths({.variations = own}), after = variation_paths(pose.xform);
  for (Cues& cues : pose.cues) {
    for (Track& track : cues.tracks) {
      const auto index = static_cast<std::size_t>(std::ranges::find(before, head_of(track.path)) - before.begin());
      if (index < own.size()) track.path.replace(0, before[index].size(), after[counterpart(own, index, all).value()]);
    }
  }
}

/// What is new goes after its own predecessor, so that each key keeps its order as far as it can.
List union_of(std::span<const Pose> poses) {
  List all;
  for (const Pose& pose : poses) {
    const List& own = pose.xform.variations;
    std::size_t next = 0;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const std::optional<std::size_t> place = counterpart(own, i, all);
      if (!place) all.insert(all.begin() + static_cast<std::ptrdiff_t>(next), own[i]);
      next = std::max(next, place.value_or(next) + 1);
    }
  }
  return all;
}

/// Takes the parameters that variation `index` lacks, with their tracks.
void borrow_parameters(Pose& pose, const Pose& lender, std::size_t index) {
  Variation& variation = pose.xform.variations[index];
  const auto is_withheld = [&](const std::string& parameter) {
    // flam3 overlooks this one.
    const bool overlooked =
        variation.flavor == Flavor::flam3 && formula::builtin_name(variation) == "flower" && parameter == "holes";
    return overlooked || variation.parameters.contains(parameter);
  };
  for (Cues cues : lender.cues) {
    const std::string prefix = variation_paths(pose.xform)[index] + ".";
    std::erase_if(cues.tracks, [&](const Track& track) {
      return !track.path.starts_with(prefix) || is_withheld(track.path.substr(prefix.size()));
    });
    if (!cues.tracks.empty()) pose.cues.push_back(std::move(cues));
  }
  for (const auto& parameter : lender.xform.variations[index].parameters) {
    if (!is_withheld(parameter.first)) variation.parameters.insert(parameter);
  }
}

/// `had` tells which keys had variation `index` before they were aligned.
void fill_parameters(std::span<Pose> poses, const std::vector<bool>& had, std::size_t index, bool borrow) {
  const bool is_flam3 = poses.front().xform.variations[index].flavor == Flavor::flam3;
  for (std::size_t key = 0; key < poses.size(); ++key) {
    if (had[key] && !poses[key].is_stand_in) continue;
    // flam3 looks only at the key before, or from the first at the second.
    std::size_t lender = key == 0 ? 1 : key - 1;
    if (!is_flam3 && !had[lender]) lender = std::find(had.begin(), had.end(), true) - had.begin();
    // It has not yet shaped a stand-in that comes later.
    const bool lends = !is_flam3 || (borrow && !(key == 0 && poses[lender].is_stand_in));
    if (had[lender] && lends) borrow_parameters(poses[key], poses[lender], index);
    if (is_flam3) add_defaults(poses[key].xform.variations[index]);
  }
  const auto definition = formula::definition_of(poses.front().xform.variations[index]);
  for (const variations::Parameter& parameter : definition->parameters) {
    const auto has_it = [&](const Pose& p) { return p.xform.variations[index].parameters.contains(parameter.name); };
    if (std::ranges::none_of(poses, has_it)) continue;
    for (Pose& pose : poses)
      pose.xform.variations[index].parameters.try_emplace(parameter.name, parameter.default_value);
  }
}

}  // namespace

void align_variations(std::span<Pose> poses, bool borrow) {
  if (std::ranges::any_of(poses, [](const Pose& pose) { return has_stage(pose.xform.variations, Stage::regular); })) {
    for (Pose& pose : poses) keep_passing_through(pose.xform);
  }
  const List all = union_of(poses);
  std::vector<std::vector<bool>> had(all.size());
  for (Pose& pose : poses) {
    for (std::size_t i = 0; i < all.size(); ++i)
      had[i].push_back(counterpart(all, i, pose.xform.variations).has_value());
    arrange(pose, all);
  }
  for (std::size_t i = 0; i < all.size(); ++i) fill_parameters(poses, had[i], i, borrow);
}

}  // namespace flambeau::animate
