#include "film/checkpoint/changes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "format/dialect.hpp"
#include "format/variation_names.hpp"

namespace flambeau::checkpoint {
namespace {

namespace words = format::words;

template <class Numbers>
std::string spaced(const Numbers& numbers) {
  return numbers.empty() ? "none" : fmt::format("\"{}\"", fmt::join(numbers, " "));
}

std::string shown(const Affine& m) { return spaced(std::array{m.a, m.b, m.c, m.d, m.e, m.f}); }
std::string shown(const Color& c) { return spaced(std::array{c.r, c.g, c.b, c.a}); }
std::string shown(const Region& r) { return fmt::format("{},{},{},{}", r.x, r.y, r.width, r.height); }

std::string names_of(const std::vector<Variation>& variations) {
  std::vector<std::string> names(variations.size());
  std::ranges::transform(variations, names.begin(), format::staged_name);
  return spaced(names);
}

std::string parameter_of(const Variation& variation, const std::string& name) {
  const auto found = variation.parameters.find(name);
  return found == variation.parameters.end() ? "left out" : fmt::format("{}", found->second);
}

/// Notes the changes at one place in the flame.
class Changes {
 public:
  Changes(std::vector<std::string>& list, std::string place) : list_(list), place_(std::move(place)) {}

  void in(const Header& a, const Header& b) const {
    in(a.flame, b.flame);
    differ("y-up", a.y_up, b.y_up);
    const auto is_whole = [](const Header& h) { return h.region == Region{0, 0, h.flame.width, h.flame.height}; };
    if (!is_whole(a) || !is_whole(b)) differ("crop", shown(a.region), shown(b.region));
  }

 private:
  template <class Value>
  bool differ(std::string_view name, const Value& a, const Value& b) const {
    if (a == b) return false;
    list_.push_back(fmt::format("{}{} is {}, not {}", place_, name, a, b));
    return true;
  }

  template <class Enum>
  void differ(std::string_view name, std::span<const std::string_view> choices, Enum a, Enum b) const {
    differ(name, choices[static_cast<std::size_t>(a)], choices[static_cast<std::size_t>(b)]);
  }

  template <class Item>
  void in_each(std::string_view kind, const std::vector<Item>& a, const std::vector<Item>& b) const {
    if (differ(fmt::format("the number of {}s", kind), a.size(), b.size())) return;
    for (std::size_t i = 0; i < a.size(); ++i) Changes(list_, fmt::format("{}{} {}: ", place_, kind, i)).in(a[i], b[i]);
  }

  void in(const Flame& a, const Flame& b) const {
    a.layers.size() == 1 && b.layers.size() == 1 ? in(a.layers[0], b.layers[0]) : in_each("layer", a.layers, b.layers);
    differ("size", fmt::format("{}x{}", a.width, a.height), fmt::format("{}x{}", b.width, b.height));
    differ("supersample", a.supersample, b.supersample);
    in(a.camera, b.camera);
    differ("flambeau_opacity", words::opacity_rules, a.opacity_rule, b.opacity_rule);
    differ("sub_batch_size", a.orbits.length, b.orbits.length);
    differ("fuse", a.orbits.fuse, b.orbits.fuse);
    differ("rand_range", a.orbits.start_range, b.orbits.start_range);
    differ("flambeau_escape_radius", a.orbits.escape_radius, b.orbits.escape_radius);
  }

  void in(const Camera& a, const Camera& b) const {
    differ("center", spaced(std::array{a.center_x, a.center_y}), spaced(std::array{b.center_x, b.center_y}));
    differ("scale", a.scale, b.scale);
    differ("zoom", a.zoom, b.zoom);
    differ("rotate", a.rotate, b.rotate);
    differ("cam_pitch", a.pitch, b.pitch);
    differ("cam_yaw", a.yaw, b.yaw);
    differ("cam_zpos", a.z, b.z);
    differ("cam_perspective", a.perspective, b.perspective);
    differ("cam_dof", a.depth_blur, b.depth_blur);
    differ("blur_curve", a.blur_curve, b.blur_curve);
  }

  void in(const Layer& a, const Layer& b) const {
    in_each("xform", a.xforms, b.xforms);
    in_each("final xform", a.finals, b.finals);
    in(a.palette, b.palette);
    differ("the layer's weight", a.weight, b.weight);
    differ("the layer's density", a.density, b.density);
  }

  void in(const Palette& a, const Palette& b) const {
    if (!differ("the number of palette entries", a.colors.size(), b.colors.size()) && a.colors != b.colors) {
      const auto [one, other] = std::ranges::mismatch(a.colors, b.colors);
      differ(fmt::format("palette entry {}", one - a.colors.begin()), shown(*one), shown(*other));
    }
    differ("palette_mode", words::palette_modes, a.mode, b.mode);
    differ("flambeau_palette_span", words::palette_spans, a.span, b.span);
  }

  void in(const Xform& a, const Xform& b) const {
    differ("weight", a.weight, b.weight);
    differ("coefs", shown(a.affine), shown(b.affine));
    differ("post", shown(a.post), shown(b.post));
    if (!differ("the list of variations", names_of(a.variations), names_of(b.variations))) {
      for (std::size_t i = 0; i < std::min(a.variations.size(), b.variations.size()); ++i) {
        in(a.variations[i], b.variations[i]);
      }
    }
    differ("color", a.color, b.color);
    differ("color_speed", a.color_speed, b.color_speed);
    differ("var_color", a.direct_color, b.direct_color);
    differ("opacity", a.opacity, b.opacity);
    differ("chaos", spaced(a.xaos), spaced(b.xaos));
  }

  void in(const Variation& a, const Variation& b) const {
    const std::string name = format::staged_name(a);
    differ(name, a.weight, b.weight);
    std::set<std::string> parameters;
    for (const Variation* variation : {&a, &b}) {
      for (const auto& parameter : variation->parameters) parameters.insert(parameter.first);
    }
    for (const std::string& parameter : parameters) {
      differ(fmt::format("{}_{}", name, parameter), parameter_of(a, parameter), parameter_of(b, parameter));
    }
    differ(name + "_flambeau_flavor", words::flavors, a.flavor, b.flavor);
    differ(name + "_flambeau_added", a.added, b.added);
    // From the start of the first line that differs.
    const std::size_t same = std::ranges::mismatch(a.formula, b.formula).in1 - a.formula.begin();
    const std::size_t start = same == 0 ? 0 : a.formula.rfind('\n', same - 1) + 1;
    const auto line_of = [&](const std::string& text) {
      return '"' + text.substr(start, text.find('\n', start) - start) + '"';
    };
    if (a.formula != b.formula && !differ("a line of the formula " + name, line_of(a.formula), line_of(b.formula))) {
      differ("the length of the formula " + name, a.formula.size(), b.formula.size());
    }
  }

  std::vector<std::string>& list_;
  std::string place_;
};

}  // namespace

std::vector<std::string> changes_between(const Header& a, const Header& b) {
  std::vector<std::string> list;
  Changes(list, "").in(a, b);
  return list;
}

}  // namespace flambeau::checkpoint
