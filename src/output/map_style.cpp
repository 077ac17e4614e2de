#include "output/map_style.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>

namespace chaosmap {
namespace {

/// So many labels have colours of their own in the palette prism.
constexpr std::size_t prism_labels = 8;

/// The largest in any of the map's corners, or 1 if that is zero.
double largest(const MapPlan& plan, double Scales::* scale) {
  double most = 0;
  for (const Start& corner : plan.corners)
    most = std::max(most, plan.system->scales(corner).*scale);
  return most > 0 ? most : 1;
}

/// From the soonest that an event is likely, to t-max.
Range times_from(double soonest, const MapPlan& plan) {
  const double hi = std::min(plan.experiment.t_max, 1000 * soonest);
  return {std::min(soonest, hi / 10), hi};
}

/// For a quantity at t-max. Its formula may be of any length.
MapStyle end_style(std::string_view symbol, std::string_view legend, const Experiment& experiment) {
  constexpr std::size_t longest_legend = 40;
  return {.title = fmt::format("{} after {:g} s", symbol, experiment.t_max),
          .legend = std::string(legend.size() > longest_legend ? "value" : legend),
          .palette = "viridis",
          .range = {-1, 1},
          .is_piloted = true};
}

}  // namespace

MapStyle style_of_times(const MapPlan& plan) {
  const SystemTraits traits = plan.system->traits();
  const bool has_events = labelled_map(*plan.recipe.schema()) == MapKind::event;
  const std::string& of_outcome = (has_events ? traits.event : traits.flip).legend;
  return {.legend = plan.experiment.map == MapKind::basin ? "time to settle (s)" : of_outcome,
          .range = {plan.experiment.t_max / 100, plan.experiment.t_max}};
}

MapStyle style_of(const MapPlan& plan) {
  const Experiment& e = plan.experiment;
  const SystemTraits traits = plan.system->traits();
  const double pace = largest(plan, &Scales::event_rate);
  const double pull = largest(plan, &Scales::tension);
  switch (e.map) {
    case MapKind::divergence:
      return {fmt::format("Time to diverge from ε = {:g} to {:g}", e.epsilon, e.threshold),
              "time to diverge (s)", "magma",
              times_from(std::max(std::log(e.threshold / e.epsilon) / 2, 1.0) / pace, plan), true};
    case MapKind::separation:
      // Only friction brings twins much closer, and the rates bound how far they can part.
      return {fmt::format("Separation after {:g} s from ε = {:g}", e.t_max, e.epsilon),
              "log₁₀ of the distance",
              "viridis",
              {std::log10(std::min(e.epsilon, 1.0)) - (traits.damped ? 8 : 0),
               std::log10(std::max(8 * pace, 4.0))}};
    case MapKind::lyapunov:
      // Over a short time, the tangent's first turn to the fastest direction counts as growth.
      return {
          .title = e.transient > 0
                       ? fmt::format("Lyapunov exponent from {:g} to {:g} s", e.transient, e.t_max)
                       : fmt::format("Lyapunov exponent over {:g} s", e.t_max),
          .legend = "exponent (1/s)",
          .palette = "inferno",
          .range = {traits.damped ? -0.2 * pace : 0, 0.6 * pace + std::min(4 / e.t_max, 2 * pace)},
          .is_piloted = traits.damped};
    case MapKind::energy_error:
      return {fmt::format("Energy error after {:g} s", e.t_max),
              "relative error",
              "cividis",
              {e.precision == Precision::f32 ? 1e-8 : 1e-12, drift_threshold},
              true};
    case MapKind::tension:
      return {fmt::format("Least tension in {} over {:g} s", traits.links, e.t_max),
              "tension (N); below 0 a string goes slack",
              "frostfire",
              {-8 * pull, pull}};
    case MapKind::outcome:
      return {.title = fmt::format("Which {} comes first",
                                   traits_of(labelled_map(*plan.recipe.schema())).name),
              .palette = "prism",
              .range = {0.5, static_cast<double>(traits.outcomes.size()) + 0.5}};
    case MapKind::basin: {
      const std::size_t count = std::max<std::size_t>(label_names(plan).size(), 1);
      return {.title = "Basins of attraction",
              .palette = count > prism_labels ? "mosaic" : "prism",
              .range = {0.5, static_cast<double>(count) + 0.5}};
    }
    case MapKind::sali:
      return {.title = fmt::format("SALI after {:g} s", e.t_max),
              .legend = "log₁₀ SALI; chaotic below −8",
              .palette = "viridis",
              .range = {-12, 0},
              .landmark = -8};
    case MapKind::megno:
      return {.title = fmt::format("Mean MEGNO over {:g} s", e.t_max),
              .legend = "mean MEGNO; 2 is regular",
              .palette = "inferno",
              .range = {0, 8},
              .landmark = 2,
              .is_piloted = true};
    case MapKind::value: return end_style(plan.recipe.text("of"), plan.recipe.text("of"), e);
    case MapKind::state: {
      const Quantity& first = plan.recipe.schema()->quantity(0).quantity;
      MapStyle style = end_style(first.symbol, first.title, e);
      style.palette = "torus";
      return style;
    }
    case MapKind::flip:
    case MapKind::event: break;
  }
  const EventWords& words = e.map == MapKind::flip ? traits.flip : traits.event;
  return {words.title, words.legend, "ember", times_from(1 / pace, plan), true};
}

}  // namespace chaosmap
