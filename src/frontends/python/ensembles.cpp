// chaosmap._core: ensembles of starts that need not lie on a grid, and traces of one start.

#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "compute/processor.h"
#include "compute/quickest.h"
#include "features/render/evaluate.h"
#include "features/table/job.h"
#include "features/trace/held_trace.h"
#include "frontends/python/bindings.h"
#include "frontends/request.h"

namespace chaosmap::python {
namespace {

using namespace nb::literals;
using Text = std::optional<std::string>;
using NamedDoubles = std::vector<std::tuple<std::string, FlatArray<double>, std::size_t, bool>>;
using Path = std::filesystem::path;

/// An ensemble that keeps its arrays, or its table, alive.
struct HeldEnsemble {
  NamedDoubles arrays;
  std::unique_ptr<table::Job> job;
  EnsemblePlan plan;

  HeldEnsemble(const Request& request, NamedDoubles named)
      : arrays(std::move(named)), plan(checked(request, arrays)) {}

  HeldEnsemble(const Request& request, const Path& starts, const std::optional<Path>& csv)
      : job(read(request, starts, csv)), plan(job->plan()) {}

  static std::unique_ptr<table::Job> read(const Request& request, const Path& starts,
                                          const std::optional<Path>& csv) {
    const nb::gil_scoped_release release;
    return std::make_unique<table::Job>(request.base, request.overrides, starts, csv);
  }

  static EnsemblePlan checked(const Request& request, const NamedDoubles& arrays) {
    std::vector<SettingValues> views;
    for (const auto& [name, array, own_count, has_angle_unit] : arrays)
      views.push_back({name, span_of(array), own_count, has_angle_unit});
    const nb::gil_scoped_release release;
    return plan_ensemble(request.base, request.overrides, views);
  }
};

/// A table may have been written to standard output.
void flush_standard_output() {
  if (std::fflush(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

Evaluated run_ensemble(const HeldEnsemble& held, const Request& request, Watch& watch) {
  const EnsemblePlan& plan = held.plan;
  const Processor processor =
      quickest_processor(request.processor, [&] { return most_cost(plan); });
  Evaluated evaluated =
      evaluate(plan, processor.backends(),
               watch.until(plan.ensemble.size * plan.sample_weight(),
                           chief_cost(plan, held.job ? "the table" : "the arrays' shape")));
  if (held.job) {
    held.job->write(evaluated.results, watch.progress);
    flush_standard_output();
  }
  return evaluated;
}

HeldTrace run_trace(Trace& trace, const Request& request, Watch& watch) {
  const Processor processor = choose_processor(preferring_cpu(request.processor));
  trace.refine(*processor.backend, watch.progress);
  HeldTrace held(trace, *processor.backend, watch.until(trace.work(), trace.chief_cost()));
  flush_standard_output();
  return held;
}

void bind_ensembles(const nb::module_& module) {
  nb::class_<Evaluated>(module, "Evaluated")
      .def_ro("warnings", &Evaluated::warnings)
      .def("arrays", [](nb::pointer_and_handle<Evaluated> evaluated) {
        return views_of(evaluated.p->results, evaluated.h, /*writable=*/true);
      });

  nb::class_<HeldEnsemble>(module, "Ensemble")
      .def(nb::init<const Request&, NamedDoubles>())
      .def(nb::init<const Request&, const Path&, const std::optional<Path>&>(), "request"_a,
           "starts"_a, "csv"_a.none())
      .def_static("can_vary",
                  [](const Request& request, std::string_view key) {
                    const Setting* const setting = request.base.schema()->lookup(key);
                    return setting != nullptr && setting->is_quantity();
                  })
      .def("channels", [](const HeldEnsemble& held) { return channel_names(held.plan); })
      .def("labels", [](const HeldEnsemble& held) { return label_names(held.plan); })
      .def("warnings", [](const HeldEnsemble& held) { return held.plan.warnings; })
      .def("experiment", [](const HeldEnsemble& held) { return held.plan.experiment; })
      .def("verifies", [](const HeldEnsemble& held) { return held.plan.verifies(); })
      .def("run", run_ensemble, WithoutGil());
}

void bind_checks(const nb::module_& module) {
  using Time = Confirmed<Outcome>;
  nb::class_<Time>(module, "ConfirmedTime")
      .def_prop_ro("value", [](const Time& time) { return time.value.value; })
      .def_ro("error", &Time::error)
      .def_ro("matches_own", &Time::matches_own);

  using Exponents = Confirmed<std::vector<double>>;
  nb::class_<Exponents>(module, "ConfirmedSpectrum")
      .def_ro("value", &Exponents::value)
      .def_ro("error", &Exponents::error);

  nb::class_<TraceCheck>(module, "TraceCheck")
      .def_ro("until", &TraceCheck::until)
      .def_ro("flip", &TraceCheck::flip)
      .def_ro("event", &TraceCheck::event)
      .def_ro("divergence", &TraceCheck::divergence)
      .def_ro("spectrum", &TraceCheck::spectrum)
      .def_ro("confirms_pixel", &TraceCheck::confirms_pixel);
}

void bind_traces(const nb::module_& module) {
  nb::class_<HeldTrace>(module, "Traced")
      .def_ro("names", &HeldTrace::names)
      .def("cells",
           [](nb::pointer_and_handle<HeldTrace> trace) {
             return view_of<double>(trace.p->cells, trace.h);
           })
      .def("flip", [](const HeldTrace& trace) { return trace.report.flip.value; })
      .def("event",
           [](const HeldTrace& trace) {
             const Outcome& event = trace.report.event;
             return event.status == Status::not_computed ? std::nullopt
                                                         : std::optional(event.value);
           })
      .def("event_name", [](const HeldTrace& trace) { return trace.report.event_name; })
      .def("divergence", [](const HeldTrace& trace) { return trace.report.divergence.value; })
      .def("value",
           [](const HeldTrace& trace) {
             const std::optional<Outcome>& pixel = trace.report.pixel;
             return pixel ? std::optional(pixel->value) : std::nullopt;
           })
      .def("spectrum", [](const HeldTrace& trace) { return trace.report.spectrum; })
      .def("energy_error", [](const HeldTrace& trace) { return trace.report.errors.energy; })
      .def("check", [](const HeldTrace& trace) { return trace.report.check; })

      .def("failure", [](const HeldTrace& trace) { return trace.report.failure; })
      .def("warnings", [](const HeldTrace& trace) { return trace.report.warnings; });

  const auto construct = [](Trace* trace, const Recipe& recipe, const Text& pixel,
                            const Text& every, const std::optional<std::filesystem::path>& csv,
                            const std::optional<std::filesystem::path>& figure) {
    const nb::gil_scoped_release release;
    new (trace) Trace(recipe, {.pixel = pixel, .every = every, .csv = csv, .figure = figure});
  };
  nb::class_<Trace>(module, "Trace")
      .def("__init__", construct, "recipe"_a, "pixel"_a.none(), "every"_a.none(), "csv"_a.none(),
           "figure"_a.none())
      .def("warnings", [](const Trace& trace) { return trace.plan().warnings; })
      .def("experiment", [](const Trace& trace) { return trace.plan().experiment; })
      .def("limit_exponent",
           [](const Trace& trace) { return trace.plan().readout->limit_exponent; })
      .def("conserves_energy",
           [](const Trace& trace) { return trace.plan().system->traits().conserves_energy(); })
      .def("run", run_trace, WithoutGil());
}

}  // namespace

void bind_ensembles_and_traces(const nb::module_& module) {
  nb::class_<Experiment>(module, "Experiment")
      .def_ro("dt", &Experiment::dt)
      .def("precision", [](const Experiment& experiment) { return name_of(experiment.precision); });
  bind_ensembles(module);
  bind_checks(module);
  bind_traces(module);
}

}  // namespace chaosmap::python
