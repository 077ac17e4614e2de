#include "console.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace chaosmap::cli {

void say(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

void say_why_not_cuda(const Processor& processor) {
  if (!processor.why_not_cuda.empty()) say("using the CPU, not CUDA: " + processor.why_not_cuda);
}

void flush_output() {
  if (std::fflush(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) say("chaosmap: warning: " + warning);
}

}  // namespace chaosmap::cli
