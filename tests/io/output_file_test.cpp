#include "base/output_file.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "base/errors.h"
#include "base/posix.h"
#include "io/small_disk.h"
#include "support/scratch.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;
using test::contents;
using test::SmallDisk;
using test::write_file;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

void save(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void expect_refusal(const fs::path& path, const std::string& cause) {
  EXPECT_THAT([&] { OutputFile(path, "data"); },
              ThrowsMessage<InvalidSetting>(
                  AllOf(HasSubstr("data " + quote(path.string())), HasSubstr(cause))));
}

class OutputFileTest : public testing::Test {
 protected:
  auto file_count() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

  test::Scratch folder;
  fs::path path = folder / "map.png";
};

TEST_F(OutputFileTest, TheOldFileLastsUntilTheCommit) {
  write_file(path, "old");
  OutputFile file(path);
  file.write("new");
  file.finish();
  EXPECT_EQ(contents(path), "old");
  file.commit();
  EXPECT_EQ(contents(path), "new");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(OutputFileTest, AnAbandonedFileLeavesNothing) {
  OutputFile(path).write("half");
  EXPECT_EQ(file_count(), 0);
}

TEST_F(OutputFileTest, AKilledProcessLeavesNothing) {
  const int probe = open_nameless(folder.path(), 0600);
  if (probe < 0) GTEST_SKIP() << "this file system has no nameless files";
  close(probe);

  const auto die_before_the_commit = [&] {
    OutputFile file(path);
    file.write("whole");
    file.finish();
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(die_before_the_commit(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(file_count(), 0);
}

TEST_F(OutputFileTest, WritesOfAnySizeKeepTheirOrder) {
  OutputFile file(path);
  std::string expected;
  char letter = 'a';
  for (const int size : {1, 0, 200'000, 200'000, 3, 1'000'000, 7}) {
    const std::string piece(size, letter++);
    file.write(piece);
    expected += piece;
  }
  file.commit();
  EXPECT_TRUE(contents(path) == expected);
}

TEST_F(OutputFileTest, AFullDiskIsReportedAndSparesTheOldFile) {
  write_file(path, "old");
  for (const int size : {2'000, 2'000'000}) {  // One fails when flushed, the other at once.
    const auto overflow = [&] {
      const SmallDisk disk(1000);
      save(path, std::string(size, 'x'));
    };
    EXPECT_THAT(overflow, ThrowsMessage<std::system_error>(
                              AllOf(HasSubstr("map.png"), HasSubstr("too large"))));
    EXPECT_EQ(contents(path), "old");
    EXPECT_EQ(file_count(), 1);
  }
}

TEST_F(OutputFileTest, AFileThatLostBytesCannotBeCommittedLater) {
  OutputFile file(path);
  const auto overflow = [&] {
    const SmallDisk disk(1000);
    file.write(std::string(2'000'000, 'x'));
  };
  EXPECT_THROW(overflow(), std::system_error);
  EXPECT_THROW(file.commit(), std::system_error);
  EXPECT_FALSE(fs::exists(path));
}

TEST_F(OutputFileTest, RefusesWhatCannotBeWritten) {
  expect_refusal("", "name");
  expect_refusal(folder.path(), "is a folder");
  expect_refusal(folder / "missing/map.png", "folder does not exist");
  expect_refusal(folder / "missing/", "folder does not exist");
  expect_refusal(folder / std::string(256, 'a'), "too long");

  fs::create_symlink("loop", folder / "loop");
  expect_refusal(folder / "loop", "symbolic links");

  write_file(path, "old");
  expect_refusal(path / "map.png", "Not a directory");
  fs::permissions(path, fs::perms::owner_read);
  expect_refusal(path, "read-only");
}

TEST_F(OutputFileTest, TakesTheLongestName) {
  path = folder / std::string(255, 'a');
  save(path, "new");
  EXPECT_EQ(contents(path), "new");
}

TEST_F(OutputFileTest, ANewFileGetsTheUsualPermissionsAndAnOldOneKeepsItsOwn) {
  write_file(folder / "usual", "");
  save(path, "old");
  EXPECT_EQ(fs::status(path).permissions(), fs::status(folder / "usual").permissions());

  const fs::perms unusual = fs::perms::owner_all | fs::perms::group_write;
  fs::permissions(path, unusual);
  save(path, "new");
  EXPECT_EQ(fs::status(path).permissions(), unusual);
}

TEST_F(OutputFileTest, FollowsLinksWhetherOrNotTheirTargetExists) {
  fs::create_directory(folder / "links");
  fs::create_symlink("../map.png", folder / "links/second");
  fs::create_symlink("links/second", folder / "first");
  for (const char* text : {"created", "replaced"}) {
    save(folder / "first", text);
    EXPECT_EQ(contents(path), text);
    EXPECT_TRUE(fs::is_symlink(folder / "first"));
  }
}

TEST_F(OutputFileTest, WritesIntoAPipe) {
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_GE(reader, 0);
  save(path, "abc");
  std::array<char, 8> received{};
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  EXPECT_STREQ(received.data(), "abc");
  EXPECT_TRUE(fs::is_fifo(path));
  close(reader);
}

TEST_F(OutputFileTest, WritesToTheVeryFileThatADescriptorHolds) {
  const int holder = open(path.c_str(), O_RDWR | O_CREAT, 0600);
  ASSERT_GE(holder, 0);
  save(fs::path("/dev/fd") / std::to_string(holder), "abc");
  EXPECT_EQ(lseek(holder, 0, SEEK_END), 3);
  close(holder);
}

}  // namespace
}  // namespace chaosmap
