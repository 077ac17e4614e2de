#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "system/lagrangian/trial.h"
#include "systems/compiled/kernels.h"

namespace chaosmap::lagrangian {

inline constexpr std::size_t max_stage_operations = 20'000;

/// A system's equations for the starts of one scope, and the programs that have been made of them.
class Model final : public CompiledKernels {
 public:
  /// Throws BadInput.
  Model(std::shared_ptr<const Definition> system, const Given& given,
        std::span<const Start> corners);

  std::shared_ptr<const TrialPrograms> programs(const Experiment& experiment) const;
  std::shared_ptr<const tape::CompiledTrial> trial(const Experiment& experiment) const override {
    return programs(experiment);
  }
  KernelCost cost(const Experiment& experiment) const override;

  /// The same system, for starts whose first quantities are the coordinates and the rates as they
  /// stand. Its equations have the drive's `period`, if there is one. Throws BadInput.
  std::shared_ptr<const Model> from_states() const;

  const std::shared_ptr<const Definition> definition;
  const Equations equations;
  const Motion motion;

 private:
  void check_inertia() const;

  std::vector<Start> corners_;
  std::size_t stage_operations_;
  mutable std::mutex mutex_;
  mutable std::map<Experiment, std::shared_ptr<const TrialPrograms>> programs_;
};

/// Tells the starts that have their energy from those that are forbidden.
std::function<bool(const Start&)> test_of_allowed(std::shared_ptr<const Model> model);

}  // namespace chaosmap::lagrangian
