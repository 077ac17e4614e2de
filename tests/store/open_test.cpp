#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <map>
#include <system_error>
#include <thread>

#include "base/errors.h"
#include "io/small_disk.h"
#include "store/fixture.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using test::contents;
using test::holds_noise;
using test::noise;
using test::write_file;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

/// The bytes and time of everything in a folder. The times are set back first, since the clock is
/// too coarse to show a change that follows at once.
class Snapshot {
 public:
  explicit Snapshot(fs::path folder) : folder_(std::move(folder)) {
    for (const auto& [file, state] : states()) fs::last_write_time(file, state.second - 1h);
    before_ = states();
  }

  bool is_unchanged() const { return states() == before_; }

 private:
  using States = std::map<fs::path, std::pair<std::string, fs::file_time_type>>;

  States states() const {
    States all = {{folder_, {"", fs::last_write_time(folder_)}}};
    for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
      all[entry] = {entry.is_regular_file() ? contents(entry) : "", entry.last_write_time()};
    }
    return all;
  }

  fs::path folder_;
  States before_;
};

class StoreOpening : public test::StoreTest {
 protected:
  void expect_refusal(const std::function<void()>& attempt, const std::string& cause) const {
    const Snapshot snapshot(scratch.path());
    EXPECT_THAT(attempt, ThrowsMessage<BadInput>(AllOf(HasSubstr(quote(path.string())),
                                                       HasSubstr(cause), Not(HasSubstr("\n")))));
    EXPECT_TRUE(snapshot.is_unchanged()) << cause;
  }
  void expect_no_writing(const std::string& cause) const {
    expect_refusal([&] { open_to_write(); }, cause);
  }
  void expect_no_reading(const std::string& cause) const {
    expect_refusal([&] { Store::open(path); }, cause);
  }
  void expect_neither(const std::string& cause) const {
    expect_no_reading(cause);
    expect_no_writing(cause);
  }

  /// A new store, with something replaced throughout its group's document.
  void create_edited(std::string_view from, std::string_view to) const {
    fs::remove_all(path);
    open_to_write();
    std::string text = contents(path / "zarr.json");
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
    write_file(path / "zarr.json", text);
  }
};

TEST_F(StoreOpening, CreatesInAnEmptyFolderAndWithATrailingSlash) {
  fs::create_directory(scratch / "empty");
  for (const char* name : {"empty", "absent.zarr/"}) {
    path = scratch / name;
    EXPECT_FALSE(Store::is_store(path));
    open_to_write([](const StoreHeader&) { FAIL() << "there is nothing to check"; });
    EXPECT_TRUE(Store::is_store(path));
    EXPECT_EQ(Store::open(path).header(), header);
    EXPECT_THAT(hidden_files(), IsEmpty());
  }
}

TEST_F(StoreOpening, AnAcceptedStoreKeepsItsHeaderAndChunks) {
  open_to_write().write({1, 0}, noise(header, {1, 0}));
  const StoreHeader first = header;
  header.recipe += "palette = \"other\"\n";

  std::vector<StoreHeader> checked;
  const Store store = open_to_write([&](const StoreHeader& stored) { checked.push_back(stored); });
  EXPECT_EQ(checked, std::vector{first});
  EXPECT_EQ(store.header(), first);
  EXPECT_TRUE(holds_noise(store, {1, 0}));
}

TEST_F(StoreOpening, MendsAndSweepsOnlyAfterTheCheck) {
  open_to_write();
  std::map<fs::path, std::string> sound;
  for (const char* key : {"values/zarr.json", "status/zarr.json", "theta/c/0", "drive_y/c/0"}) {
    sound[path / key] = contents(path / key);
  }
  write_file(path / "values/zarr.json", "{");
  write_file(path / "theta/c/0", std::string(fs::file_size(path / "theta/c/0"), 'x'));
  fs::remove_all(path / "status");
  fs::remove_all(path / "drive_y");
  write_file(path / ".chaosmap-store-0123.tmp", "half");
  write_file(path / ".notes.tmp", "the user's");

  expect_refusal(
      [&] { open_to_write([&](auto&) { throw BadInput(quote(path.string()) + " no"); }); }, "no");

  open_to_write();
  for (const auto& [file, bytes] : sound) EXPECT_EQ(contents(file), bytes) << file;
  EXPECT_THAT(hidden_files(), testing::ElementsAre(".notes.tmp"));
}

TEST_F(StoreOpening, RefusesWhatIsNotOurs) {
  expect_no_reading("does not exist");

  write_file(path, "a file");
  expect_neither("is not a folder");
  EXPECT_FALSE(Store::is_store(path));

  fs::remove(path);
  fs::create_directory(path);
  write_file(path / "thesis.tex", "");
  expect_neither("not a store that chaosmap wrote");

  write_file(path / "zarr.json", R"({"zarr_format": 3, "node_type": "group", "attributes": {}})");
  expect_neither("not a store that chaosmap wrote");
  EXPECT_FALSE(Store::is_store(path));
}

TEST_F(StoreOpening, RefusesALaterFormat) {
  create_edited("store_format\": 1", "store_format\": 3");
  expect_neither("has format 3");
  EXPECT_TRUE(Store::is_store(path));
}

TEST_F(StoreOpening, RefusesADamagedOrRewrittenGroup) {
  for (const auto& [from, to] : {std::pair{"}\n", ""},
                                 {"store_format\": 1", R"(store_format": "1")"},
                                 {"\"0123abcd\"", "null"},
                                 {"\"recipe\"", "\"receipt\""},
                                 {"270", "0"},
                                 {"270", "270.5"},
                                 {"270", "4294967566"},
                                 {"270", "270, 1"},
                                 {"256", "128"},
                                 {"gzip", "zstd"},
                                 {"float32", "int32"}}) {
    SCOPED_TRACE(to);
    create_edited(from, to);
    expect_neither("zarr.json is damaged");
  }
}

TEST_F(StoreOpening, DeepNestingDoesNotOverflowTheStack) {
  create_edited("\"float32\"", std::string(200'000, '[') + std::string(200'000, ']'));
  expect_no_reading("damaged");
}

TEST_F(StoreOpening, RefusesToWriteWhereItCannot) {
  open_to_write().write({1, 1}, noise(header, {1, 1}));
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_exec);
  expect_no_writing("read-only");
  EXPECT_TRUE(holds_noise(Store::open(path), {1, 1}));
  fs::permissions(path, fs::perms::owner_all);

  path = scratch / "absent/map.zarr";
  expect_no_writing("its folder does not exist");
  path = scratch / std::string(300, 'x');
  expect_no_writing("too long");
  path = "";
  expect_no_writing("needs a folder's name");
}

TEST_F(StoreOpening, AFullDiskIsNotTheUsersFaultAndSpoilsNothing) {
  {
    const test::SmallDisk disk(100);
    EXPECT_THAT([&] { open_to_write(); }, ThrowsMessage<std::system_error>(HasSubstr("zarr.json")));
  }
  EXPECT_EQ(open_to_write().header(), header);
}

TEST_F(StoreOpening, ARunKilledWhileCreatingIsNoObstacle) {
  const auto die_in_the_first_write = [&] {
    const test::SmallDisk disk(100);
    std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
    open_to_write();
  };
  EXPECT_EXIT(die_in_the_first_write(), testing::KilledBySignal(SIGKILL), "");
  ASSERT_THAT(hidden_files(), testing::SizeIs(2));

  open_to_write();
  EXPECT_EQ(Store::open(path).header(), header);
  EXPECT_THAT(hidden_files(), IsEmpty());
}

TEST_F(StoreOpening, ASecondWriterIsRefusedButAReaderIsNot) {
  Store first = open_to_write();
  expect_no_writing("another run");

  const Store reader = Store::open(path);
  EXPECT_FALSE(reader.read({1, 1}));
  first.write({1, 1}, noise(header, {1, 1}));
  EXPECT_TRUE(holds_noise(reader, {1, 1}));
}

TEST_F(StoreOpening, RivalsCreateItOnceAndHoldItInTurn) {
  std::atomic<int> checks = 0;
  std::atomic<int> holders = 0;
  std::array<std::thread, 4> rivals;
  for (std::thread& rival : rivals) {
    rival = std::thread([&] {
      const Store store = open_to_write([&](const StoreHeader&) { ++checks; });
      EXPECT_EQ(++holders, 1);
      std::this_thread::sleep_for(30ms);
      --holders;
    });
  }
  for (std::thread& rival : rivals) rival.join();
  EXPECT_EQ(checks, 3);
}

TEST_F(StoreOpening, TheLockDiesWithItsProcess) {
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    const Store store = open_to_write();
    raise(SIGSTOP);
    _exit(1);
  }
  int status = 0;
  waitpid(child, &status, WUNTRACED);
  ASSERT_TRUE(WIFSTOPPED(status));

  std::atomic<bool> killed = false;
  const std::jthread killer([&] {
    std::this_thread::sleep_for(100ms);
    killed = true;
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  });
  const Store store = open_to_write();
  EXPECT_TRUE(killed);
}

}  // namespace
}  // namespace chaosmap
