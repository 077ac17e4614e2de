#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "compute/processor.h"
#include "frontends/explorer/exchange.h"

namespace chaosmap::explorer {

/// Lets many threads take turns at a processor's back ends, first come first served. Each back end
/// has one thread of its own, and so one team of OpenMP threads however many jobs are waiting.
class JobQueue {
 public:
  using Job = std::function<void(Backend&, Progress&)>;

  explicit JobQueue(const Processor& processor);

  /// Returns when the job is done, or throws what it threw. If it ceases to be wanted, it is
  /// cancelled or never started, and this throws Interrupted.
  void run(const Job& job, const Wanted& wanted);

  /// Jobs that are waiting or running.
  std::int64_t load() const;

 private:
  struct Order {
    const Job* job;
    Progress progress;
    bool done = false;
    std::exception_ptr failure;
  };

  void work(Backend& backend, const std::stop_token& stop);

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Order*> waiting_;
  std::int64_t running_ = 0;
  std::vector<std::jthread> workers_;
};

}  // namespace chaosmap::explorer
