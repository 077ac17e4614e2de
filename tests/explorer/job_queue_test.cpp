#include "frontends/explorer/job_queue.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "base/errors.h"
#include "frontends/explorer/cache.h"

namespace chaosmap::test {
namespace {

using explorer::Cache;
using explorer::JobQueue;

bool always() { return true; }

class Workshops : public testing::Test {
 protected:
  Processor processor_ = choose_processor({.backend = "cpu"});
  JobQueue jobs_{processor_};
};

TEST_F(Workshops, ManyCallersTakeTurns) {
  int turns = 0;  // Not atomic: one back end does one job at a time.
  {
    std::array<std::jthread, 8> callers;
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] {
        for (int i = 0; i < 50; ++i) jobs_.run([&](Backend&, Progress&) { ++turns; }, always);
      });
    }
  }
  EXPECT_EQ(turns, 400);
  EXPECT_EQ(jobs_.load(), 0);
}

TEST_F(Workshops, AnUnwantedJobIsCancelledOrNeverStarted) {
  std::atomic<bool> is_running = false;
  std::atomic<bool> is_wanted = true;
  const auto endless = [&](Backend&, Progress& progress) {
    is_running = true;
    while (!progress.cancelled) std::this_thread::yield();
  };
  const std::jthread first(
      [&] { EXPECT_THROW(jobs_.run(endless, [&] { return is_wanted.load(); }), Interrupted); });
  while (!is_running) std::this_thread::yield();

  const auto until_queued = [&] { return jobs_.load() < 2; };
  EXPECT_THROW(jobs_.run([](Backend&, Progress&) { ADD_FAILURE(); }, until_queued), Interrupted);
  is_wanted = false;
}

TEST_F(Workshops, AFailureGoesToTheCallerAndWorkGoesOn) {
  const auto fail = [](Backend&, Progress&) { throw std::runtime_error("the GPU fell off"); };
  EXPECT_THROW(jobs_.run(fail, always), std::runtime_error);
  EXPECT_NO_THROW(jobs_.run([](Backend&, Progress&) {}, always));
}

TEST(Cache, ForgetsWhatWasUsedLongestAgo) {
  const auto value = std::make_shared<int>();
  Cache<int> cache(200);
  cache.put("a", value, 90);
  cache.put("b", value, 90);
  EXPECT_EQ(cache.find("a"), value);
  cache.put("c", value, 90);
  EXPECT_TRUE(cache.find("a") && cache.find("c"));
  EXPECT_FALSE(cache.find("b"));
  cache.put("c", value, 10);
  EXPECT_EQ(cache.weight(), 100);
}

}  // namespace
}  // namespace chaosmap::test
