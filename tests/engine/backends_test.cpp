// Several back ends on one map, in bands or into a store.

#include <gmock/gmock.h>

#include <omp.h>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <thread>

#include "base/errors.h"
#include "compute/store_filler.h"
#include "support/stores.h"

namespace chaosmap::test {
namespace {

/// A CPU that is slow to answer, and can be made to fail.
class Hand final : public Backend {
 public:
  Hand(int milliseconds, std::int64_t min_batch_size)
      : delay_(milliseconds), min_batch_size_(min_batch_size) {}

  Tally run(const Batch& batch, Progress& progress) override {
    std::this_thread::sleep_for(delay_);
    if (++batches == fails_at) throw std::runtime_error("out of order");
    return cpu_.run(batch, progress);
  }
  std::string description() const override { return "hand"; }
  std::int64_t min_batch_size() const override { return min_batch_size_; }

  int batches = 0, fails_at = 0;

 private:
  CpuBackend cpu_{instruction_sets().front(), 1};
  std::chrono::milliseconds delay_;
  std::int64_t min_batch_size_;
};

Map contents_of(const StoreFiller& filler) {
  Map map;
  filler.read_back(Progress(), [&](const Band& band) { map.append(band); });
  return map;
}

TEST(Backends, DeliversBandsInOrderHoweverTheyFinish) {
  const Scratch scratch;
  for (const std::string settings : {"center=1,1", "", "verify=on", "refine=on"}) {
    const MapPlan plan = plan_of("size=23x41 t-max=3 dt=0.05 " + settings);
    Hand slow(20, 1);
    Hand quick(1, 1);
    Hand hungry(2, 200);
    const std::vector<Backend*> backends{&slow, &quick, &hungry};
    // The mirror's half goes through a file.
    const Map shared =
        map_of(plan, backends, {.band_samples = 100, .mirror_samples = 0, .spill = scratch.path()});
    const Map alone = map_of(plan);
    expect_same_map(shared, alone);
    EXPECT_EQ(shared.tally.steps, alone.tally.steps);
    EXPECT_GT(quick.batches, 0);
    EXPECT_GT(hungry.batches, 0);
  }
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(Backends, OneFailureStopsThemAllWithItsCause) {
  Hand good(5, 1);
  Hand bad(1, 1);
  bad.fails_at = 2;
  const std::vector<Backend*> backends{&good, &bad};
  Progress progress;
  EXPECT_THAT(
      [&] { compute(plan_of("size=1x900 t-max=1"), backends, progress, [](const Band&) {}); },
      testing::ThrowsMessage<std::runtime_error>(testing::StrEq("out of order")));
}

TEST(StoreFiller, StoresTheBitsOfAPlainRunAtAwkwardSizes) {
  for (const std::string settings :
       {"size=1", "size=257x3 center=1,1", "size=3x513", "size=300x515", "size=2x512 verify=on",
        "size=260x2 x=l2 x-range=1:2 theta=2 refine=on"}) {
    SCOPED_TRACE(settings);
    const Scratch scratch;
    const MapPlan plan = plan_of("t-max=0.5 dt=0.1 " + settings);
    Hand small(1, 1);
    Hand hungry(1, 1 << 18);
    Progress progress;
    Verification verification;
    StoreFiller filler(plan, scratch / "map.zarr", progress);
    const std::int64_t to_run = filler.starts_to_run();
    const Tally tally =
        filler.fill(std::vector<Backend*>{&hungry, &small}, progress, verification).tally;

    const Map expected = map_of(plan);
    expect_same_map(contents_of(filler), expected);
    EXPECT_EQ(tally.measured, expected.tally.measured);
    EXPECT_EQ(tally.starts(), plan.samples());
    EXPECT_EQ(progress.finished, to_run);
  }
}

TEST(StoreFiller, KeepsWhatWasFinishedAndComputesOnlyTheRest) {
  const Scratch scratch;
  const MapPlan plan = plan_of("size=1024x2 center=1,1 t-max=1");
  omp_set_num_threads(1);  // A tile has a chunk for each thread.
  Hand hand(0, 1);
  hand.fails_at = 4;
  const std::vector<Backend*> backends{&hand};
  Verification verification;
  {
    Progress progress;
    StoreFiller filler(plan, scratch / "map.zarr", progress);
    EXPECT_THROW(filler.fill(backends, progress, verification), std::runtime_error);
    EXPECT_THAT(filler.resume_note(), testing::HasSubstr("3 of 4 chunks"));
  }
  Progress progress;
  StoreFiller filler(plan, scratch / "map.zarr", progress);
  filler.fill(backends, progress, verification);
  EXPECT_EQ(progress.finished, 512);
  expect_same_map(contents_of(filler), map_of(plan));
}

}  // namespace
}  // namespace chaosmap::test
