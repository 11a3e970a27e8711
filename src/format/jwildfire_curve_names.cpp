#include "format/jwildfire_curve_names.hpp"

#include <fmt/format.h>

#include <array>
#include <numbers>
#include <vector>

#include "flame/envelope.hpp"
#include "format/text.hpp"

namespace flambeau::format::jwildfire {
namespace {

using CurveNames = std::vector<CurveName>;

/// From words such as `camRoll:rotate`. Without a colon, both names are the same.
CurveNames curves_listed(std::string_view list, std::string_view before = "", double factor = 1) {
  CurveNames names;
  for (const std::string_view word : split_words(list)) {
    const std::size_t colon = word.find(':');
    names.push_back({fmt::format("{}{}Curve", before, word.substr(0, colon)), std::string(word.substr(colon + 1)),
                     Track::Action::set, factor});
  }
  return names;
}

void extend(CurveNames& names, const CurveNames& more) { names.insert(names.end(), more.begin(), more.end()); }

CurveNames flame_curves() {
  CurveNames names = curves_listed(
      "centreX:center_x centreY:center_y camRoll:rotate camPerspective:cam_perspective camPosX:cam_pos_x "
      "camPosY:cam_pos_y camPosZ:cam_pos_z camZ:cam_zpos focusX:focus_x focusY:focus_y focusZ:focus_z "
      "dimishZ:fog_density dimZDistance:fog_start camDOF:cam_dof camDOFScale:bokeh_scale camDOFAngle:bokeh_angle "
      "camDOFFade:bokeh_fade camDOFExponent:focus_exponent camDOFArea:focus_area foregroundOpacity:translucency gamma "
      "gammaThreshold:gamma_threshold whiteLevel:white_level brightness contrast saturation vibrancy "
      "lowDensityBrightness:low_density_brightness balanceRed:balance_red balanceGreen:balance_green "
      "balanceBlue:balance_blue postSymmetryOrder:mirror_order postSymmetryCentreX:mirror_x "
      "postSymmetryCentreY:mirror_y postSymmetryDistance:mirror_gap postSymmetryRotation:mirror_angle");
  extend(names, curves_listed("Pitch:cam_pitch Yaw:cam_yaw Bank:cam_roll", "cam", std::numbers::pi / 180));
  for (int i = 1; i <= 6; ++i) extend(names, curves_listed(fmt::format("camDOFParam{0}:bokeh_parameter{0}", i)));
  extend(names, {{"camZoomCurve", "scale", Track::Action::multiply},
                 {"pixelsPerUnitCurve", "scale", Track::Action::multiply}});
  return names;
}

CurveNames xform_curves() {
  CurveNames names = curves_listed("weight color opacity material materialSpeed:material_hold");
  names.push_back({"colorSymmetryCurve", "color_speed", Track::Action::set, -0.5, 0.5});
  extend(names,
         curves_listed("ColorIntensity:field_color VarAmountIntensity:field_weights JitterIntensity:field_jitter "
                       "VarParam1Intensity:field_amount1 VarParam2Intensity:field_amount2 "
                       "VarParam3Intensity:field_amount3 ColorMapXSize:field_width ColorMapYSize:field_height "
                       "ColorMapXCentre:field_x ColorMapYCentre:field_y NoiseSeed:field_seed "
                       "NoiseFrequency:field_frequency FractalNoiseOctaves:field_octaves "
                       "FractalNoiseGain:field_gain FractalNoiseLacunarity:field_lacunarity",
                       "weightingField"));
  constexpr auto affines = std::to_array<std::pair<std::string_view, const char*>>({{"xy", "affine"},
                                                                                    {"xyPost", "post"},
                                                                                    {"yz", "yz_affine"},
                                                                                    {"yzPost", "yz_post"},
                                                                                    {"zx", "zx_affine"},
                                                                                    {"zxPost", "zx_post"}});
  for (const auto& [theirs, ours] : affines) {
    for (int i = 0; i < 6; ++i)
      names.push_back({fmt::format("{}Coeff{}{}Curve", theirs, i / 2, i % 2), fmt::format("{}.{}", ours, "abcdef"[i])});
    names.push_back({fmt::format("{}RotateCurve", theirs), ours, Track::Action::turn});
    names.push_back({fmt::format("{}ScaleCurve", theirs), ours, Track::Action::scale});
  }
  return names;
}

}  // namespace

void convert(std::span<Track> curve, double factor, double offset) {
  for (Track& part : curve) {
    change_values(part.envelope, [=](double y) { return factor * y + offset; });
    offset = 0;
  }
}

std::span<const CurveName> curve_names(Address::Owner owner) {
  static const CurveNames flame = flame_curves(), xform = xform_curves();
  static const CurveNames lamp{{"sld_render_light_altitude", "altitude"}, {"sld_render_light_azimuth", "azimuth"}};
  static const CurveNames layer{{"weightCurve", "weight"},
                                {"densityCurve", "density"},
                                {"palette_modShiftCurve", "palette", Track::Action::turn, 360.0 / 256}};
  switch (owner) {
    case Address::Owner::flame: return flame;
    case Address::Owner::lamps: return lamp;
    case Address::Owner::materials: return {};
    case Address::Owner::layer: return layer;
    default: return xform;
  }
}

}  // namespace flambeau::format::jwildfire
