#include "animate/variation_lists.hpp"

#include <algorithm>
#include <optional>

#include "animate/fading.hpp"
#include "flame/flam3_variations.hpp"
#include "flame/stages.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau::animate {
namespace {

using List = std::vector<Variation>;
using variations::lower_case;

bool same_name(const Variation& a, const Variation& b) {
  return a.name == b.name && a.stage == b.stage && a.formula == b.formula;
}

/// Where `others` has the like of `list[index]`. The second of a kind goes with the second.
template <class Alike>
std::optional<std::size_t> counterpart(const List& list, std::size_t index, const List& others, Alike alike) {
  std::size_t earlier = 0;
  for (std::size_t i = 0; i < index; ++i) earlier += alike(list[i], list[index]) ? 1 : 0;
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (alike(others[i], list[index]) && earlier-- == 0) return i;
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
template <class Alike>
List arranged(const List& list, const List& pattern, Alike alike) {
  List result;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const std::optional<std::size_t> place = counterpart(pattern, i, list, alike);
    result.push_back(place ? list[*place] : dormant(pattern[i]));
    result.back().flavor = pattern[i].flavor;
    result.back().added = pattern[i].added;
  }
  return result;
}

void align_motions(Xform& xform) {
  for (const Oscillation& motion : xform.motions) {
    for (std::size_t i = 0; i < motion.variations.size(); ++i) {
      if (motion.variations[i].weight == 0 || counterpart(motion.variations, i, xform.variations, same_name)) continue;
      keep_passing_through(xform);
      add_defaults(xform.variations.emplace_back(dormant(motion.variations[i])));
    }
  }
  for (Oscillation& motion : xform.motions)
    motion.variations = arranged(motion.variations, xform.variations, same_name);
}

/// What is new goes after its own predecessor, so that each key keeps its order as far as it can.
List union_of(std::span<const Pose> poses) {
  List all;
  for (const Pose& pose : poses) {
    const List& own = pose.xform.variations;
    std::size_t next = 0;
    for (std::size_t i = 0; i < own.size(); ++i) {
      const std::optional<std::size_t> place = counterpart(own, i, all, same_formula);
      if (!place) all.insert(all.begin() + static_cast<std::ptrdiff_t>(next), own[i]);
      next = std::max(next, place.value_or(next) + 1);
    }
  }
  return all;
}

/// Takes the parameters that variation `index` lacks, with their motions.
void borrow_parameters(Xform& xform, const Xform& lender, std::size_t index) {
  Variation& variation = xform.variations[index];
  const auto is_withheld = [&](const auto& parameter) {
    // flam3 overlooks this one.
    const bool overlooked =
        variation.flavor == Flavor::flam3 && formula::builtin_name(variation) == "flower" && parameter.first == "holes";
    return overlooked || variation.parameters.contains(parameter.first);
  };
  for (const Oscillation& motion : lender.motions) {
    auto amounts = motion.variations[index].parameters;
    std::erase_if(amounts, is_withheld);
    if (amounts.empty()) continue;
    Oscillation& copy = xform.motions.emplace_back(Oscillation{motion.wave, motion.frequency, motion.offset});
    copy.variations.assign(motion.variations.size(), {.weight = 0});
    copy.variations[index].parameters = std::move(amounts);
  }
  for (const auto& parameter : lender.variations[index].parameters) {
    if (!is_withheld(parameter)) variation.parameters.insert(parameter);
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
    if (had[lender] && lends) borrow_parameters(poses[key].xform, poses[lender].xform, index);
    if (is_flam3) add_defaults(poses[key].xform.variations[index]);
  }
  const auto definition = formula::definition_of(poses.front().xform.variations[index]);
  for (const variations::Parameter& parameter : definition->parameters) {
    const auto has_it = [&](const auto& owner) { return owner.variations[index].parameters.contains(parameter.name); };
    const auto uses_it = [&](const Pose& p) { return has_it(p.xform) || std::ranges::any_of(p.xform.motions, has_it); };
    if (std::ranges::none_of(poses, uses_it)) continue;
    for (Pose& pose : poses)
      pose.xform.variations[index].parameters.try_emplace(parameter.name, parameter.default_value);
  }
}

}  // namespace

void align_variations(std::span<Pose> poses, bool borrow) {
  for (Pose& pose : poses) align_motions(pose.xform);
  if (std::ranges::any_of(poses, [](const Pose& pose) { return has_stage(pose.xform.variations, Stage::regular); })) {
    for (Pose& pose : poses) keep_passing_through(pose.xform);
  }
  const List all = union_of(poses);
  std::vector<std::vector<bool>> had(all.size());
  for (Pose& pose : poses) {
    Xform& xform = pose.xform;
    for (std::size_t i = 0; i < all.size(); ++i) {
      had[i].push_back(counterpart(all, i, xform.variations, same_formula).has_value());
    }
    xform.variations = arranged(xform.variations, all, same_formula);
    for (Oscillation& motion : xform.motions) motion.variations = arranged(motion.variations, all, same_formula);
  }
  for (std::size_t i = 0; i < all.size(); ++i) fill_parameters(poses, had[i], i, borrow);
}

}  // namespace flambeau::animate
