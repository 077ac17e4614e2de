#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/descriptor.h"

namespace chaosmap {

/// A program that we `spawn`, and feed through its standard input. It is killed if it outlives this
/// object.
class ChildProcess {
 public:
  /// What the program can open as /dev/fd/3, and where all that it prints goes.
  struct Files {
    int result, log;
  };

  /// Looks for `arguments[0]` on the PATH. Throws std::system_error.
  ChildProcess(std::vector<std::string> arguments, Files files);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if it has stopped reading. Throws Interrupted soon after `cancelled`, as does `wait`.
  bool feed(std::span<const std::byte> bytes, const std::atomic<bool>& cancelled);

  /// Ends its input and waits for it. If it failed, says how, as in "exit status 1".
  std::optional<std::string> wait(const std::atomic<bool>& cancelled);

 private:
  Descriptor input_;
  pid_t id_ = 0;  ///< 0 once it has been waited for.
};

}  // namespace chaosmap
