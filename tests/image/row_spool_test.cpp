#include "image/row_spool.h"

#include <gtest/gtest.h>

#include <system_error>

#include "image/pictures.h"
#include "io/small_disk.h"

namespace chaosmap {
namespace {

constexpr int width = 101;
constexpr Size small = {width, 9};
constexpr Size large = {width, RowSpool::most_in_memory / width + 1};

TEST(RowSpool, RowsReturnInAnyOrderFromMemoryOrDisk) {
  const test::Scratch folder;
  const Image image = test::picture(small, 256);
  for (const Size size : {small, large}) {
    RowSpool spool(size, folder / "map.png");
    spool.append(image.row(0));
    spool.append(image.pixels().subspan(width));
    Image copy(small);
    for (int y = small.height - 1; y >= 0; --y) spool.read(y, copy.row(y));
    EXPECT_TRUE(copy == image);
  }
}

TEST(RowSpool, OnlyALargePictureNeedsTheDisk) {
  const test::Scratch folder;
  const auto append_on_a_full_disk = [&](Size size) {
    const test::SmallDisk disk(100);
    RowSpool(size, folder / "map.png").append(Image(small).pixels());
  };
  EXPECT_NO_THROW(append_on_a_full_disk(small));
  EXPECT_THROW(append_on_a_full_disk(large), std::system_error);
}

}  // namespace
}  // namespace chaosmap
