#include "format/jwildfire_names.hpp"

#include <algorithm>
#include <map>

#include "format/text.hpp"
#include "format/variation_names.hpp"

namespace flambeau::format::jwildfire {
namespace {

bool is_among(const std::vector<std::string_view>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

std::optional<std::string> name_of(const Variation& variation) {
  // Its pre and post forms, and the names that are not ours.
  static const auto own_names = [] {
    std::map<std::string, std::string> by_ours;
    for (const std::string_view name : split_words(
             "bwraps7 circleLinear circleRand circleTrans1 deltaA glynnSim1 glynnSim2 glynnSim3 juliac kaleidoscope "
             "lissajous mobius mobiusN post_bwraps2 post_circlecrop post_crop post_curl post_curl3D post_depth "
             "post_falloff2 post_falloff3 post_flatten post_heat post_julia3Dq post_juliaq post_rblur post_rotate_x "
             "post_rotate_y post_rotate_z post_smartcrop post_spherical post_spin_z pre_blur pre_blur3D pre_boarders2 "
             "pre_bwraps2 pre_circlecrop pre_crop pre_curl pre_disc pre_disc3d pre_falloff3 pre_flatten pre_rotate_x "
             "pre_rotate_y pre_sinusoidal3d pre_spherical pre_spin_z pre_zscale pre_ztranslate sinusoidal3d "
             "spherical3D "
             "sphericalN spirograph splitbrdr superShape3d truchet truchet_fill truchet_hex_crop truchet_hex_fill "
             "twintrian voron")) {
      if (const std::optional<NamedVariation> named = find_variation(lower_case(name), dialect_named("jwildfire"))) {
        by_ours[staged_name({.name = named->definition->name, .stage = named->stage})] = name;
      }
    }
    return by_ours;
  }();
  static const std::vector<std::string_view> lacking = split_words(
      "arcsech bcircle bisplit blob2 block blur_heart blur_square bwraps_rand circle_rand circlecrop2 concentric "
      "coswrap coth_spiral crackle2 crescents cropn curvature dc_gridout depth depth_blur depth_blur2 "
      "depth_gaussian depth_gaussian2 depth_ngon depth_ngon2 depth_sine depth_sine2 dragonfire dust excinis exp2 "
      "expo falloff fibonacci flipx flowerdb foci_p gaussian glynnia2 glynnsim4 glynnsim5 gnarly heat hex_rand "
      "hex_truchet hexcrop inkdrop interference2 julianab lens mirror_x mirror_y mirror_z modulusx modulusy "
      "poincare poincare2 point_symmetry polynomial post_smartcrop psphere randcubes rblur rotate rotate_x "
      "rotate_y rotate_z smartshape spher sphereblur spherivoid sphyp3d squares sschecks starblur2 swirl3r "
      "tanh_spiral target0 target2 truchet_glyph truchet_inv truchet_knot unicorngaloshen vibration vignette "
      "wavesn");
  if (!variation.formula.empty()) return std::nullopt;
  // A priority moves a regular variation to another stage, where it adds to the point.
  const Stage stage = variation.added ? Stage::regular : variation.stage;
  const std::string ours =
      staged_name({.name = variations::Catalog::builtin().at(variation.name).name, .stage = stage});
  if (const auto own = own_names.find(ours); own != own_names.end()) return own->second;
  return stage != Stage::regular || is_among(lacking, lower_case(ours)) ? std::nullopt : std::optional(ours);
}

std::optional<std::string> name_of(const Variation& variation, const std::string& parameter) {
  static const std::vector<std::string_view> lacking = split_words(
      "auger_half_scale bubblet3d_exponentz bubblet3d_modusblur bubblet3d_symmetryz circlelinear_x circlelinear_y "
      "cpow2_spread glynnsim3_thickness2 log_base loonie2_power mobius_strip_rect_x mobius_strip_rect_y "
      "mobius_strip_rotate_x mobius_strip_rotate_y post_smartcrop_rotation prose3d_crvsc scry2_power waves2_freqz "
      "waves2_scalez");
  static const std::vector<std::string_view> in_lower_case = split_words("glynnsim2 mobius mobiusn sphericaln voron");
  static const std::map<std::string_view, std::string> prefixes{{"circlesplit", "cs_"}, {"d_spherical", "d_spher_"},
                                                                {"mobiq", "q"},         {"q_ode", "q_ode"},
                                                                {"shift", "shift_"},    {"waves2_radial", "w2r_"}};
  const std::string name = lower_case(variation.name), lower = lower_case(parameter);
  const bool is_other_kind =
      name == "rational3" || (name == "vibration2" && lower.ends_with('2') && lower.find('m') == 1);
  if (is_other_kind || is_among(lacking, name + "_" + lower)) return std::nullopt;
  const auto prefix = prefixes.find(name);
  return prefix != prefixes.end() ? prefix->second + parameter : is_among(in_lower_case, name) ? lower : parameter;
}

bool acts_without_weight(std::string_view lower_name) {
  // Found by running each beside linear, with two sets of parameters.
  static const std::vector<std::string_view> acting = split_words(
      "arcsech2 circlecrop circlize crob crop cubiclattice_3d curl_sp ennepers extrude fdisc flatten fourth "
      "hexaplay3d ho hypershift hypershift2 kaleidoscope lazysusan npolar octagon octapol pixel_flow "
      "post_bwraps2 post_circlecrop post_crop post_falloff3 post_julia3dq post_juliaq post_rblur post_smartcrop "
      "post_spherical pre_boarders2 pre_bwraps2 pre_circlecrop pre_crop pre_curl pre_disc pre_disc3d "
      "pre_falloff3 pre_sinusoidal3d pre_spherical pre_zscale q_ode rays1 rays2 rays3 rings ripple shredlin "
      "shredrad sintrange splitbrdr squirrel target taurus truchet_fill twintrian");
  return lower_name.starts_with("dc_") || is_among(acting, lower_name);
}

}  // namespace flambeau::format::jwildfire
