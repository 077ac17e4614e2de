// Short ways for a test to ask for a system that is written as TOML.
#pragma once

#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "recipe/toml.h"
#include "support/traces.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap::test {

inline std::filesystem::path reference_file(const std::string& name) {
  const char* const moved = std::getenv("CHAOSMAP_SOURCE_DIR");  // If built on another machine.
  return std::filesystem::path(moved != nullptr ? moved : CHAOSMAP_SOURCE_DIR) / "tests/reference" /
         name;
}

/// The system is a name in the gallery, a file in tests/reference/systems, or the lines of a
/// [system] table, or empty for the built-in pendulum. The settings are words such as "size=4
/// set.m=2".
inline Recipe system_recipe(const std::string& system, const std::string& settings = "") {
  if (system.empty()) return recipe_of(settings);
  std::string text = "[system]\n" + system;
  if (lagrangian::is_in_gallery(system)) text = lagrangian::gallery_text(system);
  if (system.ends_with(".toml")) text = contents(reference_file("systems/" + system));
  Recipe recipe = parse_recipe(text, "test", double_pendulum_schema());
  recipe.override_with(recipe_of(settings, recipe.schema()));
  return recipe;
}

inline MapPlan system_plan(const std::string& system, const std::string& settings = "") {
  return make_plan(system_recipe(system, settings));
}

/// Straight from the back end, with all of each sample's channels.
inline Map results_of(const MapPlan& plan, Backend& backend = fastest_cpu()) {
  Map map{std::vector<double>(plan.samples() * plan.experiment.channels()),
          std::vector<Status>(plan.samples())};
  Progress progress;
  map.tally = backend.run(
      {plan.system->kernels(), plan.experiment, plan.starts(), map.values, map.status}, progress);
  return map;
}

inline Traced system_trace(const std::string& system, const std::string& settings,
                           TraceOptions options = {}) {
  const Scratch scratch;
  options.csv = scratch / "trace.csv";
  Progress progress;
  TraceReport report = Trace(system_recipe(system, settings), options).run(fastest_cpu(), progress);
  return {std::move(report), parse_csv(contents(scratch / "trace.csv"))};
}

}  // namespace chaosmap::test
