#pragma once

// Option values. Each reader takes the whole text, in any locale, or throws an Error that says what it expected.

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "flambeau/region.hpp"

namespace flambeau::cli {

struct Size {
  int width = 0, height = 0;
};

[[noreturn]] void reject(std::string_view text, std::string_view expected);

std::uint64_t read_whole(std::string_view text, std::uint64_t low = 0,
                         std::uint64_t high = std::numeric_limits<std::uint64_t>::max());
int read_int(std::string_view text, int low, int high = std::numeric_limits<int>::max());
double read_positive(std::string_view text);
double read_from_zero(std::string_view text);
double read_within(std::string_view text, int low, int high);
/// From 0 to 1.
double read_share(std::string_view text);
Size read_size(std::string_view text);
/// Bytes, from a number and a unit such as MB or GiB.
std::uint64_t read_bytes(std::string_view text);
Region read_region(std::string_view text);
std::string read_name(std::string_view text);

template <class T>
T read_choice(std::string_view text, std::initializer_list<std::pair<std::string_view, T>> choices) {
  std::string names;
  for (const auto& [name, value] : choices) {
    if (name == text) return value;
    names.append(names.empty() ? "one of " : ", ").append(name);
  }
  reject(text, names);
}

}  // namespace flambeau::cli
