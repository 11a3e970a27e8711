#include "values.hpp"

#include <charconv>
#include <cmath>
#include <optional>

#include "flambeau/error.hpp"

namespace flambeau::cli {
namespace {

template <class T>
std::optional<T> number(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

void reject(std::string_view text, std::string_view expected) {
  throw Error("expected " + std::string(expected) + ", not \"" + std::string(text) + "\"");
}

std::uint64_t read_whole(std::string_view text, std::uint64_t low, std::uint64_t high) {
  const auto value = number<std::uint64_t>(text);
  if (value && *value >= low && *value <= high) return *value;
  const bool open_ended = high == std::numeric_limits<int>::max() && (!value || *value < low);
  reject(text, "a whole number from " + std::to_string(low) + (open_ended ? " up" : " to " + std::to_string(high)));
}

int read_int(std::string_view text, int low, int high) { return static_cast<int>(read_whole(text, low, high)); }

double read_positive(std::string_view text) {
  const double value = number<double>(text).value_or(0);
  if (!std::isfinite(value) || value <= 0) reject(text, "a number above 0");
  return value;
}

Size read_size(std::string_view text) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const Size size{number<int>(text.substr(0, cross)).value_or(0), number<int>(text.substr(cross + 1)).value_or(0)};
    if (size.width > 0 && size.height > 0) return size;
  }
  reject(text, "a width and a height in pixels, such as 1920x1080");
}

std::string read_name(std::string_view text) {
  if (text.empty()) reject(text, "a name");
  return std::string(text);
}

}  // namespace flambeau::cli
