// chaosmap._core: the chaotic share of energy surfaces.

#include "compute/quickest.h"
#include "features/fraction/study.h"
#include "frontends/python/bindings.h"
#include "frontends/request.h"

namespace chaosmap::python {
namespace {

/// As JSON, and the warnings of the run.
std::pair<std::string, std::vector<std::string>> run_fraction(fraction::Study& study,
                                                              const Request& request,
                                                              Watch& watch) {
  const Processor processor = quickest_processor(request.processor, [&] { return study.cost(); });
  const fraction::Report report =
      study.run(*processor.backend, watch.until(study.sampling().starts(), study.chief_cost()));
  return {json_of(report), report.warnings};
}

}  // namespace

void bind_fractions(const nb::module_& module) {
  using namespace nb::literals;
  using Given = std::optional<std::string>;
  const auto construct = [](fraction::Study* study, const Recipe& recipe, const Given& energy,
                            const Given& count, const Given& seed,
                            const std::vector<std::string>& ranges,
                            const std::optional<std::filesystem::path>& figure) {
    const nb::gil_scoped_release release;
    new (study) fraction::Study(recipe, {energy, count, seed, ranges, figure});
  };
  nb::class_<fraction::Study>(module, "FractionStudy")
      .def("__init__", construct, "recipe"_a, "energy"_a.none(), "count"_a.none(), "seed"_a.none(),
           "ranges"_a, "figure"_a.none())
      .def("warnings", [](const fraction::Study& study) { return study.plan().warnings; })
      .def("run", run_fraction, WithoutGil());
}

}  // namespace chaosmap::python
