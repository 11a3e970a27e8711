#pragma once

// Copies values between the languages. Python never refers to C++ memory, so nothing can dangle.

#include <nanobind/nanobind.h>

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "gil.hpp"
#include "records.hpp"

namespace flambeau::python {

namespace nb = nanobind;

/// Bytes that are not UTF-8 pass both ways as surrogates, as in Python's file names.
nb::object text_to_python(std::string_view text);

/// The names in "a, b, c". Like the twins, they are kept until the process ends.
std::vector<nb::handle> intern_names(std::string_view fields);
nb::handle find_twin(const char* name, bool is_choice);

/// A record's class, or the tuple of a choice's strings. It is guarded by the GIL, and not by a static's own
/// lock, which could deadlock with it.
template <class Type>
nb::handle twin_of() {
  static constinit PyObject* twin = nullptr;
  if (!twin) twin = find_twin(Twin<Type>::type_name, std::is_enum_v<Type>).ptr();
  return twin;
}

template <class Type>
const std::vector<nb::handle>& fields_of() {
  static const std::vector<nb::handle> names = intern_names(Twin<Type>::fields);
  return names;
}

template <class Type>
nb::object to_python(const Type& value) {
  if constexpr (std::is_arithmetic_v<Type>) {
    return nb::cast(value);
  } else if constexpr (std::is_enum_v<Type>) {
    return twin_of<Type>()[static_cast<std::size_t>(value)];
  } else if constexpr (std::is_same_v<Type, std::string>) {
    return text_to_python(value);
  } else if constexpr (std::is_same_v<Type, Bytes>) {
    return nb::bytes(value.data(), value.size());
  } else if constexpr (std::is_same_v<Type, Color>) {
    return call_python(twin_of<Color>(), nb::make_tuple(value.r, value.g, value.b, value.a));
  } else if constexpr (requires { value.first; }) {
    return nb::make_tuple(to_python(value.first), to_python(value.second));
  } else if constexpr (requires { typename Type::mapped_type; }) {
    nb::dict items;
    for (const auto& [key, item] : value) items[to_python(key)] = to_python(item);
    return items;
  } else if constexpr (requires { value.begin(); }) {
    nb::list items;
    for (const auto& item : value) items.append(to_python(item));
    return items;
  } else {
    nb::dict keywords;
    auto name = fields_of<Type>().begin();
    Twin<Type>::visit(value, [&](const auto&... field) { ((keywords[*name++] = to_python(field)), ...); });
    return call_python(twin_of<Type>(), nb::tuple(), keywords);
  }
}

/// Where a value is in an argument: a chain of field names and indices, for messages.
struct Place {
  const Place* parent = nullptr;
  const char* argument = nullptr;
  nb::handle field{}, key{};
  std::size_t index = 0;

  std::string text() const;
  /// Raises "flame.layers[0].weight must be a number, not 'heavy'".
  [[noreturn]] void reject(nb::handle found, const std::string& expected, PyObject* kind = PyExc_TypeError) const;
};

void read(nb::handle from, const Place& place, double& to);
void read(nb::handle from, const Place& place, std::int64_t& to);
void read(nb::handle from, const Place& place, int& to);
void read(nb::handle from, const Place& place, bool& to);
void read(nb::handle from, const Place& place, std::string& to);
void read(nb::handle from, const Place& place, std::filesystem::path& to);
void read(nb::handle from, const Place& place, Color& to);
void read(nb::handle from, const Place& place, std::pair<std::string, std::string>& to);
void read(nb::handle from, const Place& place, NamedNumbers& to);
void read(nb::handle from, const Place& place, NamedBytes& to);
/// A string is taken as UTF-8.
void read(nb::handle from, const Place& place, Bytes& to);
/// With the images that it uses, from its `assets`.
void read(nb::handle from, const Place& place, Flame& to);
/// For what draws nothing, and so needs only the names of images.
Flame as_it_is(nb::handle from, const Place& place = {.argument = "flame"});
std::size_t read_choice(nb::handle from, const Place& place, nb::handle choices);
/// A copy of any sequence but a string. Unless `size` is 0, it must have so many items.
nb::tuple read_items(nb::handle from, const Place& place, std::size_t size = 0);

template <class Type>
void read(nb::handle from, const Place& place, Type& to) {
  if constexpr (std::is_enum_v<Type>) {
    to = static_cast<Type>(read_choice(from, place, twin_of<Type>()));
  } else if constexpr (requires { to.begin(); }) {
    constexpr bool grows = requires { to.resize(0); };
    const nb::tuple items = read_items(from, place, grows ? 0 : to.size());
    if constexpr (grows) to.resize(items.size());
    for (std::size_t i = 0; i < to.size(); ++i) read(items[i], {.parent = &place, .index = i}, to[i]);
  } else {
    if (!nb::isinstance(from, twin_of<Type>())) place.reject(from, std::string("a flambeau.") + Twin<Type>::type_name);
    auto name = fields_of<Type>().begin();
    Twin<Type>::visit(to, [&](auto&... field) {
      ((read(nb::getattr(from, *name), {.parent = &place, .field = *name}, field), ++name), ...);
    });
  }
}

/// Every argument that a user gives comes through here, so that a wrong one is named.
template <class Type>
Type from_python(nb::handle from, const char* argument) {
  Type value{};
  read(from, {.argument = argument}, value);
  return value;
}

using Size = std::array<int, 2>;

inline Flame resized(Flame flame, nb::handle size) {
  const auto [width, height] = from_python<Size>(size, "size");
  flame.resize(width, height);
  return flame;
}

inline std::filesystem::path path_from(nb::handle path) { return from_python<std::filesystem::path>(path, "path"); }

template <class Result, class... Arguments>
std::integral_constant<std::size_t, sizeof...(Arguments)> arity_of(const std::function<Result(Arguments...)>&);

/// As `def` of a module or a class, but that even None reaches the function, for `from_python` to refuse by name.
template <class Scope>
void define(Scope& scope, const char* name, auto function) {
  constexpr std::size_t selves = std::is_same_v<Scope, nb::module_> ? 0 : 1;
  const auto with_arguments = [&]<std::size_t... I>(std::index_sequence<I...>) {
    scope.def(name, function, (void(I), nb::arg().none())...);
  };
  with_arguments(std::make_index_sequence<decltype(arity_of(std::function(function)))::value - selves>());
}

void bind_flames(nb::module_& module);
void bind_structure(nb::module_& module);
void bind_palettes(nb::module_& module);
void bind_animation(nb::module_& module);
void bind_settings(nb::module_& module);
void bind_rendering(nb::module_& module);
void bind_formulas(nb::module_& module);
void bind_sound(nb::module_& module);

}  // namespace flambeau::python
