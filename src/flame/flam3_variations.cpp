#include "flame/flam3_variations.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numbers>
#include <string>

namespace flambeau {

std::span<const std::string_view> numbered_variations() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"linear",        "sinusoidal",  "spherical",   "swirl",      "horseshoe",   "polar",      "handkerchief",
       "heart",         "disc",        "spiral",      "hyperbolic", "diamond",     "ex",         "julia",
       "bent",          "waves",       "fisheye",     "popcorn",    "exponential", "power",      "cosine",
       "rings",         "fan",         "blob",        "pdj",        "fan2",        "rings2",     "eyefish",
       "bubble",        "cylinder",    "perspective", "noise",      "julian",      "juliascope", "blur",
       "gaussian_blur", "radial_blur", "pie",         "ngon",       "curl",        "rectangles", "arch",
       "tangent",       "square",      "rays",        "blade",      "secant2",     "twintrian",  "cross",
       "disc2",         "super_shape", "flower",      "conic",      "parabola",    "bent2",      "bipolar",
       "boarders",      "butterfly",   "cell",        "cpow",       "curve",       "edisc",      "elliptic",
       "escher",        "foci",        "lazysusan",   "loonie",     "pre_blur",    "modulus",    "oscilloscope",
       "polar2",        "popcorn2",    "scry",        "separation", "split",       "splits",     "stripes",
       "wedge",         "wedge_julia", "wedge_sph",   "whorl",      "waves2",      "exp",        "log",
       "sin",           "cos",         "tan",         "sec",        "csc",         "cot",        "sinh",
       "cosh",          "tanh",        "sech",        "csch",       "coth",        "auger",      "flux",
       "mobius"});
  return names;
}

bool is_numbered(std::string_view name) { return std::ranges::count(numbered_variations(), name) > 0; }

bool flam3_lacks(std::string_view variation, std::string_view parameter) {
  return variation == "log" || (variation == "waves2" && parameter.ends_with('z')) ||
         (variation == "auger" && parameter == "half_scale");
}

std::optional<double> flam3_default(std::string_view variation, std::string_view parameter) {
  if (flam3_lacks(variation, parameter) || !is_numbered(variation)) return std::nullopt;
  static constexpr auto ones = std::to_array<std::string_view>({"auger_freq",
                                                                "auger_scale",
                                                                "bent2_x",
                                                                "bent2_y",
                                                                "blob_high",
                                                                "blob_waves",
                                                                "cell_size",
                                                                "conic_eccentricity",
                                                                "cpow_power",
                                                                "cpow_r",
                                                                "curl_c1",
                                                                "curve_xlength",
                                                                "curve_ylength",
                                                                "julian_dist",
                                                                "julian_power",
                                                                "juliascope_dist",
                                                                "juliascope_power",
                                                                "ngon_circle",
                                                                "oscilloscope_amplitude",
                                                                "oscilloscope_separation",
                                                                "rectangles_x",
                                                                "rectangles_y",
                                                                "super_shape_n1",
                                                                "super_shape_n2",
                                                                "super_shape_n3",
                                                                "wedge_count",
                                                                "wedge_julia_count",
                                                                "wedge_julia_power",
                                                                "wedge_sph_count"});
  static const std::map<std::string_view, double> others{
      {"auger_weight", 0.5}, {"ngon_corners", 2}, {"ngon_power", 3},
      {"ngon_sides", 5},     {"pie_slices", 6},   {"oscilloscope_frequency", std::numbers::pi},
      {"pie_thickness", 0.5}};
  const std::string key = std::string(variation).append("_").append(parameter);
  const auto other = others.find(key);
  return other != others.end() ? other->second : std::ranges::count(ones, key) > 0 ? 1 : 0;
}

}  // namespace flambeau
