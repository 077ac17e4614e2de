#include "base/output_folder.h"

#include <gtest/gtest.h>

#include <system_error>

#include "io/folder_tree.h"
#include "io/small_disk.h"

namespace chaosmap {
namespace {

using test::Tree;
using test::tree_of;

class OutputFolderTest : public testing::Test {
 protected:
  void save(const char* name, std::string_view bytes, std::string_view index_bytes) const {
    OutputFile index(parent / "index");
    index.write(index_bytes);
    OutputFolder folder(parent / "tiles");
    folder.add(name, bytes);
    folder.finish();
    folder.commit(index);
  }

  test::Scratch parent;
};

TEST_F(OutputFolderTest, ReplacesTheOldFolderWhole) {
  save("a", "old", "1");
  save("b/c", "new", "2");
  EXPECT_EQ(tree_of(parent.path()),
            (Tree{{"index", "2"}, {"tiles", ""}, {"tiles/b", ""}, {"tiles/b/c", "new"}}));
}

TEST_F(OutputFolderTest, IfEitherTheFolderOrItsIndexFailsBothStayAsTheyWere) {
  const std::string too_much(2000, 'x');
  const auto overflow = [&](std::string_view bytes, std::string_view index_bytes) {
    const test::SmallDisk disk(1000);
    save("b", bytes, index_bytes);
  };
  EXPECT_THROW(overflow("new", too_much), std::system_error);
  EXPECT_EQ(tree_of(parent.path()), Tree{});

  save("a", "old", "1");
  const Tree old = tree_of(parent.path());
  EXPECT_THROW(overflow(too_much, "2"), std::system_error);
  EXPECT_THROW(overflow("new", too_much), std::system_error);
  EXPECT_EQ(tree_of(parent.path()), old);
}

}  // namespace
}  // namespace chaosmap
