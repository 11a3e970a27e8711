// flambeau._core, which is private: the package's Python files are the interface.

#include "convert.hpp"
#include "flambeau/error.hpp"
#include "flambeau/printable.hpp"

NB_MODULE(_core, module) {
  using namespace flambeau::python;
  // The classes that `twin_of` keeps, and the devices that a forked child abandons, are no leaks.
  nb::set_leak_warnings(false);
  wait_for_threads_at_exit();
  module.attr("version") = FLAMBEAU_VERSION;

  PyObject* const error = PyErr_NewExceptionWithDoc("flambeau.Error", "Anything that the library refuses or cannot do.",
                                                    PyExc_RuntimeError, nullptr);
  module.attr("Error") = nb::handle(error);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* kind) {
        try {
          std::rethrow_exception(thrown);
        } catch (const flambeau::Error& refusal) {
          PyErr_SetObject(static_cast<PyObject*>(kind), text_to_python(flambeau::printable(refusal.what())).ptr());
        }
      },
      error);

  bind_flames(module);
  bind_structure(module);
  bind_palettes(module);
  bind_animation(module);
  bind_settings(module);
  bind_sound(module);
  bind_rendering(module);
  bind_formulas(module);
}
