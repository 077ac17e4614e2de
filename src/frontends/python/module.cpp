// chaosmap._core: its errors, and what every kind of work needs.

#include <system_error>

#include "base/errors.h"
#include "base/forecast.h"
#include "compute/devices.h"
#include "frontends/python/bindings.h"
#include "frontends/request.h"
#include "output/recipe_file.h"
#include "recipe/toml.h"

namespace chaosmap::python {
namespace {

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const BadInput& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.what()).ptr());
  }
}

std::vector<std::pair<std::string_view, std::string>> settings_of(const Recipe& recipe) {
  std::vector<std::pair<std::string_view, std::string>> settings;
  for (const Setting& setting : recipe.settings()) {
    if (recipe.applies(setting.name))
      settings.emplace_back(setting.name, recipe.text(setting.name));
  }
  return settings;
}

void bind_recipes(nb::module_& module) {
  nb::enum_<Setting::Kind>(module, "Kind")
      .value("number", Setting::Kind::number)
      .value("integer", Setting::Kind::integer)
      .value("boolean", Setting::Kind::boolean)
      .value("choice", Setting::Kind::choice)
      .value("range", Setting::Kind::range)
      .value("point", Setting::Kind::point)
      .value("size", Setting::Kind::size);
  module.def("kind_of",
             [](std::string_view key) { return double_pendulum_schema()->find(key).kind; });
  module.def("number_of", [](std::string_view key, std::string_view text) {
    return parse_number(canonical_value(double_pendulum_schema()->find(key), text));
  });

  nb::class_<Recipe>(module, "Recipe")
      .def_static("parse",
                  [](std::string_view text) {
                    return parse_recipe(text, "recipe", double_pendulum_schema());
                  })
      .def_static(
          "load",
          [](const std::filesystem::path& path) {
            return load_recipe(path, double_pendulum_schema());
          },
          WithoutGil())
      .def("toml", format_recipe)
      .def("settings", settings_of)
      .def("resolved", &Recipe::resolved);

  nb::class_<Request>(module, "Request")
      .def(nb::init<>())
      .def_rw("base", &Request::base)
      .def("set", &Request::set)
      .def("recipe", &Request::recipe);
}

void bind_progress(const nb::module_& module) {
  nb::class_<Watch>(module, "Watch")
      .def(nb::init<>())
      .def_ro("cause", &Watch::cause)
      .def("share", &Watch::share)
      .def("cancel", [](Watch& watch) { watch.progress.cancelled = true; });
  nb::class_<Forecast>(module, "Forecast")
      .def(nb::init<>())
      .def("update", &Forecast::update)
      .def("text", &Forecast::text)
      .def("take_warning", &Forecast::take_warning);
}

}  // namespace

NB_MODULE(_core, module) {
  nb::set_leak_warnings(false);  // Notebooks and tracebacks hold maps until the very end.
  nb::register_exception_translator(translate);
  module.attr("version") = CHAOSMAP_VERSION;
  module.def("devices_json", [] { return devices_json(survey_gpus()); }, WithoutGil());
  nb::list options;
  for (const ProcessorOption& option : processor_options) options.append(option.name);
  module.attr("processor_options") = options;
  bind_recipes(module);
  bind_progress(module);
  bind_maps(module);
  bind_ensembles_and_traces(module);
}

}  // namespace chaosmap::python
