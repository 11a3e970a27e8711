#include <fmt/format.h>

#include <type_traits>

#include "../../python/native/records.hpp"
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
    return fmt::format("{}{}", std::is_enum_v<Type> ? "_base." : "", Twin<Type>::name);
  }
}

template <class Type>
std::string initial(const Type& value) {
  if constexpr (std::is_same_v<Type, bool>) {
    return value ? "True" : "False";
  } else if constexpr (std::is_arithmetic_v<Type>) {
    return fmt::format("{}", value);
  } else if constexpr (std::is_enum_v<Type>) {
    return fmt::format("get_args({})[{}]", annotation<Type>(), static_cast<int>(value));
  } else if constexpr (std::is_same_v<Type, std::string>) {
    return fmt::format("\"{}\"", value);
  } else if constexpr (field::Record<Type>) {
    std::string arguments;
    const Type usual;
    field::for_each<Type>([&](const field::About& about, auto member) {
      if (member(value) == member(usual)) return;
      arguments += fmt::format("{}{}={}", arguments.empty() ? "" : ", ", about.member, initial(member(value)));
    });
    std::string made = fmt::format("{}({})", Twin<Type>::name, arguments);
    if (std::is_same_v<Type, Color>) return made;
    return fmt::format("field(default_factory={})", arguments.empty() ? Twin<Type>::name : "lambda: " + made);
  } else if constexpr (std::is_same_v<Type, Curves>) {
    return fmt::format("field(default_factory=lambda: [Curve() for _ in range({})])", value.size());
  } else {
    return fmt::format(
        "field(default_factory={})", requires { typename Type::mapped_type; } ? "dict" : "list");
  }
}

/// So many of its first fields may be given by position.
template <class Type>
std::string dataclass(std::string_view summary, int positional = 0, std::string_view name = Twin<Type>::name) {
  std::string described, lines;
  const Type usual;
  field::for_each<Type>([&](const field::About& about, auto member) {
    using Member = std::remove_cvref_t<decltype(member(usual))>;
    if (positional-- == 0) lines += "    _: KW_ONLY\n";
    const bool is_compared = !std::is_same_v<Member, Original>;
    lines += fmt::format("    {}: {} = {}\n", about.member, annotation<Member>(),
                         is_compared ? initial(member(usual)) : "field(default_factory=Original, compare=False)");
    if (!about.description.empty()) described += fmt::format("    {}: {}\n", about.member, about.description);
  });
  return fmt::format("\n\n@dataclass(slots=True)\nclass {}(Record):\n    \"\"\"{}{}\"\"\"\n\n{}", name, summary,
                     described.empty() ? "" : "\n\n" + described + "    ", lines);
}

}  // namespace

std::string python_records() {
  return R"("""The parts of a flame as plain values. Generated from flambeau/flame.hpp; do not edit."""

from dataclasses import KW_ONLY, dataclass, field
from typing import get_args

from . import _base
from ._base import Color, Record
)" + dataclass<Affine>("x' = a x + c y + e, y' = b x + d y + f, in the order that files list them.", 6) +
         dataclass<Variation>(
             "The name has no `pre_` or `post_`, and parameters have their short names, such as `power`.", 3) +
         dataclass<Extras>(
             "What a file said that does not affect the picture. It is written out again with the flame.") +
         dataclass<Oscillation>("A <motion>: amounts that a wave adds to an xform's own values during a loop.") +
         dataclass<Xform>("An affine, a blend of variations and a post affine.") +
         dataclass<Palette>("The colours that coordinates from 0 to 1 pick.", 1) +
         dataclass<Layer>("One function system. Most flames have one; several add up in the same picture.") +
         dataclass<Camera>("What part of the flame the picture shows.") +
         dataclass<Filter>("Averages histogram cells into a pixel.") +
         dataclass<Estimator>(
             "Density estimation blurs a cell over radius / hits^curve pixels, and at least `minimum`.") +
         dataclass<Curve::Point>("A point of a spline, or a weighted control point of a Bézier curve.", 3) +
         dataclass<Curve>("Maps 0..1 to 0..1. With no points it changes nothing.") +
         dataclass<Tone>("From density to colour. There are four `curves`: all channels, red, green and blue.") +
         dataclass<Orbits>("The chaos game is played in orbits, each from a new random point.") +
         dataclass<Shutter>("Motion blur.") +
         dataclass<Interpolation>("How a flame changes into the next one of an animation.") +
         dataclass<Pace>("How long a flame's loop is, and its change into the next flame of a sequence.") +
         dataclass<Sway>("A <flame_motion>: amounts that a wave adds to settings such as `rotate` during a loop.") +
         dataclass<Original>("The text that a flame was read from, so that writing it changes only what was edited.") +
         dataclass<Flame>("The fields of a flame.", 0, "FlameFields");
}

}  // namespace flambeau::generate
