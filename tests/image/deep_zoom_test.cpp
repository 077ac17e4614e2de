#include "graphics/deep_zoom.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <omp.h>

#include <cmath>
#include <system_error>

#include "base/errors.h"
#include "graphics/canvas.h"
#include "graphics/png_recipe.h"
#include "image/pictures.h"
#include "io/folder_tree.h"
#include "io/small_disk.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;
using test::contents;
using test::ember;
using test::RandomMap;
using test::Tree;
using test::tree_of;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

Image halved(const Image& image) {
  Resampler<Rgb> halver = Resampler<Rgb>::halving(image.size());
  Image half(halver.pixels());
  Rgb* next = half.row(0).data();
  halver.add_rows(image.pixels(),
                  [&](std::span<const Rgb> rows) { next = std::ranges::copy(rows, next).out; });
  return half;
}

/// As OpenSeadragon works it out.
Image tile_of(const Image& level, int column, int row) {
  const int left = column == 0 ? 0 : 254 * column - 1;
  const int top = row == 0 ? 0 : 254 * row - 1;
  Image tile({std::min(column == 0 ? 255 : 256, level.width() - left),
              std::min(row == 0 ? 255 : 256, level.height() - top)});
  Canvas(tile).paste(level, -left, -top);
  return tile;
}

class DeepZoom : public testing::Test {
 protected:
  void expect_pyramid_of(Image image) const {
    EXPECT_THAT(contents(path), AllOf(HasSubstr(R"(Format="png" Overlap="1" TileSize="254")"),
                                      HasSubstr(fmt::format(R"(<Size Width="{}" Height="{}"/>)",
                                                            image.width(), image.height()))));
    Tree unseen = tree_of(folder.path());
    const double last = std::ceil(std::log2(std::max(image.width(), image.height())));
    for (int level = static_cast<int>(last); level >= 0; --level) {
      for (int row = 0; 254 * row < image.height(); ++row) {
        for (int column = 0; 254 * column < image.width(); ++column) {
          const std::string name = fmt::format("map_files/{}/{}_{}.png", level, column, row);
          EXPECT_TRUE(test::decoded(unseen.at(name)) == tile_of(image, column, row)) << name;
          unseen.erase(name);
        }
      }
      unseen.erase(fmt::format("map_files/{}", level));
      image = halved(image);
    }
    EXPECT_THAT(unseen, testing::ElementsAre(testing::Key("map.dzi"), testing::Key("map.html"),
                                             testing::Key("map_files")));
  }

  void expect_refusal(const std::string& cause) const {
    const Tree before = tree_of(folder.path());
    EXPECT_THAT(([&] { PictureWriter(path, ember(), {{1, 1}, {1, 1}}, {}, ""); }),
                ThrowsMessage<InvalidSetting>(AllOf(HasSubstr("map_files"), HasSubstr(cause))));
    EXPECT_EQ(tree_of(folder.path()), before);
  }

  test::Scratch folder;
  fs::path path = folder / "map.dzi";
  fs::path tiles = folder / "map_files";
};

TEST_F(DeepZoom, HasEveryTileOfEveryLevelAndNoneOfTheLastPyramid) {
  for (const Size size : {Size{771, 523}, {254, 255}, {256, 254}, {1, 509}, {3, 1}, {1, 1}}) {
    SCOPED_TRACE(testing::Message() << size.width << "x" << size.height);
    const RandomMap map(size);
    map.save(path);
    expect_pyramid_of(map.painted());
  }
}

TEST_F(DeepZoom, IncludesTheMargins) {
  const Annotation annotation = test::annotation_with({{Status::never, "never"}});
  const RandomMap map({40, 30});
  map.save(path, annotation);
  expect_pyramid_of(annotate(map.painted(), annotation));
}

TEST_F(DeepZoom, NeitherGroupsNorThreadsChangeAByte) {
  const RandomMap map({600, 300});
  omp_set_num_threads(1);
  map.save(path, {}, 1);
  const Tree first = tree_of(folder.path());
  omp_set_num_threads(3);
  map.save(path, {}, 300);
  EXPECT_TRUE(tree_of(folder.path()) == first);
}

TEST_F(DeepZoom, TheSmallestTileCarriesTheRecipe) {
  RandomMap({5, 3}).save(folder / "v1.2.DZI");
  EXPECT_EQ(recipe_tile(folder / "v1.2.DZI"), folder / "v1.2_files/0/0_0.png");
  std::ifstream png(recipe_tile(folder / "v1.2.DZI"), std::ios::binary);
  EXPECT_EQ(read_png_recipe(png, "tile", 100), "g = 1");
}

TEST_F(DeepZoom, TheOldPyramidOutlivesAllButACommit) {
  RandomMap({5, 3}).save(path);
  const Tree old = tree_of(folder.path());
  const RandomMap map({300, 300});
  const auto abandon = [&](bool cancelled) {
    PictureWriter writer(path, ember(), {map.size, map.size}, {}, "");
    map.feed(writer, 300);
    writer.finish({}, cancelled);
  };
  const auto overflow = [&] {
    const test::SmallDisk disk(1000);
    map.save(path);
  };
  abandon(false);
  EXPECT_THROW(abandon(true), Interrupted);
  EXPECT_THROW(overflow(), std::system_error);
  EXPECT_TRUE(tree_of(folder.path()) == old);
}

TEST_F(DeepZoom, AFolderOfOtherThingsIsRefused) {
  for (const char* name : {"notes.txt", "7", "2024/holiday.png", "0/1_.png", "0/0_0.txt"}) {
    fs::create_directories((tiles / name).parent_path());
    test::write_file(tiles / name, "precious");
    expect_refusal(name);
    fs::remove_all(tiles);
  }
  fs::create_directories(tiles / "0/0_0.png");
  expect_refusal("0/0_0.png");
  fs::remove_all(tiles);

  test::write_file(tiles, "precious");
  expect_refusal("no plain folder");
  fs::remove(tiles);
  fs::create_directory(folder / "elsewhere");
  fs::create_directory_symlink("elsewhere", tiles);
  expect_refusal("no plain folder");
}

TEST_F(DeepZoom, ReplacesItsOwnPageAndNoOther) {
  RandomMap({5, 3}).save(path);
  RandomMap({7, 3}).save(path);
  EXPECT_THAT(contents(folder / "map.html"), HasSubstr(R"(data-width="7")"));

  PictureWriter writer(path, ember(), {{1, 1}, {1, 1}}, {}, "");
  RandomMap({1, 1}).feed(writer, 1);
  writer.finish({}, false);
  test::write_file(folder / "map.html", "precious");
  writer.commit();
  RandomMap({9, 3}).save(path);
  EXPECT_EQ(contents(folder / "map.html"), "precious");
  EXPECT_THAT(contents(path), HasSubstr(R"(Width="9")"));
}

TEST_F(DeepZoom, WhatAppearsDuringTheRunIsSparedToo) {
  const RandomMap map({5, 3});
  PictureWriter writer(path, ember(), {map.size, map.size}, {}, "");
  map.feed(writer, 3);
  writer.finish({}, false);
  fs::create_directory(tiles);
  test::write_file(tiles / "notes.txt", "precious");
  EXPECT_THROW(writer.commit(), InvalidSetting);
  EXPECT_EQ(contents(tiles / "notes.txt"), "precious");
}

}  // namespace
}  // namespace chaosmap
