#include "format/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "flambeau/error.hpp"
#include "flame/envelope.hpp"
#include "flame/schema.hpp"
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
    const std::size_t lighting = values_.size();
    add_list("lamps", flame.lamps);
    add_list("materials", flame.materials);
    for (std::size_t i = lighting; i < values_.size(); ++i) values_[i].info.about.affects = field::Affects::developing;
    add_list("tracks", flame.tracks);
    add_mixer(flame.mixer.curves);
    for (std::size_t i = 0; i < flame.layers.size(); ++i) add_layer(i, flame.layers[i]);
    return std::move(values_);
  }

 private:
  enum class Role : std::uint8_t { running, dormant };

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

  /// One that is `usual` until it is set.
  PathValue& add_entry(const std::string& path, const std::string& description, NamedNumbers& entries,
                       const std::string& name, double usual) {
    const auto given = entries.find(name);
    return values_.emplace_back(
        PathValue{{path, "number", description, usual, given == entries.end() ? usual : given->second},
                  [path, name, &entries](std::string_view text) {
                    double number = 0;
                    put_typed(path, text, {}, &number);
                    entries[name] = number;
                  }});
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
      if (!setting.about.jwildfire.empty()) value.aliases.push_back(prefix + std::string(setting.about.jwildfire));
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

    // A gradient would hide the colour.
    for (PathValue& value : values_) {
      if (!value.info.path.starts_with("background")) continue;
      value.set = [&flame, put = value.set](std::string_view text) {
        put(text);
        flame.backdrop.kind = Backdrop::Kind::single_color;
      };
    }
  }

  template <class Record>
  void add_list(std::string_view name, std::vector<Record>& list) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (const std::string prefix = fmt::format("{}.{}.", name, i); leads_into(prefix)) add_settings(prefix, list[i]);
    }
  }

  /// One that is missing is there as soon as a path leads into it.
  void add_mixer(std::vector<Envelope>& curves) {
    const auto prefix = [](std::size_t i) { return fmt::format("mixer.{}.", mixer_channels[i]); };
    for (std::size_t i = curves.size(); i < mixer_channels.size(); ++i) {
      if (within_.starts_with(prefix(i))) curves.resize(mixer_channels.size());
    }
    for (std::size_t i = 0; i < std::min(curves.size(), mixer_channels.size()); ++i) add_settings(prefix(i), curves[i]);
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
    for (const auto& [name, list] : xform_lists(layer)) {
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
    std::map<std::string, int> uses;
    add_variations(prefix, xform.variations, Role::running, uses);
    add_variations(prefix, xform.dormant, Role::dormant, uses);
  }

  /// A dormant one's weight is 0, and `set` wakes it to change that.
  void add_variations(const std::string& prefix, std::vector<Variation>& list, Role role,
                      std::map<std::string, int>& uses) {
    using Kind = variations::Parameter::Kind;
    for (Variation& variation : list) {
      const auto definition = formula::definition_of(variation);
      std::string path = prefix + staged_name(variation);
      if (const int earlier = uses[path]++; earlier > 0) path += fmt::format("#{}", earlier);
      // A parameter may be called weight too, and is then found first.
      if (role != Role::dormant)
        add_number(path, "The variation's weight.", variation.weight, 0).aliases = {path + ".weight"};
      for (const variations::Parameter& parameter : definition->parameters) {
        const double usual = parameter.default_value;
        const auto given = variation.parameters.find(parameter.name);
        const double value = given == variation.parameters.end() ? usual : given->second;
        const bool is_whole = (parameter.kind == Kind::integer || parameter.kind == Kind::nonzero_integer) &&
                              value == std::trunc(value) && std::abs(value) < 1e15;
        add_entry(path + "." + parameter.name, fmt::format("A parameter of {}.", variation.name), variation.parameters,
                  parameter.name, usual)
            .info.type = is_whole ? "integer" : "number";
      }
      for (const variations::Resource& resource : definition->resources) add_resource(path, variation, resource);
    }
  }

  /// Only one that is a short line of ASCII is listed.
  void add_resource(const std::string& prefix, Variation& variation, const variations::Resource& resource) {
    constexpr std::size_t longest_listed = 200;
    if (resource.name == "inlined_image") return;
    const Bytes& bytes = formula::resource_of(variation, resource);
    const bool is_plain = std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte >= ' ' && byte <= '~'; });
    values_.push_back({{prefix + "." + resource.name, "text", fmt::format("A text of {}.", variation.name),
                        std::string(resource.default_value.begin(), resource.default_value.end()),
                        std::string(bytes.begin(), bytes.end())},
                       [&variation, name = resource.name](std::string_view text) {
                         variation.resources.erase(name);
                         if (!text.empty()) variation.resources[name].assign(text.begin(), text.end());
                         // It would hide the file.
                         if (name == "image_filename") variation.resources.erase("inlined_image");
                       },
                       {},
                       is_plain && bytes.size() <= longest_listed});
  }

  std::string_view within_;
  std::vector<PathValue> values_;
};

}  // namespace

std::vector<PathValue> values_of(Flame& flame, std::string_view within) { return Lister(within).run(flame); }

}  // namespace flambeau::format
