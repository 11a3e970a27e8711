#include "media/srgb_profile.hpp"

#include <cmath>
#include <string_view>
#include <vector>

#include "media/big_endian.hpp"

namespace flambeau::media {
namespace {

std::string zeros(std::size_t count) { return std::string(count, '\0'); }

std::string fixed_point(double x, double y, double z) {
  std::string bytes;
  for (const double value : {x, y, z}) bytes += big_endian(std::lround(value * 65536));
  return bytes;
}

std::string typed(const char* type, const std::string& data) { return type + zeros(4) + data; }

/// ASCII, then the empty Unicode and Macintosh versions.
std::string description(const std::string& text) {
  return typed("desc", big_endian(text.size() + 1) + text + zeros(1 + 8 + 70));
}

std::string curve_to_linear() {
  constexpr int points = 1024;
  std::string table = big_endian(points);
  for (int i = 0; i < points; ++i) {
    const double coded = i / (points - 1.0);
    const double light = coded <= 0.04045 ? coded / 12.92 : std::pow((coded + 0.055) / 1.055, 2.4);
    table += big_endian(std::lround(light * 65535), 2);
  }
  return typed("curv", table);
}

struct Element {
  std::vector<std::string_view> tags;  ///< Several may share one element.
  std::string data;
};

}  // namespace

std::string srgb_profile() {
  const std::string d50 = fixed_point(0.9642, 1, 0.8249);
  // The primaries of Rec. 709, taken from D65 to D50 by the Bradford transform. They add up to D50.
  const std::vector<Element> elements{{{"desc"}, description("sRGB")},
                                      {{"cprt"}, typed("text", "No copyright" + zeros(1))},
                                      {{"wtpt"}, typed("XYZ ", d50)},
                                      {{"rXYZ"}, typed("XYZ ", fixed_point(0.43604, 0.22249, 0.01392))},
                                      {{"gXYZ"}, typed("XYZ ", fixed_point(0.38511, 0.71690, 0.09707))},
                                      {{"bXYZ"}, typed("XYZ ", fixed_point(0.14305, 0.06061, 0.71391))},
                                      {{"rTRC", "gTRC", "bTRC"}, curve_to_linear()}};
  std::size_t tags = 0;
  for (const Element& element : elements) tags += element.tags.size();
  const std::size_t start = 128 + 4 + 12 * tags;
  std::string table = big_endian(tags), data;
  for (const Element& element : elements) {
    for (const std::string_view tag : element.tags) {
      table.append(tag).append(big_endian(start + data.size())).append(big_endian(element.data.size()));
    }
    data.append(element.data).append(zeros(-element.data.size() % 4));
  }
  const std::string version = big_endian(0x02100000);
  const std::string date = big_endian(2000, 2) + big_endian(1, 2) + big_endian(1, 2) + zeros(6);
  return big_endian(start + data.size()) + zeros(4) + version + "mntrRGB XYZ " + date + "acsp" + zeros(28) + d50 +
         zeros(48) + table + data;
}

}  // namespace flambeau::media
