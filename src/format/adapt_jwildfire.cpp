#include "format/adapt_jwildfire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "flame/color.hpp"
#include "flame/opacity.hpp"
#include "flame/stages.hpp"
#include "flame/views.hpp"
#include "flame/visit.hpp"
#include "format/adapt.hpp"
#include "format/declared.hpp"
#include "format/flavors.hpp"
#include "format/jwildfire.hpp"
#include "format/jwildfire_names.hpp"
#include "format/rules.hpp"
#include "format/variation_names.hpp"
#include "format/write_jwildfire.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau::format::jwildfire {
namespace {

constexpr std::size_t palette_size = 256, most_xforms = 100;

/// Another program's attribute that JWildfire would take for one of its settings, such as Electric Sheep's `contrast`.
template <class Record>
void erase_namesakes(Extras& extras) {
  std::erase_if(extras.attributes, [](const auto& attribute) {
    const std::string name = lower_case(attribute.first);
    const auto is_named = [&](const auto& setting) { return lower_case(setting.about.jwildfire) == name; };
    return std::ranges::any_of(schema::settings_of<Record>(), is_named);
  });
}

class Adapter {
 public:
  Adapter(Flame& flame, std::set<std::string>& lost)
      : flame_(flame), lost_(lost), is_foreign_(flame.tone_rule != ToneRule::jwildfire) {}

  void run() {
    adapt_rules();
    adapt_settings();
    for (Layer& layer : flame_.layers) adapt_layer(layer);
    for_each_xform(flame_, [&](Xform& xform) { adapt_xform(xform); });
    lost_.merge(lacking_variations(flame_));
    for_each_xform(flame_, [&](Xform& xform) { adapt_variations(xform); });
    flame_.opacity_rule = dialect_.defaults.opacity_rule;
    Flame usual = dialect_.defaults;
    usual.backdrop.zoom = flame_.backdrop.zoom;
    drop_lacking(flame_, usual, dialect_, lost_);
    settle(flame_);
  }

 private:
  void lose(bool is_lost, std::string_view what) {
    if (is_lost) lost_.emplace(what);
  }
  template <class Value>
  void force(Value& value, const Value& only, std::string_view what) {
    lose(value != only, what);
    value = only;
  }
  void confine(double& value, double low, double high, std::string_view what) {
    force(value, std::clamp(value, low, high), what);
  }

  void adapt_rules() {
    const int supersample = std::min(flame_.supersample, most_oversampling);
    flame_.tone.density_scale *= std::pow(static_cast<double>(supersample) / flame_.supersample, 2);
    force(flame_.supersample, supersample, "supersampling above 6");
    use_camera_rule(flame_, Camera::Rule::jwildfire, lost_);
    use_jwildfires_tone(flame_);
    use_filter_style(flame_, Filter::Style::jwildfire, lost_);
    adapt_orbits(flame_.orbits, dialect_, lost_);
  }

  void adapt_settings() {
    const auto [across, down] = views_along_sides(flame_.stereo);
    flame_.width -= flame_.width % across;
    flame_.height -= flame_.height % down;
    lose(flame_.estimator.radius > 0, "density estimation");
    flame_.estimator = dialect_.defaults.estimator;
    for (Curve& curve : flame_.tone.curves) {
      lose(!curve.points.empty(), "colour curves");
      curve = {};
    }
    confine(flame_.tone.vibrancy, 0, 1, "a vibrancy outside 0 to 1");
    force(flame_.frame, std::round(flame_.frame), "a frame between two whole ones");
    if (is_foreign_) {
      erase_namesakes<Flame>(flame_.extras);
      erase_namesakes<Layer>(flame_.extras);
    }
    drop_parked_final(flame_.extras);
    for (std::string& xml : flame_.extras.elements) {
      // It would take an escaped line end in a hidden layer's palette for two more digits.
      for (std::size_t at = 0; xml.starts_with("<layer") && (at = xml.find("&#", at)) != std::string::npos; ++at) {
        if (const std::size_t end = xml.find(';', at); is_listed("9 10 13", xml.substr(at + 2, end - at - 2)))
          xml.replace(at, end + 1 - at, " ");
      }
    }
  }

  void drop_parked_final(Extras& extras) {
    const auto is_final = [](const std::string& xml) { return xml.starts_with("<finalxform"); };
    lose(std::erase_if(extras.elements, is_final) > 0, "a final xform that is switched off");
  }

  /// An xform's colour cannot pass 1, so it is the palette that is fitted to JWildfire's coordinates.
  void adapt_palette(Palette& palette) {
    const std::vector<Color> colors = palette.colors;
    for (const Color& color : colors) lose(color.a != 1, "transparent palette colours");
    lose(colors.size() != palette_size, fmt::format("a palette of {} colours", colors.size()));
    if (colors.size() == palette_size && palette.span == Palette::Span::nearest) return;
    const double stride = steps_in(palette.span, colors.size()) / steps_in(Palette::Span::nearest, palette_size);
    const bool is_step = palette.mode == Palette::Mode::step;
    const double rounding = is_step && palette.span == Palette::Span::nearest ? 0.5 : 0;
    const auto entry = [&](double place) {
      return colors[std::min(static_cast<std::size_t>(place), colors.size() - 1)];
    };
    palette.colors.resize(palette_size);
    for (std::size_t i = 0; i < palette_size; ++i) {
      const double place = static_cast<double>(i) * stride + rounding;
      palette.colors[i] = is_step ? entry(place) : mix(entry(place), entry(place + 1), place - std::floor(place));
    }
    palette.span = Palette::Span::nearest;
  }

  void adapt_layer(Layer& layer) {
    adapt_palette(layer.palette);
    confine(layer.density, 0, 1, "a layer's density above 1");
    if (is_foreign_) erase_namesakes<Layer>(layer.extras);
    drop_parked_final(layer.extras);
    lose(layer.xforms.size() > most_xforms, fmt::format("more than {} xforms", most_xforms));
    if (flame_.layers.front().backdrops.empty()) force(layer.backdrops, {}, "background xforms after the first layer");
    for (Xform& xform : layer.xforms) {
      xform.opacity = convert_opacity(xform.opacity, flame_.opacity_rule, dialect_.defaults.opacity_rule);
      confine(xform.opacity, 0, 1, "an opacity above 1");
      xform.xaos.resize(std::min(xform.xaos.size(), layer.xforms.size()));
    }
    // A final that is never applied is as good as none.
    std::erase_if(layer.finals, [&](const Xform& xform) {
      lose(xform.opacity == 0, "a final xform that is switched off");
      return xform.opacity == 0;
    });
    for (Xform& xform : layer.finals) {
      lose(xform.opacity < 1, "a final xform's opacity");
      xform.opacity = 1;
    }
  }

  void adapt_xform(Xform& xform) {
    confine(xform.color, -1, 1, "an xform's colour beyond 1");
    confine(xform.color_speed, 0, 1, "a colour speed outside 0 to 1");
    drop_lacking(xform, {}, dialect_, lost_);
    if (is_foreign_) erase_namesakes<Xform>(xform.extras);
    // JWildfire takes all up to the next end tag for one xform.
    xform.extras.elements = {};
    keep_passing_through(xform);
    for (Variation& variation : xform.variations) {
      // Its own pre_flatten leaves the point alone.
      if (variation.flavor != Flavor::jwildfire && variation.stage == Stage::pre &&
          formula::builtin_name(variation) == "flatten")
        variation = {.name = "zscale", .weight = 0, .stage = Stage::pre, .flavor = Flavor::jwildfire};
    }
    std::erase_if(xform.variations, [&](const Variation& variation) {
      lose(!variation.formula.empty(), "the custom variation " + variation.name);
      return !variation.formula.empty();
    });
  }

  void adapt_variations(Xform& xform) {
    // It runs every variation that a file lists.
    std::erase_if(xform.dormant, [&](const Variation& variation) {
      const bool would_act = !variation.formula.empty() || (name_of(variation) && acts_without_weight(variation));
      lose(would_act, staged_name(variation) + ", which has no weight");
      return would_act;
    });
    for (Variation& variation : xform.variations) {
      lose(formulas_differ(variation, dialect_.flavor),
           fmt::format("{}'s formula for {}", words::flavors[static_cast<std::size_t>(variation.flavor)],
                       variation.name));
      for (const variations::Parameter& parameter : formula::definition_of(variation)->parameters)
        variation.parameters.try_emplace(parameter.name, parameter.default_value);
    }
    for (auto* list : {&xform.variations, &xform.dormant}) {
      for (Variation& variation : *list) set_flavor(variation, dialect_.flavor);
    }
  }

  const Dialect& dialect_ = dialect_named("jwildfire");
  Flame& flame_;
  std::set<std::string>& lost_;
  bool is_foreign_;
};

}  // namespace

void adapt(Flame& flame, std::set<std::string>& lost) { Adapter(flame, lost).run(); }

}  // namespace flambeau::format::jwildfire
