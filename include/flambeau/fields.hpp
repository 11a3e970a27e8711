#pragma once

// Goes through the members that field.hpp's macros declare.

#include <utility>

#include "flambeau/field.hpp"

namespace flambeau::field {

inline constexpr auto ignore = [](const About&, const auto&) {};

template <class Type, int line>
concept DeclaresAt = requires {
  Type::declare(Line<line>(), ignore);
};

template <class Type>
concept Record = Type::first_line < Type::last_line;

/// Calls `visit(about, member)` for each in order, where `member(record)` refers to it in any record of this type.
template <Record Type>
void for_each(const auto& visit) {
  const auto at = [&]<int line>(Line<line> place) {
    if constexpr (DeclaresAt<Type, line>) Type::declare(place, visit);
  };
  [&]<int... lines>(std::integer_sequence<int, lines...>) { (at(Line<Type::first_line + lines>()), ...); }
  (std::make_integer_sequence<int, Type::last_line - Type::first_line>());
}

}  // namespace flambeau::field
