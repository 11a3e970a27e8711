#include "format/attributes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "format/text.hpp"

namespace flambeau::format {

Attributes::Attributes(const Element& element) {
  for (const Attribute& attribute : element.attributes) slots_[lower_case(attribute.name)] = {&attribute};
}

const Attribute* Attributes::peek(std::string_view name) const {
  const auto slot = slots_.find(name);
  return slot == slots_.end() || trim(slot->second.attribute->value).empty() ? nullptr : slot->second.attribute;
}

const Attribute* Attributes::take(Names names) {
  const Attribute* last = nullptr;
  for (const std::string_view name : names) {
    const auto slot = slots_.find(name);
    if (slot == slots_.end()) continue;
    slot->second.taken = true;
    const Attribute* attribute = slot->second.attribute;
    if (!trim(attribute->value).empty() && (last == nullptr || attribute > last)) last = attribute;
  }
  return last;
}

void Attributes::read(Names names, std::string& target) {
  take(names);
  // Even white space is a value here.
  for (const std::string_view name : names) {
    if (const auto slot = slots_.find(name); slot != slots_.end()) target = slot->second.attribute->value;
  }
}

void Attributes::read(Names names, double& target) { read(names, {&target}); }

void Attributes::read(Names names, int& target) {
  if (const Attribute* attribute = take(names)) target = whole_number(*attribute, number_of(*attribute));
}

void Attributes::read(Names names, bool& target) {
  const Attribute* attribute = take(names);
  if (attribute == nullptr) return;
  const std::string word = lower_case(trim(attribute->value));
  target = word == "true" || (word != "false" && number_of(*attribute) != 0);
}

void Attributes::read(Names names, std::initializer_list<double*> targets) {
  const Attribute* attribute = take(names);
  if (attribute == nullptr) return;
  const std::vector<double> numbers = numbers_of(*attribute, targets.size(), targets.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) *targets.begin()[i] = numbers[i];
}

double Attributes::number(Names names, double fallback) {
  read(names, fallback);
  return fallback;
}

int Attributes::whole(Names names, int fallback) {
  read(names, fallback);
  return fallback;
}

void Attributes::reserve_taken() {
  for (auto& [name, slot] : slots_) slot.reserved = slot.taken;
}

bool Attributes::is_taken(std::string_view name) const {
  const auto slot = slots_.find(name);
  return slot != slots_.end() && slot->second.taken;
}

bool Attributes::is_reserved(std::string_view name) const {
  const auto slot = slots_.find(name);
  return slot != slots_.end() && slot->second.reserved;
}

std::vector<const Attribute*> Attributes::rest() const {
  std::vector<const Attribute*> left;
  for (const auto& [name, slot] : slots_) {
    if (!slot.taken) left.push_back(slot.attribute);
  }
  std::sort(left.begin(), left.end());
  return left;
}

bool Attributes::has_prefix(std::string_view start) const {
  const auto next = slots_.lower_bound(start);
  return next != slots_.end() && next->first.starts_with(start);
}

std::size_t choice_of(const Attribute& attribute, std::span<const std::string_view> words) {
  const auto found = std::find(words.begin(), words.end(), lower_case(trim(attribute.value)));
  if (found != words.end()) return found - words.begin();
  throw Fault(attribute.line, fmt::format("{} is {}; it must be one of {}", attribute.name, in_quotes(attribute.value),
                                          fmt::join(words, ", ")));
}

std::vector<double> numbers_of(const Attribute& attribute, std::size_t fewest, std::size_t most) {
  return at_line(attribute.line, [&] { return to_numbers(attribute.name, attribute.value, fewest, most); });
}

double number_of(const Attribute& attribute) { return numbers_of(attribute, 1, 1).front(); }

int whole_number(const Attribute& attribute, double value) {
  if (std::abs(value) <= std::numeric_limits<int>::max()) return static_cast<int>(value);
  throw Fault(attribute.line, fmt::format("{} is {}, which is too large", attribute.name, in_quotes(attribute.value)));
}

}  // namespace flambeau::format
