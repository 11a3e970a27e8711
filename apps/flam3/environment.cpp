#include "environment.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

#include "cli/console.hpp"
#include "flambeau/error.hpp"

namespace flambeau::cli::flam3 {
namespace {

template <class Convert>
double number(const char* name, double usual, double largest, Convert convert) {
  const char* given = std::getenv(name);
  if (given == nullptr) return usual;
  char* rest = nullptr;
  const auto value = static_cast<double>(convert(given, &rest));
  if (!(std::abs(value) <= largest)) throw Error(fmt::format("{} is out of range: \"{}\"", name, given));
  if (std::string_view(rest).find_first_not_of(" \t\r\n") != std::string_view::npos) {
    warn(fmt::format("{}=\"{}\" is read as {}", name, given, value));
  }
  return value;
}

template <class Number>
Number positive(const char* name, Number value) {
  if (value <= 0) throw Error(fmt::format("{} is {}; it must be above 0", name, value));
  return value;
}

}  // namespace

std::optional<std::string> text(const char* name) {
  const char* given = std::getenv(name);
  return given != nullptr ? std::optional<std::string>(given) : std::nullopt;
}

bool is_set(const char* name) { return text(name).has_value(); }

int whole(const char* name, int usual) {
  return static_cast<int>(
      number(name, usual, largest_whole, [](const char* given, char** rest) { return std::strtoll(given, rest, 10); }));
}

double real(const char* name, double usual) {
  return number(name, usual, std::numeric_limits<double>::max(), std::strtod);
}

int positive_whole(const char* name, int usual) { return positive(name, whole(name, usual)); }

double positive_real(const char* name, double usual) { return positive(name, real(name, usual)); }

std::uint64_t seed() {
  std::array<std::uint32_t, 2> halves{};
  if (is_set("seed") || is_set("isaac_seed")) {
    const std::string both = text("seed").value_or("") + ' ' + text("isaac_seed").value_or("");
    std::seed_seq(both.begin(), both.end()).generate(halves.begin(), halves.end());
  } else {
    std::random_device source;
    halves = {source(), source()};
  }
  return std::uint64_t{halves[0]} << 32U | halves[1];
}

void warn(std::string_view message) { report(fmt::format("warning: {}", message)); }

}  // namespace flambeau::cli::flam3
