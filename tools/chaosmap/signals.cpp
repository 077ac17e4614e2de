#include "signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

namespace chaosmap::cli {
namespace {

constinit Progress signalled_progress;

constinit std::atomic<std::time_t> first_signal = 0;

/// A later signal ends work that cannot check for cancellation, such as a write to a pipe that
/// nobody reads. An immediate second one is often the same signal, sent to the process and then to
/// its group.
void cancel(int /*signal*/) {
  const std::time_t now = std::time(nullptr);
  if (!signalled_progress.cancelled.exchange(true)) first_signal = now;
  if (first_signal != 0 && now - first_signal >= 2) _exit(130);
}

}  // namespace

Progress& interruptible_progress() {
  struct sigaction action{};
  action.sa_handler = cancel;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);

  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // Unless under nohup.

  for (const int signal : {SIGXFSZ, SIGPIPE}) std::signal(signal, SIG_IGN);
  return signalled_progress;
}

}  // namespace chaosmap::cli
