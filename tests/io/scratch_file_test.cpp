#include "base/scratch_file.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <system_error>

#include "io/small_disk.h"
#include "support/scratch.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

void write(ScratchFile& file, std::int64_t offset, std::string_view text) {
  file.write(offset, std::as_bytes(std::span(text)));
}

std::string read(const ScratchFile& file, std::int64_t offset, std::size_t count) {
  std::string text(count, '?');
  file.read(offset, std::as_writable_bytes(std::span(text)));
  return text;
}

TEST(ScratchFile, ReturnsBytesFromAnyOffsetAndHasNoName) {
  const test::Scratch folder;
  ScratchFile file(folder.path());
  constexpr std::int64_t far = std::int64_t{1} << 32;
  write(file, far, "far");
  write(file, 0, "near");
  write(file, 1, "E");
  EXPECT_EQ(read(file, 0, 5), "nEar\0"s);
  EXPECT_EQ(read(file, far, 3), "far");
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(ScratchFile, FailuresNameTheFolder) {
  const test::Scratch folder;
  const auto names_folder = ThrowsMessage<std::system_error>(HasSubstr(folder.path().string()));
  ScratchFile file(folder.path());
  const auto overflow = [&] {
    const test::SmallDisk disk(1000);
    write(file, 0, std::string(2000, 'x'));
  };
  EXPECT_THAT(overflow, names_folder);
  EXPECT_THAT([&] { read(file, 0, 3000); }, names_folder);
  EXPECT_THAT([&] { ScratchFile(folder / "missing"); }, names_folder);
}

TEST(ScratchFile, GoesOnTheDiskOfTheOutputIfItHasOne) {
  const test::Scratch folder;
  EXPECT_EQ(scratch_folder_for(folder / "map.png"), folder.path());
  EXPECT_EQ(scratch_folder_for("map.png"), ".");

  fs::create_directory(folder / "large");
  test::write_file(folder / "large/map.png", "");
  fs::create_symlink("large/map.png", folder / "link.png");
  EXPECT_EQ(scratch_folder_for(folder / "link.png"), fs::canonical(folder / "large"));

  ASSERT_EQ(mkfifo((folder / "pipe.png").c_str(), 0600), 0);
  EXPECT_EQ(scratch_folder_for(folder / "pipe.png"), fs::temp_directory_path());
}

}  // namespace
}  // namespace chaosmap
