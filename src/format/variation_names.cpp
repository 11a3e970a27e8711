#include "format/variation_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numbers>

#include "format/text.hpp"

namespace flambeau::format {
namespace {

using Words = std::map<std::string_view, std::string_view>;

/// Old name to present name.
const Words& old_names() {
  static const Words names{{"bwraps2", "bwraps"},
                           {"bwraps7", "bwraps"},
                           {"cross2", "cross"},
                           {"dcztransl", "dc_ztransl"},
                           {"faber_w", "w"},
                           {"faber_x", "x"},
                           {"gaussian", "gaussian_blur"},
                           {"logn", "log"},
                           {"phoenixjulia", "phoenix_julia"},
                           {"radial_gaussian", "radial_blur"},
                           {"scrop", "smartcrop"},
                           {"spin_z", "rotate_z"},
                           {"sshape", "smartshape"}};
  return names;
}

/// Plug-ins that abbreviate their own name in front of their parameters.
std::vector<std::string_view> short_prefixes(std::string_view lower_name) {
  static const std::multimap<std::string_view, std::string_view> prefixes{{"bubble2", "bubble"},
                                                                          {"circlesplit", "cs"},
                                                                          {"cubiclattice_3d", "cubic3d"},
                                                                          {"d_spherical", "d_spher"},
                                                                          {"dc_cylinder", "cyl"},
                                                                          {"dc_cylinder", "dc_cyl"},
                                                                          {"depth_blur", "db"},
                                                                          {"hexaplay3d", "hexa3d"},
                                                                          {"interference2", "intrfr2"},
                                                                          {"lineart", "lt"},
                                                                          {"nblur", "nb"},
                                                                          {"octagon", "octa"},
                                                                          {"oscilloscope", "oscope"},
                                                                          {"oscilloscope2", "osco2"},
                                                                          {"phoenix_julia", "phoenix"},
                                                                          {"poincare2", "poincare"},
                                                                          {"post_smartcrop", "scrop"},
                                                                          {"pow_block", "pow"},
                                                                          {"projective", "pr"},
                                                                          {"smartcrop", "scrop"},
                                                                          {"smartshape", "sshape"},
                                                                          {"splitbrdr", "splitb"},
                                                                          {"stwin", "swtin"},
                                                                          {"truchet_fill", "tf"},
                                                                          {"waves2_radial", "w2r"}};
  std::vector<std::string_view> found;
  for (auto [entry, end] = prefixes.equal_range(lower_name); entry != end; ++entry) found.push_back(entry->second);
  return found;
}

/// Present `variation_parameter` to another short name of the parameter.
const Words& old_parameters() {
  static const Words names{{"octapol_radius", "r"}};
  return names;
}

std::pair<Stage, std::string_view> split_stage(std::string_view lower_name) {
  for (const Stage stage : {Stage::pre, Stage::post}) {
    if (lower_name.starts_with(stage_prefix(stage))) return {stage, lower_name.substr(stage_prefix(stage).size())};
  }
  return {Stage::regular, lower_name};
}

}  // namespace

std::string_view stage_prefix(Stage stage) {
  return stage == Stage::pre ? "pre_" : stage == Stage::post ? "post_" : "";
}

std::optional<NamedVariation> find_variation(std::string_view lower_name, const Dialect& dialect) {
  auto [stage, name] = split_stage(lower_name);
  if (stage == Stage::pre && name == "blur" && dialect.old_pre_blur) name = "gaussian_blur";
  const variations::Catalog& catalog = variations::Catalog::builtin();
  if (const auto old = old_names().find(name); old != old_names().end() && catalog.find(name) == nullptr) {
    name = old->second;
  }
  const variations::Definition* definition = catalog.find(name);
  // One that exists in a single stage has the prefix in its name.
  if (definition == nullptr) definition = catalog.find(fmt::format("{}{}", stage_prefix(stage), name));
  if (definition == nullptr) return std::nullopt;
  return NamedVariation{definition, stage};
}

std::string nearest_variation(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto [stage, bare] = split_stage(lower);
  const std::string nearest = variations::Catalog::builtin().nearest(bare);
  return fmt::format("{}{}", nearest.starts_with(stage_prefix(stage)) ? "" : stage_prefix(stage), nearest);
}

std::vector<std::string> parameter_spellings(std::string_view lower_name, const NamedVariation& variation,
                                             std::string_view parameter) {
  const std::string present = lower_case(variation.definition->name);
  std::vector<std::string> endings{lower_case(parameter)};
  if (const auto old = old_parameters().find(present + "_" + endings[0]); old != old_parameters().end()) {
    endings.emplace_back(old->second);
  }
  std::vector<std::string_view> owners = short_prefixes(present);
  owners.insert(owners.begin(), {split_stage(lower_name).second, present});

  std::vector<std::string> spellings;
  for (const std::string_view prefix : {stage_prefix(split_stage(lower_name).first), std::string_view()}) {
    for (const std::string& ending : endings) {
      for (const std::string_view owner : owners) {
        spellings.push_back(fmt::format("{}{}_{}", prefix, owner, ending));
        spellings.push_back(fmt::format("{}{}{}", prefix, owner, ending));
      }
      spellings.push_back(fmt::format("{}{}", prefix, ending));
    }
  }
  return spellings;
}

std::optional<double> implied_parameter(const Dialect& dialect, const variations::Definition& definition,
                                        const variations::Parameter& parameter) {
  const std::string name = lower_case(definition.name);
  const auto numbered = numbered_variations();
  // flam3's logarithm has no base.
  if (dialect.flavor != Flavor::flam3 || name == "log" || std::ranges::find(numbered, name) == numbered.end()) {
    return std::nullopt;
  }
  static const std::vector<std::string_view> ones = split_words(
      "auger_freq auger_scale bent2_x bent2_y blob_high blob_waves cell_size conic_eccentricity cpow_power cpow_r "
      "curl_c1 curve_xlength curve_ylength julian_dist julian_power juliascope_dist juliascope_power ngon_circle "
      "oscilloscope_amplitude oscilloscope_separation rectangles_x rectangles_y super_shape_n1 super_shape_n2 "
      "super_shape_n3 wedge_count wedge_julia_count wedge_julia_power wedge_sph_count");
  static const std::map<std::string_view, double> others{
      {"auger_weight", 0.5}, {"ngon_corners", 2}, {"ngon_power", 3},
      {"ngon_sides", 5},     {"pie_slices", 6},   {"oscilloscope_frequency", std::numbers::pi},
      {"pie_thickness", 0.5}};
  const std::string key = name + "_" + lower_case(parameter.name);
  const auto other = others.find(key);
  const double value = other != others.end() ? other->second : std::ranges::find(ones, key) != ones.end() ? 1 : 0;
  return value == parameter.default_value ? std::nullopt : std::optional(value);
}

std::span<const std::string_view> numbered_variations() {
  static const std::vector<std::string_view> names = split_words(
      "linear sinusoidal spherical swirl horseshoe polar handkerchief heart disc spiral hyperbolic diamond ex julia "
      "bent waves fisheye popcorn exponential power cosine rings fan blob pdj fan2 rings2 eyefish bubble cylinder "
      "perspective noise julian juliascope blur gaussian_blur radial_blur pie ngon curl rectangles arch tangent square "
      "rays blade secant2 twintrian cross disc2 super_shape flower conic parabola bent2 bipolar boarders butterfly "
      "cell cpow curve edisc elliptic escher foci lazysusan loonie pre_blur modulus oscilloscope polar2 popcorn2 scry "
      "separation split splits stripes wedge wedge_julia wedge_sph whorl waves2 exp log sin cos tan sec csc cot sinh "
      "cosh tanh sech csch coth auger flux mobius");
  return names;
}

}  // namespace flambeau::format
