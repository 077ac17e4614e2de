#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

#include "base/forecast.h"
#include "plan/cost.h"
#include "support/maps.h"
#include "support/refusal.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// Notes the progress before and after each batch.
struct Witness final : Backend {
  Tally run(const Batch& batch, Progress& progress) override {
    seen.push_back(progress.finished);
    const Tally tally = fastest_cpu().run(batch, progress);
    seen.push_back(progress.finished);
    return tally;
  }
  std::string description() const override { return "witness"; }

  std::vector<double> seen;
};

TEST(Progress, NeverRunsBackwardsAndEndsOnlyWithTheWork) {
  for (const std::string settings :
       {"map=lyapunov size=6 t-max=12 verify=on", "size=24 refine=on"}) {
    Witness witness;
    map_of(plan_of(settings), witness);  // This checks where it ends.
    const std::vector<double>& seen = witness.seen;
    ASSERT_GT(seen.size(), 4);
    EXPECT_TRUE(std::ranges::is_sorted(seen)) << settings;
    EXPECT_LT(seen[seen.size() - 2], seen.back()) << settings;
  }
}

TEST(Forecast, WarnsOnceOfHoursAndNeverOfMinutes) {
  Forecast slow;
  slow.update(1e-6, 0.1);
  EXPECT_EQ(slow.take_warning("why"), std::nullopt);
  slow.update(1e-6 + 1.0 / 7200, 1.1);
  EXPECT_THAT(slow.take_warning("why"), Optional(HasSubstr("take 1 h 59 min: why")));
  EXPECT_EQ(slow.take_warning("why"), std::nullopt);
  EXPECT_EQ(slow.text(), "0%, 1 h 59 min left");

  Forecast quick;
  quick.update(0.01, 2);
  EXPECT_EQ(quick.take_warning("why"), std::nullopt);
  EXPECT_EQ(quick.text(), "1%, 3 min 18 s left");
}

TEST(Cost, IsBlamedOnTheSettingThatAddsTheMost) {
  const auto blame = [](const std::string& settings) {
    return chief_cost(cost_factors(plan_of(settings)));
  };
  EXPECT_THAT(blame("m1=1e-5 l2=2 size=2048"), HasSubstr("--m1 1e-5 needs a step of"));
  EXPECT_THAT(blame("theta=1 x=alpha x-range=0:1e4"), HasSubstr("--x-range 0:1e4 needs a step"));
  EXPECT_THAT(blame("t-max=1e6 m1=0.5"), HasSubstr("--t-max 1e6 makes"));
  EXPECT_THAT(blame("dt=1e-7 t-max=60"), HasSubstr("--dt 1e-7 makes up to 600 M steps"));
  EXPECT_THAT(blame("size=50000 samples=2"), HasSubstr("--size 50000 --samples 2 makes 10 G"));
  EXPECT_THAT(blame("center=2,1 span=1e-20"), HasSubstr("f64x2"));
  EXPECT_THAT(blame("refine=on"), HasSubstr("--refine"));
}

TEST(Limits, AreShownToBePassedHoweverNarrowly) {
  expect_refusal("t-max=1.001e7", "1.001e+09 steps", "the limit is 1e+09");
  expect_refusal("t-max=10000001", "1.0000001e+09 steps", "the limit is 1e+09");
}

}  // namespace
}  // namespace chaosmap::test
