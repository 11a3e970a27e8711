#include <nanobind/stl/string.h>

#include "convert.hpp"
#include "flambeau/formula.hpp"

namespace flambeau::python {
namespace {

using formula::Number;

/// `function` takes a tuple of the inputs and a dict of the parameters, and gives x, y, z or None, and color or None.
std::string record_function(nb::handle function, nb::handle parameters) {
  const auto declared = from_python<std::vector<ParameterInfo>>(parameters, "parameters");
  const auto adapted = [&](const formula::Input& in) {
    nb::dict named;
    for (const ParameterInfo& each : declared) named[each.name.c_str()] = in.parameters.at(each.name);
    const nb::object out = call_python(
        function, nb::make_tuple(nb::make_tuple(in.x, in.y, in.z, in.r, in.theta, in.weight, in.color), named));
    const auto maybe = [](nb::handle item) {
      return item.is_none() ? std::nullopt : std::optional(nb::cast<Number>(item));
    };
    return formula::Output{nb::cast<Number>(out[0]), nb::cast<Number>(out[1]), maybe(out[2]), maybe(out[3])};
  };
  return formula::record(adapted, declared);
}

}  // namespace

void bind_formulas(nb::module_& module) {
  nb::class_<Number>(module, "Number").def(nb::init<double>());
  define(module, "call", [](const std::string& name, const nb::list& given) {
    std::vector<Number> arguments;
    for (const nb::handle argument : given) arguments.push_back(nb::cast<Number>(argument));
    return formula::call(name, arguments);
  });
  define(module, "record", record_function);
  define(module, "describe",
         [](nb::handle variation) { return to_python(describe(from_python<Variation>(variation, "variation"))); });
  define(module, "load_variation", [](nb::handle path) { return to_python(load_variation(path_from(path))); });
  define(module, "list_variations", [] { return to_python(list_variations()); });
}

}  // namespace flambeau::python
