#include "progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "base/forecast.h"
#include "base/stopwatch.h"
#include "console.h"

namespace chaosmap::cli {
namespace {

bool on_terminal() {
  const char* term = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

std::string bar(double done) {
  constexpr int width = 32;
  std::string cells;
  for (int cell = 0; cell < width; ++cell) cells += cell < done * width ? "█" : "░";
  return cells;
}

void show(const std::stop_token& stop, const Progress& progress, std::int64_t total, bool quiet,
          const std::string& cause) {
  const bool terminal = on_terminal() && !quiet;
  const char* const wipe = terminal ? "\r\x1b[K" : "";
  const Stopwatch stopwatch;
  Forecast forecast;
  std::mutex mutex;
  std::condition_variable_any never_notified;
  std::unique_lock lock(mutex);
  while (true) {
    // Plain lines thin out, so that a long run does not fill its log.
    const std::chrono::duration<double> pause(
        terminal ? 0.1 : std::clamp(stopwatch.seconds() / 4, 1.0, 300.0));
    if (never_notified.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) break;
    const double done = total == 0 ? 1 : progress.finished / static_cast<double>(total);
    forecast.update(done, stopwatch.seconds());
    if (const auto warning = forecast.take_warning(cause)) {
      std::fputs(wipe, stderr);
      warn({&*warning, 1});
    }
    if (quiet) continue;
    const std::string text = forecast.text();
    std::fputs((terminal ? fmt::format("\r{} {}\x1b[K", bar(done), text) : text + "\n").c_str(),
               stderr);
  }
  std::fputs(wipe, stderr);
}

}  // namespace

ProgressBar::ProgressBar(const Progress& progress, std::int64_t total, bool quiet,
                         std::string cause)
    : thread_(show, std::cref(progress), total, quiet, std::move(cause)) {}

}  // namespace chaosmap::cli
