// chaosmap._core: its errors, and what every kind of work needs.

#include <system_error>

#include "base/errors.h"
#include "base/forecast.h"
#include "compute/devices.h"
#include "frontends/python/bindings.h"
#include "frontends/request.h"
#include "output/recipe_file.h"
#include "recipe/toml.h"
#include "system/lagrangian/gallery.h"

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
  if (const SystemTable* table = recipe.schema()->table()) {
    settings.emplace_back("system", format_system_table(*table));
  }
  for (const Setting& setting : recipe.settings()) {
    // A system's defaults are in its table.
    const bool is_left_out = setting.is_given_by_set() && !recipe.has(setting.name);
    if (recipe.applies(setting.name) && !is_left_out)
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
      .value("size", Setting::Kind::size)
      .value("text", Setting::Kind::text)
      .value("color", Setting::Kind::color)
      .value("palette", Setting::Kind::palette);
  module.def("gallery_text", lagrangian::gallery_text);
  module.def("gallery_entries", [] {
    nb::dict entries;
    for (const auto& [name, description] : lagrangian::gallery_entries())
      entries[name.c_str()] = description;
    return entries;
  });

  nb::class_<Recipe>(module, "Recipe")
      .def_static("parse",
                  [](std::string_view text) {
                    return parse_recipe(text, "recipe", double_pendulum_schema());
                  })
      .def("toml", format_recipe)
      .def("settings", settings_of)
      .def("resolved", &Recipe::resolved);

  nb::class_<Request>(module, "Request")
      .def(nb::init<>())
      .def_ro("base", &Request::base)
      .def("use_recipe", &Request::use_recipe)
      .def(
          "load_recipe",
          [](Request& request, const std::filesystem::path& path) {
            request.use_recipe(load_recipe(path, request.base.schema()));
          },
          WithoutGil())
      .def("kind_of", [](const Request& request,
                         std::string_view key) { return request.base.setting(key).kind; })
      .def("number_of",
           [](const Request& request, std::string_view key, std::string_view text) {
             Setting setting = request.base.setting(key);
             setting.reads_as_formula = nullptr;  // An array holds only numbers.
             return parse_number(canonical_value(setting, text));
           })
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
  bind_sections(module);
  bind_fractions(module);
  bind_statistics(module);
  bind_uncertainties(module);
}

}  // namespace chaosmap::python
