#include "features/animate/child_process.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/spawn.h"

namespace chaosmap {
namespace {

constexpr int patience_ms = 10;  // Between checks of `cancelled`.

[[noreturn]] void fail(int error) { throw std::system_error(error, std::generic_category()); }

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments, Files files) {
  // Unlike a pipe, a socket can be written to with no risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);
  input_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  id_ = spawn(std::move(arguments), {theirs.get(), files.log, files.log, files.result});
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool ChildProcess::feed(std::span<const std::byte> bytes, const std::atomic<bool>& cancelled) {
  while (!bytes.empty()) {
    if (cancelled) throw Interrupted();
    const ssize_t sent =
        send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (errno == EAGAIN || errno == EINTR) {
      pollfd room{.fd = input_.get(), .events = POLLOUT};
      poll(&room, 1, patience_ms);
    } else {
      return false;
    }
  }
  return true;
}

std::optional<std::string> ChildProcess::wait(const std::atomic<bool>& cancelled) {
  shutdown(input_.get(), SHUT_WR);
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(id_, &status, WNOHANG)) == 0) {
    if (cancelled) throw Interrupted();
    poll(nullptr, 0, patience_ms);
  }
  id_ = 0;
  if (ended < 0) fail(errno);
  if (WIFSIGNALED(status)) return "signal " + std::to_string(WTERMSIG(status));
  if (WEXITSTATUS(status) != 0) return "exit status " + std::to_string(WEXITSTATUS(status));
  return std::nullopt;
}

}  // namespace chaosmap
