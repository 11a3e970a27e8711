#include <algorithm>
#include <array>
#include <iterator>
#include <string>

#include "animate/affine.hpp"
#include "animate/fading.hpp"
#include "animate/stand_in.hpp"
#include "animate/strand.hpp"

namespace flambeau::animate {
namespace {

using Lists = std::vector<const std::vector<Xform>*>;

std::vector<Pose> poses_at(const Lists& lists, std::size_t place, std::size_t number, bool is_final,
                           const CuesOf& cues_of, Interpolation::Affines way) {
  const auto has_place = [&](std::size_t key) { return key < lists.size() && place < lists[key]->size(); };
  std::vector<Pose> poses;
  for (std::size_t key = 0; key < lists.size(); ++key) {
    std::vector<const Xform*> neighbours;
    for (const std::size_t other : {key - 1, key + 1}) {
      if (has_place(other)) neighbours.push_back(&(*lists[other])[place]);
    }
    poses.push_back(has_place(key) ? Pose{(*lists[key])[place]}
                                   : Pose{stand_in(neighbours, number, is_final, way), true});
    if (has_place(key) && !cues_of(key, place).tracks.empty()) poses.back().cues = {cues_of(key, place)};
  }
  return poses;
}

void take_cues(Pose& pose, const Pose& from, const auto& is_wanted) {
  for (Cues cues : from.cues) {
    std::erase_if(cues.tracks, [&](const Track& track) { return !is_wanted(head_of(track.path)); });
    pose.cues.push_back(std::move(cues));
  }
}

/// `version`, never chosen or never applied. One that is chosen goes on changing into `own` while it fades.
Pose switched_off(const Pose& version, const Pose& own, bool is_final) {
  Pose pose{version.xform};
  Xform& xform = pose.xform;
  (is_final ? xform.opacity : xform.weight) = 0;
  const bool changes = !is_final && !own.is_stand_in;
  const auto is_own = [&](std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"affine", "post", "yz_affine", "zx_affine", "yz_post", "zx_post", "color", "xaos"});
    return changes && std::ranges::count(names, name) > 0;
  };
  take_cues(pose, version,
            [&](std::string_view name) { return name != (is_final ? "opacity" : "weight") && !is_own(name); });
  if (!changes) return pose;
  take_cues(pose, own, is_own);
  xform.affine = own.xform.affine;
  for (const auto member : other_affines) xform.*member = own.xform.*member;
  xform.color = own.xform.color;
  xform.xaos = own.xform.xaos;
  xform.animate = own.xform.animate;
  xform.circles = own.xform.circles;
  return pose;
}

void add_strands(const std::vector<Pose>& poses, std::size_t place, bool is_final, const Padding& padding,
                 std::vector<Strand>& strands) {
  for (auto version = poses.begin(); version != poses.end(); ++version) {
    const auto fits = [&](const Pose& pose) { return can_fade(pose.xform, version->xform, padding.depth_shows); };
    const auto has_strand = [&](const Pose& pose) { return !pose.is_stand_in && fits(pose); };
    if (version->is_stand_in || std::any_of(poses.begin(), version, has_strand)) continue;
    Strand& strand = strands.emplace_back(Strand{{}, place});
    for (const Pose& pose : poses) strand.poses.push_back(fits(pose) ? pose : switched_off(*version, pose, is_final));
    align_variations(strand.poses, padding.affines <= Interpolation::Affines::log);
  }
}

/// Repeats each track of a xaos entry for every strand of that xform.
void widen_xaos(std::vector<Track>& tracks, const std::vector<Strand>& strands) {
  const auto entry_of = [](const Track& track) { return entry_in("xaos", track.path); };
  std::vector<Track> narrow;
  std::ranges::copy_if(tracks, std::back_inserter(narrow), [&](const Track& t) { return entry_of(t).has_value(); });
  std::erase_if(tracks, entry_of);
  for (std::size_t column = 0; column < strands.size() && !narrow.empty(); ++column) {
    for (const Track& track : narrow) {
      if (entry_of(track) == strands[column].origin) tracks.emplace_back(track).path = "xaos." + std::to_string(column);
    }
  }
}

/// Gives a strand's rows one length, and a column for each strand.
void align_xaos(std::vector<Strand>& strands, const Lists& lists, bool finals) {
  for (Strand& strand : strands) {
    std::size_t longest = 0;
    for (const Pose& pose : strand.poses) longest = std::max(longest, finals ? 0 : pose.xform.xaos.size());
    for (std::size_t key = 0; key < lists.size(); ++key) {
      std::vector<double>& row = strand.poses[key].xform.xaos;
      const std::size_t known = std::min(row.size(), lists[key]->size());
      std::vector<double> wide;
      for (const Strand& next : strands) {
        if (next.origin < longest) wide.push_back(next.origin < known ? row[next.origin] : 1);
      }
      row = std::move(wide);
      for (Cues& cues : strand.poses[key].cues) widen_xaos(cues.tracks, strands);
    }
  }
}

}  // namespace

std::vector<Strand> strands_of(std::span<const Layer> keys, Address::Owner list, const CuesOf& cues_of,
                               const Padding& padding) {
  const bool finals = list == Address::Owner::finals;
  Lists lists;
  std::size_t places = 0, before = 0;
  for (const Layer& key : keys) {
    lists.push_back(&list_in(key, list));
    places = std::max(places, lists.back()->size());
    if (finals) before = std::max(before, key.xforms.size());
  }
  std::vector<Strand> strands;
  for (std::size_t place = 0; place < places; ++place) {
    add_strands(poses_at(lists, place, before + place, finals, cues_of, padding.affines), place, finals, padding,
                strands);
  }
  align_xaos(strands, lists, finals);
  return strands;
}

}  // namespace flambeau::animate
