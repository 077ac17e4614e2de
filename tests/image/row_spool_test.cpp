#include "graphics/row_spool.h"

#include <gtest/gtest.h>

#include <system_error>

#include "image/pictures.h"
#include "io/small_disk.h"

namespace chaosmap {
namespace {

constexpr int row_width = 101;
constexpr Size small = {row_width, 9};
constexpr Size large = {row_width, RowSpool::most_in_memory / 3 / row_width + 1};

TEST(RowSpool, RowsReturnInAnyOrderFromMemoryOrDisk) {
  const test::Scratch folder;
  const Image image = test::picture(small, 256);
  for (const Size size : {small, large}) {
    RowSpool spool(size, {}, folder / "map.png");
    spool.append(as_bytes(image.row(0)));
    spool.append(as_bytes(image.pixels().subspan(row_width)));
    Image copy(small);
    for (int y = small.height - 1; y >= 0; --y) spool.read(y, as_writable_bytes(copy.row(y)));
    EXPECT_TRUE(copy == image);
  }
}

TEST(RowSpool, OnlyALargePictureNeedsTheDisk) {
  const test::Scratch folder;
  const auto append_on_a_full_disk = [&](Size size) {
    const test::SmallDisk disk(100);
    RowSpool(size, {}, folder / "map.png").append(as_bytes(Image(small).pixels()));
  };
  EXPECT_NO_THROW(append_on_a_full_disk(small));
  EXPECT_THROW(append_on_a_full_disk(large), std::system_error);
}

}  // namespace
}  // namespace chaosmap
