#include "graphics/picture_writer.h"

#include <gmock/gmock.h>
#include <omp.h>

#include <system_error>
#include <thread>

#include "base/errors.h"
#include "graphics/png_recipe.h"
#include "image/pictures.h"
#include "io/folder_tree.h"
#include "io/small_disk.h"

namespace chaosmap {
namespace {

using test::annotation_with;
using test::contents;
using test::decoded;
using test::ember;
using test::RandomMap;
using test::Tree;
using test::tree_of;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class PictureWriterTest : public testing::Test {
 protected:
  test::Scratch folder;
  std::filesystem::path path = folder / "map.png";
  Annotation fullest =
      annotation_with({{Status::failed, "failed"}, {Status::not_computed, "not computed"}});
};

TEST_F(PictureWriterTest, WholeMultiplesGiveThePaintersPixelsInEveryLosslessFormat) {
  for (const Size size : {Size{1, 1}, {31, 17}, {1, 300}, {257, 2}}) {
    for (const int samples : {1, 3}) {
      const RandomMap map({size.width * samples, size.height * samples});
      for (const char* name : {"map.png", "map.bmp", "map.tga"}) {
        PictureWriter writer(folder / name, ember(), {map.size, size}, {}, "");
        map.feed(writer, 7);
        writer.finish({}, false);
        writer.commit();
        EXPECT_TRUE(decoded(contents(folder / name)) == map.painted(samples)) << name;
      }
    }
  }
}

TEST_F(PictureWriterTest, FewerSamplesThanPixelsAreStretched) {
  const RandomMap map({5, 3});
  PictureWriter writer(path, ember(), {map.size, {10, 9}}, {}, "");
  map.feed(writer, 2);
  writer.finish({}, false);
  writer.commit();
  const Image image = decoded(contents(path));
  const Image samples = map.painted();
  ASSERT_EQ(image.size(), (Size{10, 9}));
  for (int i = 0; i < 90; ++i) EXPECT_EQ(image.pixels()[i], samples.row(i / 30)[i % 10 / 2]);
}

TEST_F(PictureWriterTest, TheMarginsAreThoseOfTheFinalKey) {
  const Annotation keyless = annotation_with({});
  for (const Size size : {Size{1, 1}, {1201, 1003}}) {  // The second takes two strips.
    const RandomMap map(size);
    PictureWriter writer(path, ember(), {size, size}, fullest, "g = 1");
    map.feed(writer, 1000);
    writer.finish(keyless, false);
    writer.commit();
    EXPECT_TRUE(decoded(contents(path)) == annotate(map.painted(), keyless));
    std::ifstream png(path, std::ios::binary);
    EXPECT_EQ(read_png_recipe(png, "map.png", 100), "g = 1");
  }
}

TEST_F(PictureWriterTest, NeitherGroupsNorThreadsChangeAByte) {
  const RandomMap map({1201, 1003});  // Two batches of deflate on one thread, and one on two.
  omp_set_num_threads(1);
  map.save(path, {}, 1003);
  const std::string bytes = contents(path);
  EXPECT_TRUE(decoded(bytes) == map.painted());
  for (const auto& [threads, rows] : {std::pair{1, 1}, {2, 101}, {5, 1002}}) {
    omp_set_num_threads(threads);
    map.save(path, {}, rows);
    EXPECT_TRUE(contents(path) == bytes) << threads << " threads";
  }
}

TEST_F(PictureWriterTest, EachCallMayComeFromAnotherThread) {
  PictureWriter writer(path, ember(), {{9, 4}, {3, 2}}, {}, "");
  for (int y = 0; y < 4; ++y) {
    std::thread([&] {
      writer.add_rows(std::vector(9, 2.5), std::vector(9, Status::value));
    }).join();
  }
  writer.finish({}, false);
  writer.commit();
  EXPECT_EQ(decoded(contents(path)), Image({3, 2}, ember()(2.5)));
}

TEST_F(PictureWriterTest, RowsReachTheDiskLongBeforeTheLast) {
  omp_set_num_threads(1);
  const RandomMap top({1000, 800});
  const Size poster = {1000, 20'000};
  for (const char* name : {"map.png", "map.bmp", "map.tga", "map.dzi", "map.tif"}) {
    PictureWriter writer(folder / name, ember(), {poster, poster}, {}, "");
    const auto overflow = [&] {
      const test::SmallDisk disk(1000);
      top.feed(writer, 100);
    };
    EXPECT_THROW(overflow(), std::system_error) << name;
  }
}

TEST_F(PictureWriterTest, ASizeThatAFormatCannotHoldIsRefusedAtOnce) {
  const auto open = [&](const char* name, Size size, const std::optional<Annotation>& annotation) {
    const PictureWriter writer(folder / name, ember(), {size, size}, annotation, "");
  };
  const auto names_png = ThrowsMessage<InvalidSetting>(AllOf(HasSubstr("size"), HasSubstr(".png")));
  EXPECT_THAT([&] { open("map.jpg", {28'000, 28'000}, {}); }, names_png);
  EXPECT_THAT([&] { open("map.bmp", {28'000, 28'000}, {}); }, names_png);
  EXPECT_THAT([&] { open("map.tga", {65'535, 9}, fullest); }, names_png);
  EXPECT_NO_THROW(open("map.tga", {65'535, 9}, {}));
  EXPECT_NO_THROW(open("map.png", {100'000, 100'000}, fullest));
  EXPECT_THROW(open("map.gif", {9, 9}, {}), InvalidSetting);
  EXPECT_THROW(open("missing/map.dzi", {9, 9}, {}), InvalidSetting);
  EXPECT_EQ(tree_of(folder.path()), Tree{});
}

TEST_F(PictureWriterTest, AFullDiskOrACancellationSparesTheOldPicture) {
  test::write_file(path, "old");
  const RandomMap map({200, 100});
  const auto overflow = [&] {
    const test::SmallDisk disk(1000);
    map.save(path, fullest);
  };
  EXPECT_THROW(overflow(), std::system_error);

  PictureWriter writer(path, ember(), {map.size, map.size}, fullest, "");
  map.feed(writer, 100);
  EXPECT_THROW(writer.finish(fullest, true), Interrupted);
  EXPECT_THROW(writer.commit(), std::logic_error);
  EXPECT_EQ(contents(path), "old");
}

TEST_F(PictureWriterTest, ACancellationIsHeardWhileTheMarginsAreDrawn) {
  // The ramp is asked for colours as the bar is drawn, which stands in for a well-timed Ctrl-C.
  static std::atomic<bool> cancelled;
  Palette palette = ember().palette();
  palette.color_at = [](double /*position*/) {
    cancelled = true;
    return Rgb{};
  };
  fullest.colors = ColorMap(palette, {});
  cancelled = false;

  const RandomMap map({9, 9});
  PictureWriter writer(path, ember(), {map.size, map.size}, fullest, "");
  map.feed(writer, 9);
  EXPECT_THROW(writer.finish(fullest, cancelled), Interrupted);
}

TEST_F(PictureWriterTest, RefusesToFinishWithRowsMissingOrASurpriseAnnotation) {
  const RandomMap half({4, 2});
  PictureWriter writer(path, ember(), {{4, 4}, {4, 4}}, {}, "");
  half.feed(writer, 2);
  EXPECT_THROW(writer.finish({}, false), std::logic_error);
  half.feed(writer, 2);
  EXPECT_THROW(writer.finish(fullest, false), std::logic_error);
}

}  // namespace
}  // namespace chaosmap
