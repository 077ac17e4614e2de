// chaosmap._core: a map's statistics, as the command's JSON.

#include "features/stats/statistics.h"

#include <filesystem>
#include <optional>

#include "frontends/python/bindings.h"
#include "frontends/request.h"
#include "output/held_map.h"

namespace chaosmap::python {
namespace {

std::string statistics_json(const BandSource& source, const stats::Options& options, Watch& watch) {
  return json_of(stats::statistics_of(source, options, watch.until(source.plan.samples())));
}

}  // namespace

void bind_statistics(const nb::module_& module) {
  using namespace nb::literals;
  using Text = std::optional<std::string>;
  using Path = std::filesystem::path;

  nb::class_<stats::Options>(module, "Statistics")
      .def(
          "__init__",
          [](stats::Options* options, const Text& box, const Text& figure, const Request& look) {
            new (options) stats::Options{box, figure, look_of(look.overrides)};
          },
          "box"_a.none(), "figure"_a.none(), "look"_a)
      .def(
          "of_map",
          [](const stats::Options& options, const HeldMap& map, Watch& watch) {
            return statistics_json(map.source(), options, watch);
          },
          WithoutGil())
      .def(
          "of_file",
          [](const stats::Options& options, const Path& path, const std::optional<Path>& recipe,
             Watch& watch) {
            return statistics_json(open_source(path, recipe, double_pendulum_schema()), options,
                                   watch);
          },
          "path"_a, "recipe"_a.none(), "watch"_a, WithoutGil());
}

}  // namespace chaosmap::python
