#pragma once

#include <chrono>
#include <ctime>
#include <mutex>

namespace chaosmap {

/// Runs from the moment it is made.
class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
};

inline double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// The time that processors have given to this thread, and to the whole process.
inline double thread_cpu_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
inline double process_cpu_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

/// Adds up the time during which any thread is busy.
class BusyTime {
 public:
  /// Counts this thread as busy while it calls `work`.
  auto during(const auto& work) {
    const Interval interval(*this);
    return work();
  }

  /// Call this only when no thread is busy any more.
  double seconds() const { return seconds_; }

 private:
  class Interval {
   public:
    explicit Interval(BusyTime& time) : time_(time) { time_.change(1); }
    Interval(const Interval&) = delete;
    Interval& operator=(const Interval&) = delete;
    ~Interval() { time_.change(-1); }

   private:
    BusyTime& time_;
  };

  void change(int threads) {
    const std::scoped_lock lock(mutex_);
    if (busy_ > 0) seconds_ += since_change_.seconds();
    since_change_ = {};
    busy_ += threads;
  }

  std::mutex mutex_;
  Stopwatch since_change_;
  int busy_ = 0;
  double seconds_ = 0;
};

}  // namespace chaosmap
