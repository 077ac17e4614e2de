#include "console.h"
#include "compute/quickest.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace chaosmap::cli {
namespace {

/// Whether the reader has closed the pipe, as `head` does once it has seen enough.
bool reader_has_left() {
  pollfd output{.fd = STDOUT_FILENO, .events = POLLOUT};
  return poll(&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

}  // namespace

void say(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

void say_how_cuda_stands(const Processor& processor) {
  if (!processor.why_not_cuda.empty()) say("using the CPU, not CUDA: " + processor.why_not_cuda);
  if (processor.gpu && processor.gpu->compiles_ptx) say(std::string(ptx_note));
}

Processor processor_for(const ProcessorOptions& options, const std::function<Cost()>& cost,
                        bool quiet) {
  return quickest_processor(options, cost, [quiet](const Processor& started) {
    if (!quiet) say_how_cuda_stands(started);
  });
}

void flush_output() {
  const bool flushed = std::fflush(stdout) == 0;
  const int error = errno;
  // A text longer than the buffer has failed already, and left nothing to flush.
  if (flushed && (std::ferror(stdout) == 0 || reader_has_left())) return;
  throw std::system_error(error, std::generic_category(), "cannot write to standard output");
}

void warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) say("chaosmap: warning: " + warning);
}

}  // namespace chaosmap::cli
