// A stored map that is taken to a later t-max has the bits of a fresh run.

#include "features/render/reuse.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "backends/backend_suite.h"
#include "support/stores.h"

namespace chaosmap::test {
namespace {

struct Extended {
  double share_computed;
  std::string warning;
};

/// Expects the bits of a fresh run with the same settings.
Extended extend(const std::filesystem::path& store, const std::string& settings,
                const std::string& t_max, Backend& backend = fastest_cpu()) {
  SCOPED_TRACE(settings);
  const MapPlan plan = make_plan(recipe_to_reuse(store, recipe_of("t-max=" + t_max)));
  Reuse reuse(store, plan);
  const Map map = map_of(plan, reuse.before(std::array{&backend}), {.band_samples = 700});
  const Map fresh = map_of(make_plan(any_recipe_of(settings + " t-max=" + t_max)));
  expect_same_map(map, fresh);
  EXPECT_EQ(map.tally.measured, fresh.tally.measured);
  EXPECT_EQ(map.verification.unconfirmed(), fresh.verification.unconfirmed());
  return {reuse.share_computed(), reuse.warnings().empty() ? "" : reuse.warnings().front()};
}

Extended extended(const std::string& settings, const std::string& from, const std::string& to,
                  Backend& backend = fastest_cpu()) {
  const Scratch scratch;
  render_data(settings + " t-max=" + from, scratch / "map.zarr");
  return extend(scratch / "map.zarr", settings, to, backend);
}

TEST_P(AnyBackend, AReusedMapHasTheBitsOfAFreshOne) {
  for (const std::string settings :
       {"size=9x8 precision=f32 dt=0.05", "size=7 center=2,1 precision=f32 dt=0.05 verify=on",
        "system=chain-2 size=8 energy=30 precision=f32 dt=0.05"}) {
    EXPECT_LT(extended(settings, "1.52", "2", backend()).share_computed, 0.8) << settings;
  }
}

TEST(Reuse, ComputesOnlyWhatIsOpen) {
  const std::string settings = "size=40 precision=f32";
  const Map earlier = map_of(plan_of(settings));
  EXPECT_DOUBLE_EQ(extended(settings, "30", "40").share_computed,
                   static_cast<double>(earlier.tally.not_yet) / 1600);
}

/// With steps so long, many events lie in the last one, many runs fail, and checks disagree.
TEST(Reuse, ComputesAgainWhatTheEndOfTheEarlierRunCouldHaveChanged) {
  for (const std::string more :
       {"precision=f32", "precision=f64 center=1,1", "precision=f32 verify=on tolerance=0.2",
        "precision=f32 map=divergence epsilon=0.1", "precision=f32 flip=elbow damping=0.1"}) {
    for (const char* from : {"0.93", "1.2", "2.00001"}) {
      const Extended found = extended("size=44 dt=0.1 " + more, from, "3");
      EXPECT_LT(found.share_computed, 1) << more;
      EXPECT_EQ(found.warning, "");
    }
  }
}

TEST(Reuse, KeepsLabelsUnlessOneCouldBeFromAShortenedStep) {
  const std::string exits = "system=henon-heiles size=24 precision=f32 dt=0.1";
  EXPECT_LT(extended(exits, "10", "20").share_computed, 0.6);
  const Extended cut = extended(exits, "10.05", "20");
  EXPECT_EQ(cut.share_computed, 1);
  EXPECT_THAT(cut.warning, testing::HasSubstr("a whole number of steps"));

  EXPECT_LT(extended("map=outcome size=24 precision=f32 verify=on", "3", "5").share_computed, 0.6);
  EXPECT_LT(extended("system=duffing map=basin size=16 precision=f32", "70", "100").share_computed,
            0.6);
}

TEST(Reuse, SaysWhyItCannotKeepValues) {
  using testing::HasSubstr;
  EXPECT_THAT(extended("size=8", "30", "60").warning, HasSubstr("give --precision f32"));
  EXPECT_THAT(extended("size=8 precision=f32 dt=0.05", "0.03", "1").warning,
              HasSubstr("other steps"));
  const Extended refined = extended("size=8 precision=f32 refine=on", "2", "3");
  EXPECT_THAT(refined.warning, HasSubstr("refined"));
  EXPECT_LT(refined.share_computed, 1);  // A start that can never flip stays so.
}

TEST(Reuse, ComputesChunksThatAreMissingDamagedOrOutOfPlace) {
  const Scratch scratch;
  const std::string settings = "size=1100x2 y-range=1:2 precision=f32 dt=0.05";
  const std::filesystem::path store = scratch / "map.zarr";
  render_data(settings + " t-max=2", store);
  const double whole = extend(store, settings, "3").share_computed;
  std::filesystem::remove(store / "status/c/0/0");
  write_file(store / "values/c/0/1", "torn");
  write_file(store / "values/c/0/3", contents(store / "values/c/0/2"));
  EXPECT_GT(extend(store, settings, "3").share_computed, std::max(whole, 0.69));
}

}  // namespace
}  // namespace chaosmap::test
