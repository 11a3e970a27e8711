// Each edit gives the changed flame, and then what the library's function gives, if anything.

#include "convert.hpp"
#include "flambeau/edit.hpp"

namespace flambeau::python {
namespace {

nb::tuple edited(nb::handle given, const auto& edit) {
  Flame flame = as_it_is(given);
  if constexpr (std::is_void_v<decltype(edit(flame))>) {
    edit(flame);
    return nb::make_tuple(to_python(flame), nb::none());
  } else {
    const nb::object result = to_python(edit(flame));
    return nb::make_tuple(to_python(flame), result);
  }
}

Indices indices_of(nb::handle given) {
  const auto numbers = from_python<std::vector<int>>(given, "indices");
  if (std::ranges::any_of(numbers, [](int number) { return number < 0; })) throw Error("an index cannot be negative");
  return {numbers.begin(), numbers.end()};
}

void bind_xforms(nb::module_& module) {
  define(module, "chains", [](nb::handle layer) { return to_python(chains_of(from_python<Layer>(layer, "layer"))); });
  define(module, "add_xform", [](nb::handle given, std::size_t layer, nb::handle xform) {
    return edited(given, [&](Flame& flame) { return add_xform(flame, layer, from_python<Xform>(xform, "xform")); });
  });
  define(module, "link_xform", [](nb::handle given, std::size_t layer, std::size_t index, bool before) {
    return edited(given,
                  [&](Flame& flame) { return link_xform(flame, layer, index, before ? Side::before : Side::after); });
  });
  define(module, "duplicate_xforms", [](nb::handle given, std::size_t layer, nb::handle indices) {
    return edited(given, [&](Flame& flame) { return duplicate_xforms(flame, layer, indices_of(indices)); });
  });
  define(module, "move_xforms", [](nb::handle given, std::size_t layer, nb::handle indices, std::size_t before) {
    return edited(given, [&](Flame& flame) { return move_xforms(flame, layer, indices_of(indices), before); });
  });
  define(module, "delete_xforms", [](nb::handle given, std::size_t layer, nb::handle indices) {
    return edited(given, [&](Flame& flame) { delete_xforms(flame, layer, indices_of(indices)); });
  });
  define(module, "remove_xform", [](nb::handle given, std::size_t layer, std::size_t index) {
    return edited(given, [&](Flame& flame) { remove_xform(flame, layer, index); });
  });
  define(module, "copy_xforms", [](nb::handle given, std::size_t layer, nb::handle indices) {
    return to_python(copy_xforms(as_it_is(given), layer, indices_of(indices)));
  });
  define(module, "paste_xforms", [](nb::handle given, std::size_t layer, nb::handle copied) {
    return edited(given,
                  [&](Flame& flame) { return paste_xforms(flame, layer, as_it_is(copied, {.argument = "copied"})); });
  });
}

}  // namespace

void bind_structure(nb::module_& module) {
  bind_xforms(module);
  define(module, "duplicate_layer", [](nb::handle given, std::size_t layer) {
    return edited(given, [&](Flame& flame) { return duplicate_layer(flame, layer); });
  });
  define(module, "remove_layer", [](nb::handle given, std::size_t layer) {
    return edited(given, [&](Flame& flame) { remove_layer(flame, layer); });
  });
  define(module, "show_layer", [](nb::handle given, std::size_t layer, bool is_shown) {
    return edited(given, [&](Flame& flame) { show_layer(flame, layer, is_shown); });
  });
}

}  // namespace flambeau::python
