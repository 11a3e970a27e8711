#pragma once

// The settings that flame.hpp declares, as tables.

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "flambeau/flame.hpp"

namespace flambeau::schema {

using field::About;

/// One of a setting's `words`. Enumerations and flags are all a byte.
struct Choice {
  unsigned char* index;
};

/// A setting in some record.
using Place =
    std::variant<double*, int*, std::int64_t*, bool*, Choice, std::string*, Color*, Affine*, std::vector<double>*>;

/// What is known of a setting, with the defaults of its declaration filled in.
struct Description {
  About about{};
  std::string path{};
  std::vector<std::string> attributes{};  ///< None if the readers and the writer treat it by themselves.
  std::vector<std::string_view> words{};
  std::vector<std::string_view> members{};  ///< The way to it from its record.

  /// Whether other programs lack it.
  bool is_ours() const { return !attributes.empty() && attributes.front().starts_with("flambeau_"); }
  /// What a message about a file calls it.
  const std::string& name() const { return attributes.empty() || is_ours() ? path : attributes.front(); }
};

template <class Record>
struct Setting : Description {
  std::function<Place(Record&)> find;

  /// A constant record's is only to be read.
  Place in(const Record& record) const { return find(const_cast<Record&>(record)); }
};

/// Of a Flame or of a part that it has a list of, with their groups.
template <class Record>
std::span<const Setting<Record>> settings_of();

/// By its path or any attribute. Null if there is none.
template <class Record>
const Setting<Record>* setting_named(std::string_view name);

/// A flag or a choice is its index, and a text has none.
std::vector<double> numbers_at(Place place);
/// As many as it has, or any number for a list. Whole numbers are rounded.
void put_numbers(Place place, std::span<const double> numbers);
bool are_equal(Place a, Place b);
void copy(Place from, Place to);

/// The part of a colour or an affine with this letter. Null if there is none.
double* part_of(Place place, std::string_view letter);

/// Throws an Error that names the setting unless its value is within its limits.
void check(const Description& setting, Place place);

template <class Record>
void check_settings(const Record& record) {
  for (const Setting<Record>& setting : settings_of<Record>()) check(setting, setting.in(record));
}

/// The flame without all that leaves its samples as they are.
Flame sampled_part(Flame flame);

}  // namespace flambeau::schema
