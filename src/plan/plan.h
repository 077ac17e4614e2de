// The one way from a recipe to something that can be computed, for a map, a trace, an ensemble or a
// random sample. What each `auto` becomes is recorded in the recipe, or taken from there.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plan/ladder.h"
#include "recipe/recipe.h"
#include "system/system.h"

namespace chaosmap {

/// A recipe that has been checked as a whole and resolved for some starts.
struct Plan {
  Recipe recipe;
  std::shared_ptr<const System> system;
  Experiment experiment;
  std::vector<Start> corners;  ///< As in a Scope.
  double natural_step = 0;     ///< The least of any start.
  Ladder ladder;
  std::vector<std::string> warnings;
  /// Those of the warnings that say that the precision or the step is too coarse.
  std::vector<std::string> method_warnings;
  double weight = 1;  ///< Multiplies all that the work adds to `Progress`.

  bool has_single_values() const {
    return experiment.precision == Precision::f32 && !ladder.refines;
  }
  bool verifies() const { return !ladder.rungs.empty(); }
  /// What messages call one start, and the system: for the built-in one, both are "pendulum".
  std::string_view start_noun() const { return recipe.schema()->system().start_noun; }
  std::string_view system_noun() const { return recipe.schema()->system().system_noun; }
  /// What one start adds to `Progress`, with its checks.
  int sample_weight() const { return 1 + ladder.weight; }
};

/// The starts that a pilot run may try.
struct Population {
  std::int64_t size;
  StartTable table;  ///< Empty, with a column for each quantity that varies.
  /// Any first few of these, up to `size`, must be a fair sample.
  std::function<Start(std::int64_t)> member;
};

/// Where the kinds of work differ in how they are resolved.
struct Policy {
  Precision cheapest = Precision::f32;  ///< The cheapest that `auto` may choose.
  /// Why the plan's precision cannot tell the starts apart, if it cannot.
  std::function<Warning(const Plan&)> spacing_shortfall;
  /// If the least natural step is known more closely than the corners bound it.
  std::function<double(const System&)> natural_step;
  std::optional<Population> pilot;  ///< With none, `auto` goes by the settings alone.
  bool is_draft = false;            ///< If so, no attractors are searched for.
  bool has_ladder = false;          ///< Whether `verify` and `refine` count.
  /// Those that only this kind of work has. They follow the warnings about the input.
  std::function<std::vector<std::string>(const Plan&)> own_warnings;
};

/// Throws BadInput if the settings contradict each other or pass a limit.
Plan resolve(Recipe recipe, const Scope& scope, const Policy& policy);

inline bool holds_times(MapKind map) {
  return traits_of(map).times_an_event && !traits_of(map).has_labels;
}

bool offers(const Schema& schema, MapKind map);

/// The map whose event an outcome map labels: `event` if the system has events, and else `flip`.
MapKind labelled_map(const Schema& schema);

/// What each of the map's labels stands for, from 1 on. It is empty for a map of other values.
std::vector<std::string> label_names(const Plan& plan);

/// What happened to a start whose run stopped at the plan's event, such as "flipped".
std::string event_verb(const Plan& plan);

/// The least among the starts.
double natural_step_of(const System& system, std::span<const Start> starts);

/// Throws InvalidSetting for an epsilon or a threshold that a map of this kind could not honour.
void check_twin(const Plan& plan, MapKind map);

/// Sets the ladder that `verify` or `refine` asks for. If the `starts_fit_f32`, any finer precision
/// is only for the rounding that builds up. Throws InvalidSetting where there can be no ladder.
void resolve_ladder(Plan& plan, bool starts_fit_f32);

}  // namespace chaosmap
