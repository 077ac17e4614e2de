#include "signals.h"

#include <csignal>
#include <initializer_list>

namespace chaosmap::cli {
namespace {

constinit Progress progress;

void cancel(int /*signal*/) { progress.cancelled = true; }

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
  return progress;
}

}  // namespace chaosmap::cli
