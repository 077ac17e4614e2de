#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "features/trace/report.h"
#include "plan/precision.h"

namespace chaosmap {
namespace {

/// With as many digits as tell it from every other number of its precision.
std::string exact(double value, Precision precision) {
  return precision == Precision::f32 ? fmt::to_string(static_cast<float>(value))
                                     : fmt::to_string(value);
}

/// Rounded to a place that is at least four times the error.
std::string true_digits(double value, double error) {
  if (error == 0) return fmt::to_string(value);
  const auto place = static_cast<int>(std::ceil(std::log10(4 * error)));
  if (place <= 0) return fmt::format("{:.{}f}", value, -place);
  const auto first = static_cast<int>(std::log10(std::max(std::abs(value), 1.0)));
  return fmt::format("{:.{}e}", value, std::max(first - place, 0));
}

template <class Value>
std::string_view mark_of(const std::optional<Confirmed<Value>>& confirmed) {
  if (!confirmed) return " (unconfirmed)";
  return confirmed->matches_own ? "" : " (from finer runs; the trace's own differs)";
}

/// `digits` are those of the outcome's value, if it has one.
std::string time_text(const Outcome& outcome, const std::string& digits, double t_max) {
  switch (outcome.status) {
    case Status::value: return digits + " s";
    case Status::not_yet: return fmt::format("inf (not by {:g} s)", t_max);
    case Status::never: return "inf (never: too little energy)";
    default: return "nan (the integration failed)";
  }
}

std::string event_text(const Outcome& own, const std::optional<Confirmed<Outcome>>& confirmed,
                       bool checked, const Experiment& experiment) {
  if (!checked) return time_text(own, exact(own.value, experiment.precision), experiment.t_max);
  const std::string digits = confirmed ? true_digits(confirmed->value.value, confirmed->error)
                                       : fmt::format("{:.3g}", own.value);
  return time_text(confirmed ? confirmed->value : own, digits, experiment.t_max)
      .append(mark_of(confirmed));
}

std::string spectrum_text(const TraceReport& report) {
  if (!report.check) return fmt::format("{:.6f} 1/s", fmt::join(report.spectrum, " "));
  const auto& confirmed = report.check->spectrum;
  std::string text;
  for (const double exponent : confirmed ? confirmed->value : report.spectrum) {
    text += confirmed ? true_digits(exponent, confirmed->error) : fmt::format("{:.3g}", exponent);
    text += ' ';
  }
  return text.append("1/s").append(mark_of(confirmed));
}

std::string motion_text(const TraceCheck& check, double t_max) {
  const std::string within =
      fmt::format("the table and figure are within {:g}% of the motion", 100 * check.tolerance);
  if (check.until == t_max) return fmt::format("{:g} s (to the end, {})", t_max, within);
  return fmt::format("{:.4g} s (until then, {}{})", check.until, within,
                     check.cut_short ? "; the rest is too long to check" : "");
}

std::string start_text(const Readout& readout) {
  std::string text;
  for (const auto& [name, value, is_derived] : readout.start) {
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name,
                        is_derived ? fmt::format("{:.15g}", value) : fmt::to_string(value));
  }
  return text;
}

/// Where the pixel is on one axis, with all the digits that were used.
std::string coordinate_text(const TracePlan& plan, std::string_view axis) {
  const std::string name = plan.recipe.text(axis);
  const Wide value = plan.start()[plan.recipe.on_axis(axis).quantity.index];
  return name + " = " +
         (plan.experiment.precision == Precision::f64x2 ? format_wide(value)
                                                        : fmt::to_string(value.hi));
}

/// Each of the channels, or a label with what it stands for.
std::string pixel_text(const TracePlan& plan, const MapValue& pixel) {
  std::string text;
  for (const double value : pixel.channels) {
    text += (text.empty() ? "" : ", ") + exact(value, plan.experiment.precision);
  }
  const std::string label = label_of(plan, pixel);
  return label.empty() ? text : fmt::format("{}: {}", text, label);
}

}  // namespace

std::string label_of(const TracePlan& plan, const Outcome& pixel) {
  if (!traits_of(plan.experiment.map).has_labels || pixel.status != Status::value) return "";
  return label_names(plan).at(static_cast<std::size_t>(pixel.value) - 1);
}

std::string summary_of(const TracePlan& plan, const TraceReport& report) {
  const Experiment& experiment = plan.experiment;

  const bool checked = report.check.has_value();
  const TraceCheck check = report.check.value_or(TraceCheck{});
  std::string text;
  const auto add = [&](std::string_view label, const std::string& finding) {
    text += fmt::format("{:19}{}\n", label, finding);
  };

  add("start", start_text(*plan.readout));
  add("integration", fmt::format("{}, to {:g} s", method_of(experiment), experiment.t_max));
  if (report.flip.status != Status::not_computed) {
    add("first flip", event_text(report.flip, check.flip, checked, experiment));
  }
  if (report.event.status != Status::not_computed) {
    // The name is from the trace's own run, and finer ones may have met another event.
    const bool is_named = !report.event_name.empty() && (!check.event || check.event->matches_own);
    add("first event", (is_named ? report.event_name + ", at " : "") +
                           event_text(report.event, check.event, checked, experiment));
  }
  add("divergence time", event_text(report.divergence, check.divergence, checked, experiment));
  if (experiment.transient > 0) {
    add("transient", fmt::format("{:g} s (the spectrum leaves it out)", experiment.transient));
  }
  add("Lyapunov spectrum", spectrum_text(report));
  add("energy error", plan.system->traits().conserves_energy()
                          ? fmt::format("{:.2g} at worst", report.errors.energy)
                          : "not defined: the energy is not conserved");
  if (plan.pixel && report.pixel) {
    add("pixel", coordinate_text(plan, "x") + ", " + coordinate_text(plan, "y"));
    const std::string_view verdict = check.confirms_pixel ? " (confirmed)" : " (unconfirmed)";
    add("map value", fmt::format("{} ({} map, values[{}, {}]){}", pixel_text(plan, *report.pixel),
                                 plan.recipe.text("map"), plan.pixel->row, plan.pixel->column,
                                 checked ? verdict : ""));
  }

  if (const std::optional<double>& limit = plan.readout->limit_exponent) {
    add("limit exponent",
        fmt::format("{:.4g} 1/s (the {} comes to rest, so the spectrum is a transient's)", *limit,
                    plan.system_noun()));
  }
  add("confirmed until", checked ? motion_text(check, experiment.t_max)
                                 : "nan (not checked, so any digit above may be wrong)");
  if (check.longest) {
    const auto& [finer, until] = *check.longest;
    add("finer table",
        fmt::format("--integrator {} --precision {} --dt {} holds until {:.4g} s",
                    name_of(finer.integrator), name_of(finer.precision), finer.dt, until));
  }
  return text;
}

}  // namespace chaosmap
