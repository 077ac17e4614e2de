// The same recipe gives the same bits, however the work is done.

#include <thread>

#include "backends/backend_suite.h"
#include "base/errors.h"
#include "integrate/trial-inl.h"
#include "systems/double_pendulum/dispatch-inl.h"
#include "systems/double_pendulum/flip-inl.h"

namespace chaosmap::test {
namespace {

Map on_one_scalar_thread(const std::string& settings) {
  CpuBackend scalar(instruction_sets().back(), 1);
  return map_of(plan_of(settings), scalar);
}

TEST_P(AnyBackend, EveryKindOfMapHasTheScalarBits) {
  // Ten seconds of chaos carry a difference in any last bit into the value.
  for (const std::string precision : {"f32", "f64"}) {
    for (const std::string kind :
         {"flip=either", "flip=upper alpha=1", "flip=lower model=rods l2=0.7",
          "flip=elbow m1=3 omega2=-2", "dt=0.2", "map=divergence", "map=separation model=rods",
          "map=lyapunov l1=0.1 l2=0.1 dt=0.005", "map=energy-error dt=0.03"}) {
      const std::string settings =
          "size=13x11 center=0.3,-0.2 t-max=10 precision=" + precision + " " + kind;
      const Map expected = on_one_scalar_thread(settings);
      const Map actual = map(settings);
      EXPECT_TRUE(same_bits(actual.values, expected.values)) << settings;
      EXPECT_EQ(actual.status, expected.status);
      EXPECT_EQ(actual.tally.drifted, expected.tally.drifted);
      EXPECT_EQ(actual.tally.steps, expected.tally.steps);
    }
  }
}

TEST_P(AnyBackend, AwkwardSizesAndBandsHaveTheScalarBits) {
  for (const std::string size : {"1", "1x37", "37x1", "2", "31x17", "129x3"}) {
    const std::string settings = "x-range=1:3 t-max=2.005 size=" + size;
    const Map expected = on_one_scalar_thread(settings);
    EXPECT_TRUE(same_bits(map(settings).values, expected.values)) << size;
    EXPECT_TRUE(same_bits(map_of(plan_of(settings), backend(), {.band_samples = 100}).values,
                          expected.values))
        << size;
  }
}

TEST_P(AnyBackend, LanesGiveWhatOnePendulumAloneGives) {
  // The whole of a back end's job, with no lanes, queues or launches to get wrong.
  const MapPlan plan = plan_of("size=9 center=2,1 t-max=5");
  const physics::Trial<physics::PlainMotion, physics::ArmFlip<FlipRule::either>, float> trial(
      pendulum_experiment_of(plan));
  std::vector<double> expected;
  std::int64_t all_steps = 0;
  for (int i = 0; i < 81; ++i) {
    auto [state, energies, status] = trial.release(plan.starts(), i);
    const bool ruled_out = status == Status::never;
    int steps = 0;
    for (; steps < trial.whole_steps() && !trial.happened(state, trial.step(state)); ++steps) {
      state = trial.step(state);
    }
    expected.push_back(
        trial.judge(trial.settle(state, trial.next_length(steps)), steps, energies).value);
    all_steps += ruled_out ? 0 : steps + 1;
  }
  const Map actual = map_of(plan, backend());
  EXPECT_TRUE(same_bits(actual.values, expected));
  EXPECT_EQ(actual.tally.steps, all_steps);
}

TEST_P(AnyBackend, CancellingEndsABatchThatWouldRunForDays) {
  MapPlan plan = plan_of("size=32 span=0.5 t-max=1e7");
  plan.experiment.use_energy_bound = false;
  Progress progress;
  const std::jthread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    progress.cancelled = true;
  });
  EXPECT_THROW(compute(plan, std::array{&backend()}, progress, [](const Band&) { FAIL(); }),
               Interrupted);
}

TEST(CpuBackend, TheThreadCountChangesNoBit) {
  const MapPlan plan = plan_of("size=61x47 center=1,1 t-max=8");
  const Map expected = map_of(plan);
  for (const int threads : {1, 3, 16}) {
    CpuBackend backend(instruction_sets().front(), threads);
    EXPECT_TRUE(same_bits(map_of(plan, backend).values, expected.values)) << threads;
  }
}

TEST(CpuBackend, RefillingKeepsTheLanesFull) {
  CpuBackend backend(instruction_sets().front(), 1);
  const Tally tally = map_of(plan_of("size=128"), backend).tally;
  EXPECT_GT(tally.lanes_full(), 0.95);
  EXPECT_LE(tally.steps, tally.lane_steps);
}

}  // namespace
}  // namespace chaosmap::test
