#include "format/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "flambeau/error.hpp"
#include "flame/schema.hpp"
#include "format/colors.hpp"
#include "format/dialect.hpp"
#include "format/text.hpp"
#include "format/typed_value.hpp"
#include "format/variation_names.hpp"
#include "variations/formula/definition.hpp"

namespace flambeau::format {
namespace {

using schema::Description;
using schema::Place;

/// In the order of Place's alternatives.
constexpr auto type_names = std::to_array<const char*>(
    {"number", "integer", "integer", "boolean", "choice", "text", "color", "numbers", "numbers"});

SettingValue value_at(const Description& setting, Place place) {
  if (auto* const* text = std::get_if<std::string*>(&place)) return **text;
  if (auto* const* flag = std::get_if<bool*>(&place)) return **flag;
  std::vector<double> numbers = schema::numbers_at(place);
  const std::string_view type = type_names[place.index()];
  if (type == "choice") return std::string(setting.words.at(static_cast<std::size_t>(numbers.front())));
  if (type == "color" && numbers.back() == 1) numbers.pop_back();
  if (type == "color" || type == "numbers") return numbers;
  return numbers.front() == field::endless ? SettingValue("none") : numbers.front();
}

void put_typed(const std::string& path, std::string_view text, const Description& setting, Place place) {
  if (auto* const* own = std::get_if<std::string*>(&place)) return void(**own = text);
  const std::vector<double> before = schema::numbers_at(place);
  schema::put_numbers(place, typed_numbers(path, text, setting, place));
  try {
    schema::check({.about = setting.about, .path = path}, place);
  } catch (const Error&) {
    schema::put_numbers(place, before);
    throw;
  }
}

class Lister {
 public:
  explicit Lister(std::string_view within) : within_(within) {}

  std::vector<PathValue> run(Flame& flame) {
    add_settings("", flame);
    add_conveniences(flame);
    for (std::size_t channel = 0; channel < flame.tone.curves.size(); ++channel)
      add_curve(channel, flame.tone.curves[channel]);
    for (std::size_t i = 0; i < flame.sways.size(); ++i) {
      const std::string prefix = fmt::format("sways.{}.", i);
      add_settings(prefix, flame.sways[i]);
      for (auto& [path, amount] : flame.sways[i].amounts)
        add_number(prefix + path, "How far it moves that setting.", amount, 0);
    }
    for (std::size_t i = 0; i < flame.layers.size(); ++i) add_layer(i, flame.layers[i]);
    return std::move(values_);
  }

 private:
  bool leads_into(const std::string& prefix) const { return within_.empty() || within_.starts_with(prefix); }

  PathValue& add(const std::string& path, const Description& setting, Place place, Place usual) {
    SettingInfo info{path,
                     type_names[place.index()],
                     std::string(setting.about.description),
                     value_at(setting, usual),
                     value_at(setting, place),
                     {setting.words.begin(), setting.words.end()},
                     setting.about,
                     {setting.members.begin(), setting.members.end()}};
    return values_.emplace_back(
        PathValue{std::move(info), [=](std::string_view text) { put_typed(path, text, setting, place); }});
  }

  PathValue& add_number(const std::string& path, std::string_view description, double& number, double usual,
                        field::Limits limits = {}) {
    return add(path, {.about = {.description = description, .limits = limits}}, &number, &usual);
  }

  /// The numbers of a colour or an affine can be had one by one.
  void add_parts(const std::string& path, const Description& setting, Place place) {
    if (within_.empty() || !leads_into(path + ".")) return;
    const std::string_view part = within_.substr(path.size() + 1);
    if (double* const number = part.empty() ? nullptr : schema::part_of(place, part))
      add_number(std::string(within_), "", *number, 0, setting.about.limits);
  }

  template <class Record>
  void add_settings(const std::string& prefix, Record& record) {
    const Record usual;
    for (const schema::Setting<Record>& setting : schema::settings_of<Record>()) {
      PathValue& value = add(prefix + setting.path, setting, setting.in(record), setting.in(usual));
      for (const std::string& attribute : setting.attributes) value.aliases.push_back(prefix + attribute);
      add_parts(prefix + setting.path, setting, setting.in(record));
    }
  }

  void add_conveniences(Flame& flame) {
    Camera& camera = flame.camera;
    values_.push_back({{"center", "numbers", "The x and y at the middle of the picture.", std::vector{0.0, 0.0},
                        std::vector{camera.center_x, camera.center_y}},
                       [&camera](std::string_view text) {
                         const std::vector<double> both = typed_list("center", text, 2, "2 numbers, x and y");
                         for (double number : both) schema::check({.path = "center"}, &number);
                         camera.center_x = both[0];
                         camera.center_y = both[1];
                       }});
    const schema::Setting<Palette>& mode = *schema::setting_named<Palette>("palette_mode");
    const Palette usual;
    add(mode.path, mode, mode.in(flame.layers.empty() ? usual : flame.layers[0].palette), mode.in(usual)).set =
        [&](std::string_view text) {
          for (Layer& layer : flame.layers) put_typed(mode.path, text, mode, mode.in(layer.palette));
        };
    values_.back().info.description += " It sets every layer's.";
    values_.back().info.members = {};

    // The output gain multiplies the background too. flam3's is part of what the numbers mean; a white level is not.
    if (is_slight_gain(flame.tone.output_gain)) return;
    PathValue& background =
        *std::ranges::find(values_, "background", [](const PathValue& each) { return each.info.path; });
    for (std::size_t i = 0; i < 3; ++i)
      std::get<std::vector<double>>(background.info.value)[i] *= flame.tone.output_gain;
    background.set = [&tone = flame.tone, put = background.set](std::string_view text) {
      put(text);
      for (double* channel : {&tone.background.r, &tone.background.g, &tone.background.b}) *channel /= tone.output_gain;
    };
  }

  void add_curve(std::size_t channel, Curve& curve) {
    constexpr auto names = std::to_array<const char*>({"curve", "curve_red", "curve_green", "curve_blue"});
    for (const Curve::Kind kind : {Curve::Kind::spline, Curve::Kind::bezier}) {
      const bool is_bezier = kind == Curve::Kind::bezier,
                 is_own = is_bezier == (curve.kind == Curve::Kind::bezier && !curve.points.empty());
      const std::string path = names[channel] + std::string(is_bezier ? ".bezier" : "");
      std::vector<double> numbers;
      for (const Curve::Point& point : is_own ? curve.points : std::vector<Curve::Point>()) {
        numbers.insert(numbers.end(), {point.x, point.y});
        if (is_bezier) numbers.push_back(point.weight);
      }
      const char* const description =
          is_bezier ? "A tone curve's four Bézier points: x, y and weight for each."
                    : "A tone curve's points, x y x y ..., from 0 to 1 with x rising; empty for none.";
      values_.push_back(
          {{path, "numbers", description, std::vector<double>(), numbers, {}, {.affects = field::Affects::developing}},
           [=, &curve](std::string_view text) { curve = typed_curve(path, text, kind); },
           {std::string(is_bezier ? "" : words::curves[channel])},
           is_own});
    }
  }

  void add_layer(std::size_t index, Layer& layer) {
    const std::string own = fmt::format("layers.{}.", index), prefix = index == 0 ? "" : own;
    if (leads_into(own)) {
      add_settings(own, layer);
      add_settings(own, layer.palette);
    }
    for (const auto& [name, list] : {std::pair("xforms", &layer.xforms), std::pair("finals", &layer.finals)}) {
      for (std::size_t i = 0; i < list->size(); ++i)
        add_xform(fmt::format("{}{}.{}.", prefix, name, i), (*list)[i], layer.xforms.size());
    }
    Color black;
    for (std::size_t i = 0; i < layer.palette.colors.size() && leads_into(prefix + "palette."); ++i) {
      const Description entry{.about = {.description = "An entry of the palette.", .limits = field::from(0, 1)}};
      const std::string path = fmt::format("{}palette.{}", prefix, i);
      add(path, entry, &layer.palette.colors[i], &black);
      add_parts(path, entry, &layer.palette.colors[i]);
    }
  }

  void add_xform(const std::string& prefix, Xform& xform, std::size_t xforms) {
    if (!leads_into(prefix)) return;
    add_settings(prefix, xform);
    for (std::size_t i = 0; i < xforms && !within_.empty(); ++i) {
      const std::string path = fmt::format("{}xaos.{}", prefix, i);
      values_.push_back(
          {{path, "number", "", 1.0, i < xform.xaos.size() ? xform.xaos[i] : 1.0}, [=, &xform](std::string_view text) {
             double factor = 1;
             put_typed(path, text, *schema::setting_named<Xform>("xaos"), &factor);
             xform.xaos.resize(std::max(xform.xaos.size(), i + 1), 1);
             xform.xaos[i] = factor;
           }});
    }
    add_variations(prefix, xform.variations, false);
    for (std::size_t i = 0; i < xform.motions.size(); ++i) {
      const std::string own = fmt::format("{}motions.{}.", prefix, i);
      add_settings(own, xform.motions[i]);
      add_variations(own, xform.motions[i].variations, true);
    }
  }

  void add_variations(const std::string& prefix, std::vector<Variation>& list, bool are_amounts) {
    std::map<std::string, int> uses;
    for (Variation& variation : list) {
      const auto definition = formula::definition_of(variation);
      std::string path = prefix + staged_name(variation);
      if (const int earlier = uses[path]++; earlier > 0) path += fmt::format("#{}", earlier);
      const std::size_t weight = values_.size();
      add_number(path, "The variation's weight.", variation.weight, 0);
      for (const variations::Parameter& parameter : definition->parameters) {
        const std::string own = path + "." + parameter.name;
        const double usual = are_amounts ? 0 : parameter.default_value;
        const auto given = variation.parameters.find(parameter.name);
        values_.push_back({{own, "number", fmt::format("A parameter of {}.", variation.name), usual,
                            given == variation.parameters.end() ? usual : given->second},
                           [own, name = parameter.name, &variation](std::string_view text) {
                             double number = 0;
                             put_typed(own, text, {}, &number);
                             variation.parameters[name] = number;
                           }});
      }
      // A parameter may have that name too, and is then found first.
      values_[weight].aliases = {path + ".weight"};
    }
  }

  std::string_view within_;
  std::vector<PathValue> values_;
};

}  // namespace

std::vector<PathValue> values_of(Flame& flame, std::string_view within) { return Lister(within).run(flame); }

}  // namespace flambeau::format
