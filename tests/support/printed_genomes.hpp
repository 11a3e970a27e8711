#pragma once

// Compares the flames that two programs print, number by number, without the reader that is being tested.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace flambeau::test {

using PrintedTag = std::map<std::string, std::string>;

struct PrintedFlame {
  PrintedTag settings{};
  std::vector<PrintedTag> xforms{};  ///< Each followed by its motions. `tag` holds the element's name.
  std::vector<double> palette{};     ///< Red, green and blue from 0 to 255.
};

inline std::vector<double> printed_numbers(const std::string& text) {
  std::vector<double> numbers;
  char* end = nullptr;
  for (const char* next = text.c_str();; next = end) {
    const double number = std::strtod(next, &end);
    if (end == next) return numbers;
    numbers.push_back(number);
  }
}

inline PrintedTag printed_tag(const std::string& text) {
  PrintedTag tag{{"tag", text.substr(0, text.find(' '))}};
  for (std::size_t equals = text.find("=\""); equals != std::string::npos;) {
    const std::size_t start = text.rfind(' ', equals) + 1, end = text.find('"', equals + 2);
    std::string name = text.substr(start, equals - start);
    // flam3 reads both.
    if (name.starts_with("oscope_")) name.replace(0, 6, "oscilloscope");
    tag[name] = text.substr(equals + 2, end - equals - 2);
    equals = text.find("=\"", end + 1);
  }
  return tag;
}

inline std::vector<PrintedFlame> printed_flames(const std::string& xml) {
  std::vector<PrintedFlame> flames;
  for (std::size_t open = xml.find('<'); open != std::string::npos; open = xml.find('<', open + 1)) {
    const std::size_t close = xml.find('>', open);
    if (xml.compare(open, 7, "<color ") == 0) {
      const std::size_t start = xml.find('"', xml.find(" rgb", open)) + 1;
      const std::vector<double> rgb = printed_numbers(xml.substr(start, close - start));
      flames.back().palette.insert(flames.back().palette.end(), rgb.begin(), rgb.begin() + 3);
      continue;
    }
    const PrintedTag tag = printed_tag(xml.substr(open + 1, close - open - 1));
    const std::string& name = tag.at("tag");
    if (name == "flame") flames.push_back({tag});
    if (name == "xform" || name == "finalxform" || name == "motion") flames.back().xforms.push_back(tag);
  }
  return flames;
}

inline constexpr double genome_tolerance = 1e-4;

inline bool close_enough(double expected, double actual) {
  return std::abs(expected - actual) <= genome_tolerance * std::max(1.0, std::abs(expected));
}

/// What flam3 takes an attribute to be. Any other that is absent is a variation's weight or an amount, and is 0.
inline std::string printed_value(const PrintedTag& tag, const std::string& name) {
  static const PrintedTag defaults{{"post", "1 0 0 1 0 0"},
                                   {"chaos", ""},
                                   {"passes", "1"},
                                   {"temporal_samples", "1000"},
                                   {"temporal_filter_width", "1"},
                                   {"temporal_filter_type", "box"},
                                   {"interpolation", "linear"},
                                   {"interpolation_type", "log"},
                                   {"palette_interpolation", "hsv_circular"}};
  if (tag.contains(name)) return tag.at(name);
  return defaults.contains(name) ? defaults.at(name) : "0";
}

/// Says how an attribute differs, or nothing.
inline std::string printed_difference(const PrintedTag& expected, const PrintedTag& actual, const std::string& name) {
  // The parameters of a variation that has no weight do not count.
  for (const PrintedTag* tag : {&expected, &actual}) {
    for (const auto& [owner, weight] : *tag) {
      if (tag->at("tag").ends_with("xform") && owner != "color" && name.starts_with(owner + "_") &&
          close_enough(0, std::strtod(weight.c_str(), nullptr))) {
        return "";
      }
    }
  }
  const std::string theirs = printed_value(expected, name), ours = printed_value(actual, name);
  std::vector<double> first = printed_numbers(theirs), second = printed_numbers(ours);
  if (name == "chaos") {
    first.resize(std::max(first.size(), second.size()), 1);
    second.resize(first.size(), 1);
  }
  if (name == "animate") first[0] = first[0] != 0 ? 1 : 0, second[0] = second[0] != 0 ? 1 : 0;
  const bool same = first.empty() ? theirs == ours : std::ranges::equal(first, second, close_enough);
  return same ? "" : name + " is \"" + ours + "\", not \"" + theirs + "\"; ";
}

/// Compares all that either has, but for the attributes `ignored`, a flame's version, and whether a final is animated.
inline ::testing::AssertionResult same_flame(const PrintedFlame& expected, const PrintedFlame& actual,
                                             std::set<std::string> ignored = {}) {
  ignored.insert("version");
  std::string differences;
  const auto compare = [&](const PrintedTag& theirs, const PrintedTag& ours, const std::string& place) {
    PrintedTag both = theirs;
    both.insert(ours.begin(), ours.end());
    if (both.at("tag") == "finalxform") both.erase("animate");
    for (const auto& attribute : both) {
      const std::string found =
          ignored.contains(attribute.first) ? "" : printed_difference(theirs, ours, attribute.first);
      if (!found.empty()) differences += place + found;
    }
  };
  compare(expected.settings, actual.settings, "");
  if (expected.xforms.size() != actual.xforms.size()) {
    return ::testing::AssertionFailure() << actual.xforms.size() << " xforms and motions, not "
                                         << expected.xforms.size();
  }
  for (std::size_t i = 0; i < expected.xforms.size(); ++i) {
    compare(expected.xforms[i], actual.xforms[i], "xform " + std::to_string(i) + ": ");
  }
  const auto [theirs, ours] = std::ranges::mismatch(expected.palette, actual.palette, close_enough);
  if (theirs != expected.palette.end() || ours != actual.palette.end()) {
    differences += "the palettes differ at entry " + std::to_string((theirs - expected.palette.begin()) / 3);
  }
  return differences.empty() ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << differences;
}

/// The same for each flame of two documents, which must have some.
inline ::testing::AssertionResult same_numbers(const std::string& expected, const std::string& actual,
                                               const std::set<std::string>& ignored = {}) {
  const std::vector<PrintedFlame> theirs = printed_flames(expected), ours = printed_flames(actual);
  if (theirs.empty() || theirs.size() != ours.size()) {
    return ::testing::AssertionFailure() << ours.size() << " flames, and " << theirs.size() << " expected";
  }
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    if (auto result = same_flame(theirs[i], ours[i], ignored); !result) return result << " (flame " << i << ')';
  }
  return ::testing::AssertionSuccess();
}

}  // namespace flambeau::test
