#include "animate/cues.hpp"

#include <algorithm>
#include <utility>

#include "variations/posing.hpp"

namespace flambeau::animate {
namespace {

void make_room(Xform& xform, std::vector<Track>& tracks) {
  wake_tracked(xform, tracks);
  const std::vector<std::string> paths = variation_paths(xform);
  const std::span dormant = std::span(paths).subspan(xform.variations.size());
  std::erase_if(tracks, [&](const Track& track) { return std::ranges::count(dormant, head_of(track.path)) > 0; });
  // Adding nothing to a number makes its entry.
  for (Track track : tracks) {
    if (std::exchange(track.action, Track::Action::add) < Track::Action::turn) pull(xform, std::array{Pull{&track, 0}});
  }
}

}  // namespace

Script::Script(Flame& flame, std::size_t key) {
  for (Track& track : std::exchange(flame.tracks, {})) {
    Address owner = address_of(track.path);
    if (owner.owner < Address::Owner::layer) {
      owner = {};
    } else {
      track.path = owner.rest;
    }
    cues_.try_emplace(owner.place(), Cues{.key = key}).first->second.tracks.push_back(std::move(track));
  }
  for (auto& [place, cues] : cues_) {
    const auto [layer, owner, index] = place;
    if (Xform* const xform = xform_at(flame, {owner, layer, index})) make_room(*xform, cues.tracks);
  }
}

const Cues& Script::of(const Address& owner) const {
  static const Cues none;
  const auto found = cues_.find(owner.place());
  return found == cues_.end() ? none : found->second;
}

Instant Timing::of(const Flame& key) const {
  Instant now = at_frame(std::max(key.frame, 0.0), key.fps);
  now.functions = functions;
  if (playhead == nullptr) return now;
  now.frame = frame_at(playhead->seconds, key.fps);
  now.seconds = playhead->seconds;
  now.heard = playhead->heard;
  if (const std::optional<double>& shown = playhead->frame_seconds) now.shown = {frame_at(*shown, key.fps), *shown};
  return now;
}

}  // namespace flambeau::animate
