// Tiles that are coloured and compressed where they were computed.

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "output/sink.h"
#include "output/style.h"
#include "support/renders.h"

namespace chaosmap::test {
namespace {

/// By way of a whole picture in memory, which shares neither the cuts nor the mirror's strips.
std::string png_from_values(const std::string& settings) {
  const MapPlan plan = resolved_plan(recipe_of(settings));
  PictureSink sink(plan);
  Progress progress;
  const std::vector backends{&fastest_cpu()};
  transfer(computed_source(plan, backends), sink, progress);
  return sink.png();
}

TEST(Encoding, APngHasTheSameBytesWhoeverMadeItsStrips) {
  Processor several = cpu_processor(1);
  several.others.push_back(cpu_processor(1).backend);
  several.others.push_back(cpu_processor(3).backend);
  for (const std::string shape :
       {"size=1", "size=31x17", "size=22000x19", "size=22000x18 center=1,1",
        "size=9000x23 samples=2", "size=40x7 samples=3 precision=f64", "size=50x9 verify=on",
        "size=64x33 annotate=on"}) {
    SCOPED_TRACE(shape);
    const std::string settings = "t-max=1.5 dt=0.1 " + shape;
    const std::string expected = png_from_values(settings);
    EXPECT_TRUE(rendered(settings, cpu_processor()) == expected);
    EXPECT_TRUE(rendered(settings, several) == expected);
    EXPECT_TRUE(rendered(settings, several, "map.png", "map.npy") == expected);
  }
}

TEST(Encoding, AMirrorImageOnTheDiskComesBackAsItWent) {
  const Scratch scratch;
  const MapPlan plan = plan_of("size=22000x19 t-max=1.5 dt=0.1");
  const auto strips_with = [&](const ComputeLimits& limits) {
    MapPlan colored = plan;
    const Encoding encoding{.values = false, .picture = {{resolve_colors(colored), 1, true}}};
    std::vector<std::string> strips;
    Progress progress;
    compute(
        plan, std::vector{&fastest_cpu()}, progress,
        [&](const Band& band) {
          strips.insert(strips.end(), band.picture.begin(), band.picture.end());
        },
        limits, nullptr, encoding);
    EXPECT_EQ(progress.finished, starts_to_run(plan, limits, encoding));
    return strips;
  };
  const std::vector unmirrored = strips_with({.mirror_samples = 0});
  EXPECT_EQ(unmirrored.size(), 7);
  EXPECT_TRUE(strips_with({.band_samples = 1, .mirror_samples = 0, .spill = scratch.path()}) ==
              unmirrored);
}

TEST(Encoding, ValuesInF32StayFloats) {
  for (const bool single : {true, false}) {
    const MapPlan plan = plan_of(single ? "size=4 precision=f32" : "size=4 precision=f64");
    Progress progress;
    std::size_t bytes = 0;
    compute(plan, std::vector{&fastest_cpu()}, progress,
            [&](const Band& band) { bytes += band.values.bytes().size(); });
    EXPECT_EQ(bytes, single ? 64 : 128);
  }
}

TEST(Encoding, TheMirrorIsUsedOnlyWhereItPays) {
  const auto share_to_run = [](const std::string& data, double speed) {
    const Scratch folder;
    Processor processor = cpu_processor();
    processor.speed = {speed, speed};
    Render render(recipe_of("size=4096"), {.data = folder / data});
    render.prepare(processor, Progress());
    return static_cast<double>(render.starts_to_run()) / (4096 * 4096);
  };
  for (const std::string data : {"map.npy", "map.zarr"}) {
    EXPECT_EQ(share_to_run(data, 6e8), 0.5) << "two cores";
    EXPECT_EQ(share_to_run(data, 6e11), 1) << "several large GPUs";
  }
}

}  // namespace
}  // namespace chaosmap::test
