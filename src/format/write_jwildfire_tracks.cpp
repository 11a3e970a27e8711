#include "format/write_jwildfire_tracks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <set>

#include "flambeau/edit.hpp"
#include "flame/envelope.hpp"
#include "flame/track.hpp"
#include "format/adapt_jwildfire.hpp"
#include "format/alike.hpp"
#include "format/jwildfire_curve_names.hpp"
#include "format/jwildfire_envelopes.hpp"
#include "format/jwildfire_names.hpp"
#include "format/parameter_values.hpp"
#include "format/write_jwildfire.hpp"

namespace flambeau::format::jwildfire {
namespace {

/// One of its curves, in its units.
struct MotionCurve {
  Address address;
  std::string stem;
  std::vector<Track> parts;  ///< The curve, and then its parents.
};

/// Each with its addends, and no stem yet.
std::vector<MotionCurve> grouped(const std::vector<Track>& tracks) {
  std::vector<MotionCurve> curves;
  for (const Track& track : tracks) {
    if (curves.empty() || !is_addend(track, curves.back().parts.back()))
      curves.push_back({address_of(track.path), "", {}});
    curves.back().parts.push_back(track);
  }
  return curves;
}

class CurveNamer {
 public:
  explicit CurveNamer(const Flame& flame) : flame_(flame) {}

  /// Gives it its stem and its units, if there is one for it that no curve before has.
  bool name(MotionCurve& curve) {
    const Address& at = curve.address;
    const Xform* xform = at.is_in_xform() ? &list_in(flame_.layers.at(at.layer), at.owner).at(at.index) : nullptr;
    if (xform != nullptr && at.rest == "opacity" && !heeds_opacity_curve(at.owner, *xform)) return false;
    // It sets coefficients before it turns or scales them.
    if (const std::size_t dot = at.rest.find('.'); dot != std::string::npos && at.rest.back() < 'e') {
      if (moved_.contains(path_of({at.owner, at.layer, at.index, at.rest.substr(0, dot)}))) return false;
    }
    moved_.insert(path_of(at));
    for (const CurveName& name : curve_names(at.owner)) {
      if (name.path != at.rest || name.action != curve.parts.front().action) continue;
      if (!claim(curve, at.owner == Address::Owner::lamps ? name.stem + std::to_string(at.index) : name.stem)) continue;
      const double zoom = flame_.backdrop.zoom;
      const double unit = name.stem == "camZoomCurve" ? zoom : name.path == "scale" ? flame_.camera.scale / zoom : 1;
      convert(curve.parts, unit / name.factor, -name.offset / name.factor);
      return true;
    }
    return xform != nullptr && curve.parts.front().action == Track::Action::set && name_in_variation(curve, *xform);
  }

 private:
  bool claim(MotionCurve& curve, const std::string& stem) {
    const Address& at = curve.address;
    curve.stem = stem;
    return claimed_.insert(path_of({at.owner, at.layer, at.index, stem})).second;
  }

  bool name_in_variation(MotionCurve& curve, const Xform& xform) {
    const std::string& rest = curve.address.rest;
    const std::size_t dot = rest.find('.');
    const std::vector<std::string> paths = variation_paths(xform);
    const auto index = static_cast<std::size_t>(std::ranges::find(paths, rest.substr(0, dot)) - paths.begin());
    if (index >= xform.variations.size()) return false;
    const Variation& variation = xform.variations[index];
    const std::string attribute = variation_attributes(xform).at(index), parameter = rest.substr(dot + 1);
    if (dot == std::string::npos) return claim(curve, attribute + "_amountCurve");
    const std::optional<std::string> theirs = name_of(variation, parameter);
    for (Track& part : curve.parts) {
      change_values(part.envelope,
                    [&](double y) { return value_for_file(variation.name, parameter, y, dialect_named("jwildfire")); });
    }
    return theirs && claim(curve, attribute + "_" + *theirs);
  }

  const Flame& flame_;
  std::set<std::string> claimed_, moved_;
};

/// Whether `second` has the values of `first`, as a factor on this path.
bool repeats(const MotionCurve& first, const MotionCurve& second, const std::string& path) {
  return second.parts.front().path == path && second.parts.front().action == Track::Action::multiply &&
         std::ranges::equal(first.parts, second.parts, {}, &Track::envelope, &Track::envelope);
}

std::optional<std::vector<MotionCurve>> curves_of(const Flame& flame) {
  if (!std::ranges::all_of(flame.tracks, has_form_of_curve)) return std::nullopt;
  std::vector<MotionCurve> curves = grouped(flame.tracks);
  CurveNamer namer(flame);
  for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
    // Two of its curves are two tracks each: a density is squared, and the zoom also magnifies background xforms.
    const std::string& path = curve->parts.front().path;
    const bool is_density = curve->address.owner == Address::Owner::layer && curve->address.rest == "density";
    const bool has_twin = (is_density || path == "scale") && curve + 1 != curves.end() &&
                          repeats(*curve, curve[1], is_density ? path : "backdrop_zoom");
    if (is_density && !has_twin) return std::nullopt;
    if (has_twin) curves.erase(curve + 1);
    if (!namer.name(*curve)) return std::nullopt;
  }
  return curves;
}

Extras& extras_at(Flame& flame, const Address& at, bool in_layers) {
  if (at.is_in_xform()) return list_in(flame.layers[at.layer], at.owner)[at.index].extras;
  const bool is_in_layer =
      at.owner == Address::Owner::layer && (in_layers || flame.layers.size() > 1 || at.rest != "palette");
  return is_in_layer ? flame.layers[at.layer].extras : flame.extras;
}

}  // namespace

bool has_form_of_curve(const Track& track) {
  const std::vector<double>& keys = track.envelope.keys;
  for (std::size_t x = 0; x < keys.size(); x += 2) {
    if (keys[x] != std::round(keys[x]) || std::abs(keys[x]) > 1e9) return false;
  }
  return follows_frames(track) && track.source == Track::Source::keys && track.eases.empty() && track.offset == 0;
}

bool has_curves_for(const Flame& flame) { return curves_of(flame).has_value(); }

bool keeps_tracks(const Flame& flame) {
  std::set<std::string> lost;
  Flame moving = flame, still = posed(flame);
  jwildfire::adapt(moving, lost);
  jwildfire::adapt(still, lost);
  drop_stray_tracks(moving);
  return moving.tracks == flame.tracks && curves_of(moving) && are_alike(posed(moving), still);
}

Flame with_curves_as_extras(Flame flame, bool in_layers) {
  write_mixer_curves(flame);
  flame.mixer.curves = {};
  std::vector<Track> motions;
  std::ranges::copy_if(flame.tracks, std::back_inserter(motions), follows_turns);
  std::erase_if(flame.tracks, follows_turns);
  const std::optional<std::vector<MotionCurve>> curves = curves_of(flame);
  if (!curves) flame = posed(std::move(flame));
  flame.tracks = std::move(motions);
  if (!curves) return flame;
  for (const MotionCurve& curve : *curves) {
    Extras& extras = extras_at(flame, curve.address, in_layers);
    std::string stem = curve.stem;
    for (std::size_t i = 0; i < curve.parts.size(); ++i) {
      write_envelope(extras, stem, curve.parts[i].envelope, true);
      const std::string parent = fmt::format("{}_parent{}Curve", curve.stem, i + 1);
      if (i + 1 < curve.parts.size()) extras.attributes.emplace_back(stem + "_parent_curve", parent);
      stem = parent;
    }
  }
  return flame;
}

}  // namespace flambeau::format::jwildfire
