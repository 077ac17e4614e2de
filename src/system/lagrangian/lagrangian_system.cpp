#include "system/lagrangian/lagrangian_system.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <utility>

#include "system/lagrangian/events.h"
#include "system/lagrangian/pace.h"
#include "system/lagrangian/release.h"
#include "system/lagrangian/runner.h"
#include "system/lagrangian/symmetry.h"
#include "system/lagrangian/trace.h"

namespace chaosmap::lagrangian {
namespace {

/// A Fibonacci lattice, in which no two starts share a row or a column.
std::vector<Start> lattice_of(const Plane& plane, int count, int stride) {
  const auto offset = [&](int index) { return F64x2((index % count + 0.5) / count - 0.5); };
  std::vector<Start> starts;
  starts.reserve(count);
  for (int i = 0; i < count; ++i) starts.push_back(plane.at(offset(i), offset(i * stride)));
  return starts;
}

/// Some real starts of the scope, spread evenly through it. They are forbidden only if all are.
std::vector<Start> sample_of(const std::shared_ptr<const Model>& model, const Scope& scope) {
  std::vector<Start> starts = scope.sample.empty() ? scope.corners : scope.sample;
  if (scope.plane != nullptr) starts = lattice_of(*scope.plane, 55, 34);
  if (!model->equations.given.solved) return starts;

  std::vector<Start> allowed = scope.plane != nullptr ? lattice_of(*scope.plane, 987, 610) : starts;
  std::erase_if(allowed, std::not_fn(test_of_allowed(model)));
  starts.resize(std::min<std::size_t>(starts.size(), Scope::sample_size));
  if (allowed.empty()) return starts;
  starts.resize(std::min(starts.size(), allowed.size()));
  for (std::size_t i = 0; i < starts.size(); ++i)
    starts[i] = allowed[i * allowed.size() / starts.size()];
  return starts;
}

void check_constraints(const Model& model, const std::vector<Start>& starts) {
  const Equations& equations = model.equations;
  if (equations.constraints.empty()) return;
  tape::Function function(Precision::f64);
  function.output(Release(equations, function).violations(equations));
  const Runner violations(function.program());
  for (const Start& start : starts) {
    const Runner::Words shares = violations.run_one(release_inputs(equations, start));
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (!(shares[i] > constraint_tolerance)) continue;
      model.definition->constraints[i / 2].refuse(fmt::format(
          "a start breaks {} by a relative {:.2g}, and the limit is {:g}; give the {} as formulas "
          "of parameters that keep to it, and vary only those parameters",
          i % 2 == 0 ? "it" : "its time derivative", shares[i], constraint_tolerance,
          i % 2 == 0 ? "coordinates" : "rates"));
    }
  }
}

class LagrangianSystem final : public System {
 public:
  LagrangianSystem(std::shared_ptr<const Definition> definition, const Given& given,
                   const Scope& scope)
      : model_(std::make_shared<Model>(std::move(definition), given, scope.corners)),
        given_(given),
        sample_(sample_of(model_, scope)),
        map_(scope.map) {
    check_constraints(*model_, sample_);
  }

  const SystemKernels& kernels() const override { return *model_; }
  std::shared_ptr<const Model> model() const override { return model_; }

  SystemTraits traits() const override {
    const Equations& equations = model_->equations;
    const SystemTable& table = model_->definition->table;
    SystemTraits traits{.driven = equations.driven,
                        .damped = equations.damped,
                        .has_energy_bound = has_flip_barrier(equations)};
    if (!equations.conserves_energy()) traits.invariants = "the integration";
    if (given_.flip) traits.flip.title = fmt::format("Time until {} flips", name_of(*given_.flip));
    for (const auto& [name, condition] : table.events) traits.outcomes.push_back(name);
    for (std::size_t i = 0; table.events.empty() && i < table.angles.size(); ++i) {
      traits.outcomes.push_back(table.angles[i] + ", counter-clockwise");
      traits.outcomes.push_back(table.angles[i] + ", clockwise");
    }
    return traits;
  }

  /// A swing that is always at its quickest loses a millionth of its energy in each step of that
  /// pace. Over thousands of steps that would carry it from one torus to the next.
  double natural_step(const Start& /*start*/, Angles /*angles*/) const override {
    const MapTraits map = traits_of(map_);
    const bool is_long = given_.t_max > 1000 * pace().step && !map.times_an_event && !map.has_twin;
    return is_long && pace().is_steady && model_->equations.conserves_energy() ? pace().step / 2
                                                                               : pace().step;
  }

  /// The rates are those of the default double pendulum, at this system's pace.
  Scales scales(const Start& start) const override {
    const auto [step, position, rate, is_steady] = pace();
    const double quickness = std::isinf(step) ? 1 : Experiment{}.dt / step;
    std::vector<double> sizes(model_->definition->quantities() + 1);
    for (std::int32_t i = 0; i < model_->equations.count; ++i) {
      sizes[i] = model_->equations.is_angle[i] ? 1 : position;
      sizes[model_->equations.count + i] = rate;
    }
    sizes.back() = std::abs(start.back().hi);
    return {.small_rate = quickness,
            .small_value = std::min(sizes.front(), rate),
            .turning_rate = 3 * quickness,
            .event_rate = 3 * quickness,
            .quantities = sizes};
  }

  std::string caption(const Start& start, std::span<const std::int32_t> axes) const override {
    constexpr std::size_t most_values = 6;
    const Definition& definition = *model_->definition;
    std::vector<std::string> parts{definition.table.name.empty() ? "A system"
                                                                 : definition.table.name};
    for (std::int32_t i = 0; i < definition.quantities(); ++i) {
      const std::int32_t quantity = (i + 2 * definition.count()) % definition.quantities();
      const bool is_in_title = axes.empty() && quantity < definition.count();
      if (is_in_title || std::ranges::count(axes, quantity) > 0) continue;
      if (const auto value = notable_value(quantity, start[quantity].hi)) {
        parts.push_back(
            parts.size() > most_values ? "…" : fmt::format("{} = {}", name_of(quantity), *value));
      }
      if (parts.size() > most_values + 1) break;
    }
    if (given_.solved && std::ranges::count(axes, definition.quantities()) == 0) {
      parts.push_back(fmt::format("E = {:g}", start.back().hi));
    }
    return fmt::to_string(fmt::join(parts, ", "));
  }

  std::unique_ptr<Trajectory> trajectory(const Experiment& experiment,
                                         const Starts& starts) const override {
    return make_trajectory(model_, experiment, start_at(starts, 0));
  }

  std::unique_ptr<Readout> readout(const Experiment& /*experiment*/,
                                   const Starts& starts) const override {
    return make_readout(*model_, start_at(starts, 0));
  }

  bool is_symmetric(const Plane& plane) const override {
    return is_mirror_symmetric(model_->equations, plane);
  }

  bool rules_out_event(const Experiment& experiment, const Starts& starts,
                       std::int64_t index) const override {
    const std::shared_ptr<const tape::CompiledTrial> trial = model_->trial(experiment);
    const auto release =
        releases_.get(trial, 0, [&] { return std::make_shared<Runner>(trial->release); });
    const Runner::Words inputs = release_inputs(model_->equations, start_at(starts, index));
    return release->run_one(inputs).back() == static_cast<double>(Status::never);
  }

  Warning precision_shortfall(const Experiment& experiment, const Start& /*start*/) const override {
    const bool is_long = experiment.t_max / experiment.dt > 0x1p18;
    if (experiment.precision != Precision::f32 || !model_->motion.has_time() || !is_long) return {};
    return "in f32, t is too coarse after so many steps; use --precision f64";
  }

 private:
  const Pace& pace() const {
    std::call_once(pace_once_,
                   [&] { pace_ = pace_of(model_->motion, sample_, map_, given_.t_max); });
    return pace_;
  }

  std::string name_of(std::int32_t quantity) const {
    const SystemTable& table = model_->definition->table;
    const std::int32_t count = model_->equations.count;
    if (quantity >= 2 * count) return table.parameters[quantity - 2 * count].name;
    if (quantity < count) return table.coordinates[quantity];
    const std::string& name = table.coordinates[quantity - count];
    return given_.is_momentum[quantity - count] ? "p_" + name : name + "_dot";
  }

  /// None for a default, unless that is one of only a few parameters.
  std::optional<std::string> notable_value(std::int32_t quantity, double number) const {
    const Definition& definition = *model_->definition;
    const std::int32_t parameter = quantity - 2 * definition.count();
    if (const std::optional<Formula>& formula = given_.formulas[quantity]) {
      const bool is_given =
          parameter >= 0 && formula->text() != definition.defaults[parameter].text();
      return is_given ? std::optional(formula->text()) : std::nullopt;
    }
    if (parameter < 0 && number == 0) return std::nullopt;
    if (parameter >= 0 && definition.defaults.size() > 5) {
      const std::vector<Token>& usual = definition.defaults[parameter].tokens();
      if (usual.size() == 1 && usual[0].name.empty() && usual[0].number.hi == number) {
        return std::nullopt;
      }
    }
    return fmt::format("{:g}", number);
  }

  std::shared_ptr<const Model> model_;
  Given given_;
  std::vector<Start> sample_;
  MapKind map_;
  mutable std::once_flag pace_once_;
  mutable Pace pace_{};
  mutable CodeCache<int, Runner> releases_;
};

}  // namespace

std::shared_ptr<const System> make_system(std::shared_ptr<const Definition> definition,
                                          const Given& given, const Scope& scope) {
  return std::make_shared<LagrangianSystem>(std::move(definition), given, scope);
}

}  // namespace chaosmap::lagrangian
