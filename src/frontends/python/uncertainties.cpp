// chaosmap._core: the uncertainty exponent of a map's boundaries.

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compute/quickest.h"
#include "features/uncertainty/study.h"
#include "frontends/python/bindings.h"
#include "frontends/request.h"

namespace chaosmap::python {

void bind_uncertainties(const nb::module_& module) {
  using namespace nb::literals;
  using uncertainty::Study;
  using Option = std::optional<std::string>;

  const auto construct = [](Study* study, const Recipe& recipe, const Option& epsilon_range,
                            const Option& count, const Option& seed,
                            const std::optional<std::filesystem::path>& figure) {
    const nb::gil_scoped_release release;
    new (study) Study(recipe, {epsilon_range, count, seed, figure});
  };
  const auto run = [](Study& study, const Request& request, Watch& watch) {
    const Processor processor = quickest_processor(request.processor, [&] { return study.cost(); });
    const uncertainty::Report report =
        study.run(*processor.backend, watch.until(study.sampling().places(), study.chief_cost()));
    return std::pair(json_of(report), report.warnings);
  };
  nb::class_<Study>(module, "UncertaintyStudy")
      .def("__init__", construct, "recipe"_a, "epsilon_range"_a.none(), "count"_a.none(),
           "seed"_a.none(), "figure"_a.none())
      .def("warnings", [](const Study& study) { return study.plan().warnings; })
      .def("run", run, WithoutGil());
}

}  // namespace chaosmap::python
