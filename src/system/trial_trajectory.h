#pragma once

#include <cstdint>

#include "integrate/trial-inl.h"
#include "system/trajectory.h"

namespace chaosmap {

/// The Trajectory of a system that is written in C++: it steps a Trial of twins in precision T.
/// The system derives from it, supplies `moment_of` and the tangents, and sets the first `now_`.
template <class Trial, class T>
class TrialTrajectory : public Trajectory {
 public:
  const Moment& now() const override { return now_; }
  bool at_end() const override { return steps_ > schedule_.whole_steps; }
  double next_time() const override {
    return steps_ < schedule_.whole_steps ? (steps_ + 1) * schedule_.dt : schedule_.t_max;
  }

  Moment peek(double t) const override {
    return moment_of(trial_.partial_step(state_, static_cast<T>((t - now_.t) / schedule_.dt)), t);
  }

  void advance() override {
    state_ = steps_ < schedule_.whole_steps
                 ? trial_.step(state_)
                 : trial_.partial_step(state_, trial_.next_length(steps_));
    now_ = moment_of(state_, next_time());
    ++steps_;
  }

 protected:
  using State = typename Trial::template State<T>;

  TrialTrajectory(const auto& experiment, const auto& starts)
      : trial_(experiment), schedule_(experiment), release_(trial_.release(starts, 0)) {}

  Trial trial_;
  Schedule schedule_;
  typename Trial::Release release_;
  State state_ = release_.state;
  Moment now_{};

 private:
  virtual Moment moment_of(const State& state, double t) const = 0;

  std::int32_t steps_ = 0;
};

}  // namespace chaosmap
