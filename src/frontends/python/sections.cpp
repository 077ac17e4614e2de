// chaosmap._core: sections, and what a trace's plot needs.

#include <nanobind/stl/array.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "compute/processor.h"
#include "compute/quickest.h"
#include "features/section/section.h"
#include "features/trace/held_trace.h"
#include "frontends/python/bindings.h"
#include "frontends/request.h"

namespace chaosmap::python {
namespace {

struct Sectioned : HeldSection {
  SectionReport report;
};

Sectioned run_section(Section& section, const Request& request, Watch& watch) {
  const Processor processor =
      quickest_processor(section.is_small() ? preferring_cpu(request.processor) : request.processor,
                         [&] { return section.cost(); });
  Sectioned held;
  held.report = section.run(processor, watch.until(Section::work, section.chief_cost()), &held);
  if (std::fflush(stdout) != 0) {  // The table may have gone there.
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
  return held;
}

/// For each side of the window, its name and each orbit's start there.
std::vector<std::pair<std::string, std::vector<double>>> starts_in(const Section& section) {
  std::vector<std::pair<std::string, std::vector<double>>> sides;
  for (const SectionAxis& side : section.plan().window) {
    std::vector<double>& values = sides.emplace_back(side.name, std::vector<double>()).second;
    for (const Start& start : section.plan().starts) {
      values.push_back(start[side.quantity.value_or(0)].hi);
    }
  }
  return sides;
}

std::vector<std::pair<std::int64_t, double>> failures_in(const Sectioned& held) {
  std::vector<std::pair<std::int64_t, double>> failures;
  failures.reserve(held.report.failures.size());
  for (const auto& [orbit, after] : held.report.failures) failures.emplace_back(orbit, after);
  return failures;
}

/// The coordinates' names, each with whether it is an angle.
std::vector<std::pair<std::string, bool>> coordinates_in(const Trace& trace) {
  const TracePlan& plan = trace.plan();
  std::vector<std::pair<std::string, bool>> coordinates(plan.readout->start.size() / 2);
  for (std::int32_t i = 0; i < std::ssize(coordinates); ++i) {
    coordinates[i] = {std::string(plan.readout->start[i].name),
                      plan.recipe.schema()->quantity(i).is_angle()};
  }
  return coordinates;
}

}  // namespace

void bind_sections(const nb::module_& module) {
  using namespace nb::literals;
  using OptionalText = std::optional<std::string>;
  using OptionalPath = std::optional<std::filesystem::path>;

  nb::class_<SectionAxis>(module, "SectionAxis")
      .def_ro("name", &SectionAxis::name)
      .def_ro("title", &SectionAxis::title)
      .def_ro("is_angle", &SectionAxis::is_angle)
      .def_ro("is_logarithmic", &SectionAxis::is_logarithmic)
      .def_ro("is_parameter", &SectionAxis::is_parameter);

  nb::class_<Sectioned>(module, "Sectioned")
      .def("cells",
           [](nb::pointer_and_handle<Sectioned> held) {
             return view_of<double>(held.p->cells, held.h);
           })
      .def("dots",
           [](nb::pointer_and_handle<Sectioned> held) {
             std::vector<Point>& dots = held.p->dots;
             return nb::cast(nb::ndarray<nb::numpy, double>(dots.data(), {dots.size(), 2}, held.h));
           })
      .def("failures", failures_in)
      .def("error", [](const Sectioned& held) { return held.report.error; })
      .def("warnings", [](const Sectioned& held) { return held.report.warnings; });

  const auto construct = [](Section* section, const Recipe& recipe, const OptionalText& at,
                            const OptionalText& orbits, const OptionalText& show,
                            const OptionalPath& csv, const OptionalPath& figure) {
    const nb::gil_scoped_release release;
    new (section) Section(recipe, {at, orbits, show, csv, figure});
  };
  nb::class_<Section>(module, "Section")
      .def("__init__", construct, "recipe"_a, "at"_a.none(), "orbits"_a.none(), "show"_a.none(),
           "csv"_a.none(), "figure"_a.none())
      .def("warnings", [](const Section& section) { return section.plan().warnings; })
      .def("experiment", [](const Section& section) { return section.plan().experiment; })
      .def("columns", &Section::columns)
      .def("shown", [](const Section& section) { return section.plan().shown; })
      .def("starts", starts_in)
      .def(
          "conserves_energy",
          [](const Section& section) { return section.plan().system->traits().conserves_energy(); })
      .def("run", run_section, WithoutGil());

  nb::module_(module)
      .def("coordinates_of", coordinates_in)
      .def("pixel_channels", [](const HeldTrace& trace) {
        return trace.report.pixel ? trace.report.pixel->channels : std::vector<double>();
      });
}

}  // namespace chaosmap::python
