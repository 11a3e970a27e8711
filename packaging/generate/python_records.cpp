#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <type_traits>
#include <vector>

#include "../../python/native/records.hpp"
#include "format/text.hpp"
#include "generate.hpp"

namespace flambeau::generate {
namespace {

using python::Twin;

template <class Type>
std::string annotation() {
  if constexpr (std::is_arithmetic_v<Type>) {
    return std::is_same_v<Type, bool> ? "bool" : std::is_integral_v<Type> ? "int" : "float";
  } else if constexpr (std::is_same_v<Type, std::string> || std::is_same_v<Type, Bytes>) {
    return std::is_same_v<Type, Bytes> ? "bytes | str" : "str";
  } else if constexpr (requires { typename Type::first_type; }) {
    return "tuple[str, str]";
  } else if constexpr (requires { typename Type::mapped_type; }) {
    return fmt::format("dict[str, {}]", annotation<typename Type::mapped_type>());
  } else if constexpr (requires { typename Type::value_type; }) {
    return fmt::format("list[{}]", annotation<typename Type::value_type>());
  } else {
    return Twin<Type>::type_name;
  }
}

template <class Choice>
std::vector<std::string_view> words_of(const field::About& about) {
  return format::split_words(Twin<Choice>::words.empty() ? about.words : Twin<Choice>::words);
}

template <class Type>
std::string expression(const Type& value, const field::About& declared = {}) {
  if constexpr (std::is_same_v<Type, bool>) {
    return value ? "True" : "False";
  } else if constexpr (std::is_arithmetic_v<Type>) {
    return fmt::format("{}", value);
  } else if constexpr (std::is_enum_v<Type>) {
    return fmt::format("\"{}\"", words_of<Type>(declared).at(static_cast<std::size_t>(value)));
  } else if constexpr (std::is_same_v<Type, std::string>) {
    return fmt::format("\"{}\"", value);
  } else if constexpr (field::Record<Type>) {
    std::vector<std::string> arguments;
    const Type usual;
    field::for_each<Type>([&](const field::About& about, auto member) {
      if (member(value) != member(usual))
        arguments.push_back(fmt::format("{}={}", about.member, expression(member(value), about)));
    });
    return fmt::format("{}({})", Twin<Type>::type_name, fmt::join(arguments, ", "));
  } else if constexpr (field::Record<typename Type::value_type>) {
    std::vector<std::string> items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(expression(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
  } else {
    return requires { typename Type::mapped_type; }
    ? "{}" : "[]";
  }
}

/// `field` is also the name of a member, so that function goes by its full name.
template <class Type>
std::string initial(const Type& value, const field::About& about) {
  std::string made = expression(value, about);
  if (std::is_scalar_v<Type> || std::is_same_v<Type, std::string> || std::is_same_v<Type, Color>) return made;
  const std::string factory = made == "[]"           ? "list"
                              : made == "{}"         ? "dict"
                              : made.ends_with("()") ? made.substr(0, made.size() - 2)
                                                     : "lambda: " + made;
  return fmt::format("dataclasses.field(default_factory={}{})", factory,
                     std::is_same_v<Type, Original> ? ", compare=False" : "");
}

/// A class comes after those that it uses.
class Module {
 public:
  /// So many of its first fields may be given by position.
  template <class Type>
  void add(std::string_view summary, int positional = 0, std::string_view name = Twin<Type>::type_name) {
    std::string described, lines;
    const Type usual;
    field::for_each<Type>([&](const field::About& about, auto member) {
      using Member = std::remove_cvref_t<decltype(member(usual))>;
      if constexpr (std::is_enum_v<Member>) literals_[Twin<Member>::type_name] = words_of<Member>(about);
      if (positional-- == 0) lines += "    _: KW_ONLY\n";
      lines += fmt::format("    {}: {} = {}\n", about.member, annotation<Member>(), initial(member(usual), about));
      if (!about.description.empty()) described += fmt::format("    {}: {}\n", about.member, about.description);
    });
    classes_ += fmt::format("\n\n@dataclass(slots=True)\nclass {}(Record):\n    \"\"\"{}{}\"\"\"\n\n{}", name, summary,
                            described.empty() ? "" : "\n\n" + described + "    ", lines);
  }

  std::string text() const {
    std::string all = R"("""The parts of a flame as plain values. Generated from flambeau/flame.hpp; do not edit."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ._base import Color, Record

)";
    for (const auto& [name, words] : literals_)
      all += fmt::format("{} = Literal[\"{}\"]\n", name, fmt::join(words, "\", \""));
    return all + classes_;
  }

 private:
  std::map<std::string_view, std::vector<std::string_view>> literals_;
  std::string classes_;
};

}  // namespace

std::string python_records() {
  Module all;
  all.add<Affine>("x' = a x + c y + e, y' = b x + d y + f, in the order that files list them.", 6);
  all.add<Envelope>("A function of one number, given by keys.");
  all.add<Variation>("The name has no `pre_` or `post_`, and parameters have their short names, such as `power`.", 3);
  all.add<Extras>("What a file said that does not affect the picture. It is written out again with the flame.");
  all.add<Tint>("Changes to the colours of an xform's points, which travel with them.");
  all.add<Field>("A weighting field: noise or an image that varies an xform from place to place.");
  all.add<Xform>("An affine, a blend of variations and a post affine.");
  all.add<Palette>("The colours that coordinates from 0 to 1 pick.", 1);
  all.add<GradientMap>("An image in place of the palette.");
  all.add<Layer>("One function system. Most flames have one; several add up in the same picture.");
  all.add<Camera>("What part of the flame the picture shows.");
  all.add<Fog>("Far points fade into a colour.");
  all.add<Focus>("What depth blur leaves sharp, if that is not a plane.");
  all.add<Bokeh>("The figure that depth blur makes of a point.");
  all.add<Mirror>("Copies of the flame, made after the final xforms.");
  all.add<Stereo>("A view for each eye.");
  all.add<Filter>("Averages histogram cells into a pixel.");
  all.add<Estimator>("Density estimation blurs a cell over radius / hits^curve pixels, and at least `minimum`.");
  all.add<Curve::Point>("A point of a spline, or a weighted control point of a Bézier curve.", 3);
  all.add<Curve>("Maps 0..1 to 0..1. With no points it changes nothing.");
  all.add<Tone>("From density to colour. There are four `curves`: all channels, red, green and blue.");
  all.add<Mixer>("Up to nine `curves`: what red takes of red, green and blue, then what green takes, and blue.");
  all.add<Backdrop>("What is behind the flame, in place of one colour.");
  all.add<PostBlur>("Some samples are smeared over a square of cells.");
  all.add<Antialias>("Some samples land a little off their place.");
  all.add<Lamp>("A light on a solid, at an endless distance.");
  all.add<Material>("How a solid's surface answers to light.");
  all.add<Occlusion>("The hollows of a solid get less light.");
  all.add<Shadows>("The shadows that lamps cast on a solid.");
  all.add<Glints>("A solid's depth blur makes discs of a few bright pixels.");
  all.add<DepthMap>("A picture of a solid's depth in place of its colour.");
  all.add<Orbits>("The chaos game is played in orbits, each from a new random point.");
  all.add<Shutter>("Motion blur.");
  all.add<Interpolation>("How a flame changes into the next one of an animation.");
  all.add<Pace>("How long a flame's loop is, and its change into the next flame of a sequence.");
  all.add<Track>("A curve that a setting follows: keys, a wave, or the sound. `Flame.add_curve` makes one.");
  all.add<Trail>("Motion blur within a still, along its tracks.");
  all.add<Original>("The text that a flame was read from, so that writing it changes only what was edited.");
  all.add<Flame>("The fields of a flame.", 0, "FlameFields");
  return all.text();
}

}  // namespace flambeau::generate
