#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/xml.hpp"

namespace flambeau::format {

/// The place of the value among `words`, in any letter case.
std::size_t choice_of(const Attribute& attribute, std::span<const std::string_view> words);

/// Typed access to an element's attributes, which remembers those that were taken. Names are asked for in lower case
/// and found in any. A value of the wrong form is a Fault at its line. An empty value counts as absent.
class Attributes {
 public:
  /// Alternative names of one setting. The last in the file wins.
  using Names = std::initializer_list<std::string_view>;

  explicit Attributes(const Element& element);

  /// Null if there is none.
  const Attribute* peek(std::string_view name) const;
  const Attribute* take(Names names);

  // Each leaves `target` alone if the attribute is absent.
  void read(Names names, std::string& target);
  void read(Names names, double& target);
  void read(Names names, int& target);
  void read(Names names, bool& target);
  void read(Names names, std::initializer_list<double*> targets);
  /// One of `words`, which are in the order of the enumeration.
  template <class Enum>
  void read(Names names, Enum& target, std::span<const std::string_view> words) {
    if (const Attribute* attribute = take(names)) target = static_cast<Enum>(choice_of(*attribute, words));
  }
  double number(Names names, double fallback);
  int whole(Names names, int fallback);

  /// Marks all that are taken by now as having found their one meaning.
  void reserve_taken();
  bool is_taken(std::string_view name) const;
  bool is_reserved(std::string_view name) const;

  /// Those not taken, in the file's order, each name once.
  std::vector<const Attribute*> rest() const;
  /// Whether some name begins with `start`.
  bool has_prefix(std::string_view start) const;

 private:
  struct Slot {
    const Attribute* attribute = nullptr;
    bool taken = false, reserved = false;
  };
  std::map<std::string, Slot, std::less<>> slots_;
};

std::vector<double> numbers_of(const Attribute& attribute, std::size_t fewest, std::size_t most);
double number_of(const Attribute& attribute);
/// `value`, which came from `attribute`, without its fraction.
int whole_number(const Attribute& attribute, double value);

}  // namespace flambeau::format
