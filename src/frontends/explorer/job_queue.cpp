#include "frontends/explorer/job_queue.h"

#include <omp.h>
#include <sys/resource.h>

#include <chrono>

#include "base/errors.h"

namespace chaosmap::explorer {
namespace {

/// The browser shares these cores, and a gesture must not stutter for a tile. On Linux this lowers
/// only the calling thread, and those that it starts.
void lower_priority() { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5); }

}  // namespace

JobQueue::JobQueue(const Processor& processor) {
  for (Backend* backend : processor.backends()) {
    workers_.emplace_back(
        [this, backend, threads = processor.threads](const std::stop_token& stop) {
          omp_set_num_threads(threads);
          lower_priority();
          work(*backend, stop);
        });
  }
}

void JobQueue::run(const Job& job, const Wanted& wanted) {
  if (!wanted()) throw Interrupted();
  Order order{&job};
  const auto is_done = [&] { return order.done; };
  std::unique_lock lock(mutex_);
  waiting_.push_back(&order);
  changed_.notify_all();

  while (!changed_.wait_for(lock, std::chrono::milliseconds(5), is_done)) {
    lock.unlock();
    const bool is_wanted = wanted();
    lock.lock();
    if (is_wanted) continue;
    order.progress.cancelled = true;
    if (std::erase(waiting_, &order) == 0) changed_.wait(lock, is_done);
    throw Interrupted();
  }
  if (order.failure) std::rethrow_exception(order.failure);
}

std::int64_t JobQueue::load() const {
  const std::scoped_lock lock(mutex_);
  return std::ssize(waiting_) + running_;
}

void JobQueue::work(Backend& backend, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); })) {
    Order& order = *waiting_.front();
    waiting_.pop_front();
    ++running_;
    lock.unlock();
    try {
      (*order.job)(backend, order.progress);
    } catch (...) {
      order.failure = std::current_exception();
    }
    lock.lock();
    --running_;
    order.done = true;
    changed_.notify_all();
  }
}

}  // namespace chaosmap::explorer
