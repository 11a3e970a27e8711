#include "flame/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <type_traits>

#include "flambeau/error.hpp"
#include "flambeau/fields.hpp"
#include "flame/address.hpp"
#include "flame/images.hpp"
#include "flame/track.hpp"
#include "flame/visit.hpp"

namespace flambeau::schema {
namespace {

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (const auto word : std::views::split(text, ' ')) words.emplace_back(word.begin(), word.end());
  return words;
}

Description described(About about, const About& group) {
  constexpr std::string_view own = "flambeau_";
  if (about.affects == field::Affects::samples) about.affects = group.affects;
  Description result{about, std::string(about.path), {}, words_in(about.words), {about.member}};
  if (group.is_group) result.members.insert(result.members.begin(), group.member);
  if (about.attribute.empty())
    result.attributes = {fmt::format("{}{}{}{}", own, group.path, group.path.empty() ? "" : "_", about.member)};
  for (const std::string_view name : words_in(about.attribute)) {
    if (name != field::no_attribute) result.attributes.emplace_back(name);
  }
  if (!result.path.empty()) return result;
  result.path =
      result.attributes.empty() ? about.member : result.attributes[0].substr(result.is_ours() ? own.size() : 0);
  return result;
}

template <class Value>
Place place_of(Value& value, bool is_choice) {
  if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
    static_assert(sizeof value == 1);
    if (is_choice) return Choice{reinterpret_cast<unsigned char*>(&value)};
  }
  if constexpr (std::is_constructible_v<Place, Value*>) return &value;
  throw Error("a setting has a type that the schema lacks, or a choice has no words");
}

/// Those of the `Part` that `part_in` finds in a record.
template <class Part, class Record>
void collect(std::vector<Setting<Record>>& settings, const std::function<Part&(Record&)>& part_in, const About& group) {
  field::for_each<Part>([&](const About& about, auto member) {
    using Value = std::remove_reference_t<decltype(member(std::declval<Part&>()))>;
    const auto value_in = [part_in, member](Record& record) -> Value& { return member(part_in(record)); };
    if constexpr (field::Record<Value> && std::is_same_v<Part, Record>) {
      if (about.is_group) collect<Value, Record>(settings, value_in, about);
    }
    if (about.description.empty()) return;
    const bool is_choice = !about.words.empty();
    settings.push_back(
        {described(about, group), [=](Record& record) { return place_of(value_in(record), is_choice); }});
  });
}

/// Calls `visit` with each number there, or a choice's index.
void for_each_number(Place place, const auto& visit) {
  std::visit(
      [&]<class Pointer>(Pointer value) {
        if constexpr (std::is_same_v<Pointer, Choice>) {
          visit("", *value.index);
        } else if constexpr (std::is_same_v<Pointer, Color*> || std::is_same_v<Pointer, Affine*>) {
          field::for_each<std::remove_pointer_t<Pointer>>(
              [&](const About& part, auto member) { visit(part.member, member(*value)); });
        } else if constexpr (std::is_same_v<Pointer, std::vector<double>*>) {
          for (double& number : *value) visit("", number);
        } else if constexpr (!std::is_same_v<Pointer, std::string*>) {
          visit("", *value);
        }
      },
      place);
}

/// Empty if the value is within them.
std::string demand_of(const field::Limits& limits, double value) {
  if (limits.allows_none && value == field::endless) return "";
  if (!std::isfinite(value)) return "be a finite number";
  if (limits.excludes_least && value <= limits.least) return fmt::format("be above {}", limits.least);
  if (value >= limits.least && value <= limits.most) return "";
  if (limits.least == 0 && value < 0) return "not be negative";
  return fmt::format("be from {} to {}", limits.least, limits.most);
}

template <class Record>
void keep_sampled(Record& record) {
  const Record usual;
  for (const Setting<Record>& setting : settings_of<Record>()) {
    if (setting.about.affects != field::Affects::samples) copy(setting.in(usual), setting.in(record));
  }
  record.extras = {};
}

}  // namespace

template <class Record>
std::span<const Setting<Record>> settings_of() {
  static const auto all = [] {
    std::vector<Setting<Record>> settings;
    collect<Record, Record>(settings, std::identity(), {});
    return settings;
  }();
  return all;
}

template <class Record>
const Setting<Record>* setting_named(std::string_view name) {
  for (const Setting<Record>& setting : settings_of<Record>()) {
    if (setting.path == name || std::ranges::count(setting.attributes, name) > 0) return &setting;
  }
  return nullptr;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it takes a type.
#define FLAMBEAU_SCHEMA_OF(Record)                         \
  template std::span<const Setting<Record>> settings_of(); \
  template const Setting<Record>* setting_named(std::string_view)
// NOLINTEND(bugprone-macro-parentheses)
FLAMBEAU_SCHEMA_OF(Flame);
FLAMBEAU_SCHEMA_OF(Layer);
FLAMBEAU_SCHEMA_OF(Palette);
FLAMBEAU_SCHEMA_OF(Xform);
FLAMBEAU_SCHEMA_OF(Lamp);
FLAMBEAU_SCHEMA_OF(Material);
FLAMBEAU_SCHEMA_OF(Envelope);
FLAMBEAU_SCHEMA_OF(Track);

std::vector<double> numbers_at(Place place) {
  std::vector<double> numbers;
  for_each_number(place, [&](std::string_view, auto number) { numbers.push_back(static_cast<double>(number)); });
  return numbers;
}

void put_numbers(Place place, std::span<const double> numbers) {
  if (auto* const* list = std::get_if<std::vector<double>*>(&place)) (*list)->resize(numbers.size());
  auto next = numbers.begin();
  for_each_number(place, [&]<class Number>(std::string_view, Number& number) {
    if (next != numbers.end())
      number = static_cast<Number>(std::is_integral_v<Number> ? std::nearbyint(*next++) : *next++);
  });
}

bool are_equal(Place a, Place b) {
  auto* const* text = std::get_if<std::string*>(&a);
  return text != nullptr ? **text == *std::get<std::string*>(b) : numbers_at(a) == numbers_at(b);
}

void copy(Place from, Place to) {
  if (auto* const* text = std::get_if<std::string*>(&to)) **text = *std::get<std::string*>(from);
  put_numbers(to, numbers_at(from));
}

double* part_of(Place place, std::string_view letter) {
  double* found = nullptr;
  for_each_number(place, [&]<class Number>(std::string_view name, Number& number) {
    if constexpr (std::is_same_v<Number, double>) found = name == letter ? &number : found;
  });
  return found;
}

void check(const Description& setting, Place place) {
  for_each_number(place, [&](std::string_view, auto number) {
    const std::string demand = demand_of(setting.about.limits, static_cast<double>(number));
    if (!demand.empty()) throw Error(fmt::format("{} is {}; it must {}", setting.name(), number, demand));
  });
}

Flame sampled_part(Flame flame) {
  const Filter filter = flame.filter;
  keep_sampled(flame);
  if (filter.style == Filter::Style::jwildfire) {
    flame.filter.style = filter.style;
    if (flame.supersample > 1) flame.filter = {filter.shape, filter.radius, filter.style};
  }
  flame.mixer.curves = {};
  flame.lamps = {};
  flame.materials = {};
  flame.tone.curves = {};
  flame.original = {};
  for (Layer& layer : flame.layers) {
    keep_sampled(layer);
    layer.backdrops = {};
  }
  for_each_xform(flame, keep_sampled<Xform>);
  std::erase_if(flame.tracks, follows_turns);
  drop_untracked_dormant(flame);
  strip_images(flame);
  return flame;
}

}  // namespace flambeau::schema
