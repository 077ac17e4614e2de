// The engine, on a system of which it has never heard. Each truth is the oscillator's closed form.

#include "systems/oscillator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "base/errors.h"
#include "base/npy_reader.h"
#include "compute/cluster/message.h"
#include "compute/cluster/remote.h"
#include "features/animate/film.h"
#include "features/render/evaluate.h"
#include "features/render/render.h"
#include "features/trace/trace.h"
#include "output/held_map.h"
#include "output/recipe_file.h"
#include "recipe/toml.h"
#include "support/maps.h"
#include "support/reference.h"
#include "support/scratch.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string window = "x-range=-0.9:0.9 y-range=-4:4 t-max=4 ";

Recipe spring(const std::string& settings) { return recipe_of(settings, oscillator_schema()); }

/// When q = amplitude * cos(w t - phase) first reaches 1.
double time_to_wall(double q, double v, double k = 4) {
  const double w = std::sqrt(k);
  const double amplitude = std::hypot(q, v / w);
  if (amplitude < 1) return INFINITY;
  const double angle = std::atan2(v / w, q) - std::acos(1 / amplitude);
  return (angle < 0 ? angle + 2 * std::numbers::pi : angle) / w;
}

HeldMap held(const std::string& settings) {
  Progress progress;
  return {computed_source(make_plan(spring(settings)), std::array{&fastest_cpu()}), progress};
}

RenderReport render(const std::string& settings, const Destinations& destinations) {
  Progress progress;
  return Render(spring(settings), destinations).run(choose_processor({.backend = "cpu"}), progress);
}

TEST(Oscillator, ItsMapHoldsTheTimesToTheWall) {
  const HeldMap map = held(window + "size=9x8 precision=f64");
  EXPECT_EQ(map.plan().experiment.dt, 0.02);
  EXPECT_FALSE(map.plan().mirrored);  // The window is symmetric, but the wall is on one side.
  EXPECT_GT(map.contents().outcomes.never, 0);
  EXPECT_GT(map.contents().outcomes.measured, 0);
  const auto& values = std::get<std::vector<double>>(map.results().values);
  for (int i = 0; i < 72; ++i) {
    const double truth = time_to_wall(map.x()[i % 9], map.y()[i / 9]);
    // RK4's phase error is (w dt)^4 / 120 = 2e-8 a radian, and a graze of the wall magnifies it.
    EXPECT_TRUE(values[i] == truth || std::abs(values[i] - truth) < 1e-6) << i;
  }
}

TEST(Oscillator, AParameterCanBeAnAxisOrAnArray) {
  const HeldMap map =
      held("v=7 x=k x-range=1:9 x-scale=log y=q y-range=0:0.5 size=3x1 precision=f64");
  const std::vector<double> k = map.x();
  const std::vector<SettingValues> arrays{{"k", k}};
  const EnsemblePlan plan = plan_ensemble(spring("v=7 q=0.25 precision=f64"), spring(""), arrays);
  Progress progress;
  const Evaluated evaluated = evaluate(plan, std::array{&fastest_cpu()}, progress);
  for (int i = 0; i < 3; ++i) {
    for (const HeldResults* results : {&map.results(), &evaluated.results}) {
      // Under a radian of that phase error.
      EXPECT_NEAR(std::get<std::vector<double>>(results->values)[i], time_to_wall(0.25, 7, k[i]),
                  2e-8);
    }
  }
}

TEST(Oscillator, ItsPictureCarriesARecipeThatOnlyItCanRead) {
  const Scratch scratch;
  render(window + "size=64 annotate=on k=9", {.picture = scratch / "first.png"});
  const Recipe carried = load_recipe(scratch / "first.png", oscillator_schema());
  EXPECT_EQ(carried.text("k"), "9");
  Progress progress;
  Render(carried, {.picture = scratch / "second.png"})
      .run(choose_processor({.backend = "cpu"}), progress);
  EXPECT_EQ(contents(scratch / "first.png"), contents(scratch / "second.png"));

  EXPECT_THAT([] { spring("m1=2"); }, ThrowsMessage<BadInput>(HasSubstr("unknown setting")));
  EXPECT_THAT([] { spring("map=tension"); },
              ThrowsMessage<BadInput>(HasSubstr("must be flip, divergence or separation")));
  EXPECT_NE(spring("").fingerprint(), "cbf29ce484222325");  // That of the default pendulum.
}

TEST(Oscillator, VerifyDoubtsALongStepAndRefineCorrectsIt) {
  const std::string coarse = window + "size=8 dt=0.2 tolerance=1e-6 ";
  EXPECT_GT(held(coarse + "verify=on").contents().unconfirmed, 16);
  EXPECT_EQ(held(window + "size=8 verify=on").contents().unconfirmed, 0);

  const HeldMap refined = held(coarse + "refine=on");
  EXPECT_EQ(refined.contents().unconfirmed, 0);
  const auto& values = std::get<std::vector<double>>(refined.results().values);
  for (int i = 0; i < 64; ++i) {
    const double truth = time_to_wall(refined.x()[i % 8], refined.y()[i / 8]);
    EXPECT_TRUE(values[i] == truth || std::abs(values[i] / truth - 1) < 1e-6) << i;
  }
}

TEST(Oscillator, AStoreResumesWithOnlyItsMissingChunk) {
  const Scratch scratch;
  const std::string settings = window + "size=600x2 verify=on";
  const RenderReport whole = render(settings, {scratch / "whole.png", scratch / "map.zarr"});
  ASSERT_TRUE(std::filesystem::remove(scratch / "map.zarr/values/c/0/1"));

  const RenderReport rest = render(settings, {scratch / "resumed.png", scratch / "map.zarr"});
  EXPECT_EQ(whole.verification.samples(), 1200);
  EXPECT_EQ(rest.verification.samples(), 2 * chunk_side);
  EXPECT_EQ(contents(scratch / "resumed.png"), contents(scratch / "whole.png"));
  EXPECT_THAT([&] { render(settings + " k=5", {.data = scratch / "map.zarr"}); },
              ThrowsMessage<BadInput>(HasSubstr("k is 4 there and 5 here")));
}

TEST(Oscillator, ATraceFollowsItsCosine) {
  const Scratch scratch;
  Trace trace(spring("q=0.5 v=3 t-max=5 verify=on"),
              {.every = "0.25", .csv = scratch / "trace.csv", .figure = scratch / "trace.svg"});
  Progress progress;
  const TraceReport report = trace.run(fastest_cpu(), progress);

  const std::vector<Row> rows = parse_csv(contents(scratch / "trace.csv"));
  ASSERT_EQ(rows.size(), 21);
  for (const Row& row : rows) {
    // Ten radians of RK4's phase error, at an amplitude of 1.6.
    EXPECT_NEAR(row["q"], 0.5 * std::cos(2 * row["t"]) + 1.5 * std::sin(2 * row["t"]), 4e-7);
    EXPECT_NEAR(row["energy"], 5, 1e-7);
  }
  ASSERT_EQ(report.spectrum.size(), 2);
  EXPECT_NEAR(report.spectrum[0] + report.spectrum[1], 0, 1e-14);  // Area is conserved.

  const TraceCheck check = report.check.value_or(TraceCheck{});
  EXPECT_EQ(check.until, 5);
  EXPECT_NEAR(check.flip.value_or(Confirmed<Outcome>{}).value.value, time_to_wall(0.5, 3), 1e-12);
  EXPECT_THAT(summary_of(trace.plan(), report), HasSubstr("q = 0.5, v = 3\n"));
  EXPECT_THAT(contents(scratch / "trace.svg"), HasSubstr("A spring of 4 N/m"));
}

TEST(Oscillator, ATraceOfAPixelHasTheMapsBits) {
  const HeldMap map = held(window + "size=8 precision=f64");
  Progress progress;
  const TraceReport report =
      Trace(map.plan().recipe, {.pixel = "6,1"}).run(fastest_cpu(), progress);
  EXPECT_EQ(report.flip.value, std::get<std::vector<double>>(map.results().values)[14]);
  EXPECT_TRUE(std::isfinite(report.flip.value));
}

TEST(Oscillator, ItSwingsInAFilm) {
  const auto film = make_film(spring("q=1 t-max=pi/2 size=100"),
                              {.kind = "swing", .frames = "2", .neighbours = "0", .trail = "0"});
  Progress progress;
  const std::array backends{&fastest_cpu()};
  const Image first = film->draw(0, backends, progress).image;
  const Image last = film->draw(1, backends, progress).image;
  // In half a period the mass goes from one side to the other.
  EXPECT_GT(first.row(50)[95].r, 200);
  EXPECT_LT(first.row(50)[4].r, 100);
  EXPECT_GT(last.row(50)[4].r, 200);
}

TEST(Oscillator, AnotherRankComputesATileAlike) {
  const Recipe recipe = spring(window + "size=5x4 precision=f64");
  const MapPlan plan = make_plan(recipe);
  const std::vector<double> whole = map_of(plan).values;

  Progress progress;
  const std::string message =
      Responder(draft_plan(recipe), fastest_cpu())
          .answer(encode(TileRequest{format_recipe(plan.recipe), {}, {3, 0, 2, 1}}), progress);
  const RankReply reply = decode_reply(message);
  ASSERT_EQ(reply.failure, "");
  EXPECT_TRUE(
      std::ranges::equal(reply.results.at(0).at(0), as_bytes(std::span(whole).subspan(3, 2))));
  EXPECT_EQ(reply.work.tally.measured, 2);
}

TEST(Bands, MayHaveSeveralValuesToASample) {
  const Scratch scratch;
  const MapPlan plan = make_plan(spring(window + "size=3x2 precision=f64"));
  const std::vector<Status> status(6, Status::value);
  std::vector<double> pairs;
  for (const double first : {0.1, 0.2, 0.4, 0.8, 1.6, 3.2})
    pairs.insert(pairs.end(), {first, -first});

  const auto read = [&](Progress& /*progress*/, const TakeBand& take) {
    take({.values = pairs, .status = status, .channels = 2});
    return Drift();
  };
  NpySink npy(plan, scratch / "values.npy", 2);
  Progress progress;
  EXPECT_EQ(transfer({plan, read}, npy, progress).outcomes.measured, 6);

  const std::string file = contents(scratch / "values.npy");
  EXPECT_THAT(file, HasSubstr("'shape': (2, 3, 2)"));
  EXPECT_EQ(file.substr(128), std::string(reinterpret_cast<const char*>(pairs.data()), 96));
}

}  // namespace
}  // namespace chaosmap::test
