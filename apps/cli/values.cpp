#include "values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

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

double read_from_zero(std::string_view text) {
  const double value = number<double>(text).value_or(-1);
  if (!std::isfinite(value) || value < 0) reject(text, "a number from 0 up");
  return value;
}

double read_within(std::string_view text, int low, int high) {
  const std::optional<double> value = number<double>(text.substr(text.starts_with('+') ? 1 : 0));
  if (value && *value >= low && *value <= high) return *value;
  reject(text, "a number from " + std::to_string(low) + " to " + std::to_string(high));
}

double read_share(std::string_view text) { return read_within(text, 0, 1); }

Size read_size(std::string_view text) {
  if (const std::size_t cross = text.find_first_of("xX"); cross != std::string_view::npos) {
    const Size size{number<int>(text.substr(0, cross)).value_or(0), number<int>(text.substr(cross + 1)).value_or(0)};
    if (size.width > 0 && size.height > 0) return size;
  }
  reject(text, "a width and a height in pixels, such as 1920x1080");
}

std::uint64_t read_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit(text.substr(std::min(text.find_first_not_of(' ', digits), text.size())));
  std::transform(unit.begin(), unit.end(), unit.begin(), [](unsigned char c) { return std::toupper(c); });
  if (unit.ends_with('B')) unit.pop_back();
  const bool binary = unit.size() == 2 && unit.back() == 'I';
  const std::size_t power = unit.size() == (binary ? 2 : 1) ? std::string_view("KMGT").find(unit[0]) + 1 : 0;
  const double bytes = number<double>(text.substr(0, digits)).value_or(0) * std::pow(binary ? 1024 : 1000, power);
  if (power == 0 || bytes < 1 || bytes > 0x1p62) reject(text, "a size with its unit, such as 500MB or 4GB");
  return static_cast<std::uint64_t>(bytes);
}

Region read_region(std::string_view text) {
  std::vector<int> parts;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    parts.push_back(number<int>(text.substr(start, end - start)).value_or(-1));
  }
  if (parts.size() != 4 || parts[0] < 0 || parts[1] < 0 || parts[2] < 1 || parts[3] < 1) {
    reject(text, "left, top, width and height in pixels, such as 4000,2000,800,600");
  }
  return {parts[0], parts[1], parts[2], parts[3]};
}

std::string read_name(std::string_view text) {
  if (text.empty()) reject(text, "a name");
  return std::string(text);
}

}  // namespace flambeau::cli
