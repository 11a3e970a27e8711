#include <algorithm>

#include "animate/fading.hpp"
#include "animate/stand_in.hpp"
#include "animate/track.hpp"

namespace flambeau::animate {
namespace {

using Lists = std::vector<const std::vector<Xform>*>;

std::vector<Pose> poses_at(const Lists& lists, std::size_t place, std::size_t number, bool is_final,
                           Interpolation::Affines way) {
  const auto has_place = [&](std::size_t key) { return key < lists.size() && place < lists[key]->size(); };
  std::vector<Pose> poses;
  for (std::size_t key = 0; key < lists.size(); ++key) {
    std::vector<const Xform*> neighbours;
    for (const std::size_t other : {key - 1, key + 1}) {
      if (has_place(other)) neighbours.push_back(&(*lists[other])[place]);
    }
    poses.push_back(has_place(key) ? Pose{(*lists[key])[place]}
                                   : Pose{stand_in(neighbours, number, is_final, way), true});
  }
  return poses;
}

/// `version`, never chosen or never applied. One that is chosen goes on changing into `own` while it fades.
Pose switched_off(const Xform& version, const Pose& own, bool is_final) {
  Xform xform = version;
  (is_final ? xform.opacity : xform.weight) = 0;
  for (Oscillation& motion : xform.motions) (is_final ? motion.opacity : motion.weight) = 0;
  if (is_final || own.is_stand_in) return {xform};
  xform.affine = own.xform.affine;
  xform.post = own.xform.post;
  xform.color = own.xform.color;
  xform.xaos = own.xform.xaos;
  xform.animate = own.xform.animate;
  xform.circles = own.xform.circles;
  return {xform};
}

void add_tracks(const std::vector<Pose>& poses, std::size_t place, bool is_final, const Padding& padding,
                std::vector<Track>& tracks) {
  for (auto version = poses.begin(); version != poses.end(); ++version) {
    const auto fits = [&](const Pose& pose) { return can_fade(pose.xform, version->xform, padding.depth_shows); };
    const auto has_track = [&](const Pose& pose) { return !pose.is_stand_in && fits(pose); };
    if (version->is_stand_in || std::any_of(poses.begin(), version, has_track)) continue;
    Track& track = tracks.emplace_back(Track{{}, place});
    for (const Pose& pose : poses)
      track.poses.push_back(fits(pose) ? pose : switched_off(version->xform, pose, is_final));
    align_variations(track.poses, padding.affines <= Interpolation::Affines::log);
  }
}

/// Gives a track's rows one length, and a column for each track.
void align_xaos(std::vector<Track>& tracks, const Lists& lists, bool finals) {
  for (Track& track : tracks) {
    std::size_t longest = 0;
    for (const Pose& pose : track.poses) longest = std::max(longest, finals ? 0 : pose.xform.xaos.size());
    for (std::size_t key = 0; key < lists.size(); ++key) {
      std::vector<double>& row = track.poses[key].xform.xaos;
      const std::size_t known = std::min(row.size(), lists[key]->size());
      std::vector<double> wide;
      for (const Track& next : tracks) {
        if (next.origin < longest) wide.push_back(next.origin < known ? row[next.origin] : 1);
      }
      row = std::move(wide);
    }
  }
}

}  // namespace

std::vector<Track> tracks_of(std::span<const Layer> keys, bool finals, const Padding& padding) {
  Lists lists;
  std::size_t places = 0, before = 0;
  for (const Layer& key : keys) {
    lists.push_back(finals ? &key.finals : &key.xforms);
    places = std::max(places, lists.back()->size());
    if (finals) before = std::max(before, key.xforms.size());
  }
  std::vector<Track> tracks;
  for (std::size_t place = 0; place < places; ++place) {
    add_tracks(poses_at(lists, place, before + place, finals, padding.affines), place, finals, padding, tracks);
  }
  align_xaos(tracks, lists, finals);
  return tracks;
}

}  // namespace flambeau::animate
