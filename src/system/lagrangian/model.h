#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <tuple>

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

  const std::shared_ptr<const Definition> definition;
  const Equations equations;
  const Motion motion;

 private:
  using Key =
      std::tuple<MapKind, double, double, double, double, Precision, Integrator, bool, bool>;

  void check_inertia() const;

  std::size_t stage_operations_;
  mutable std::mutex mutex_;
  mutable std::map<Key, std::shared_ptr<const TrialPrograms>> programs_;
};

}  // namespace chaosmap::lagrangian
