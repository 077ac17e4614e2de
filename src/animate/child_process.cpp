#include "animate/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "support/errors.h"

namespace chaosmap {
namespace {

constexpr int patience_ms = 10;  // Between looks at `cancelled`.

[[noreturn]] void fail(int error) { throw std::system_error(error, std::generic_category()); }

pid_t spawn(std::vector<std::string>& arguments, const std::array<int, 4>& descriptors) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  // One may have the number that another is to take, so they go by way of higher ones.
  std::vector<Descriptor> copies;
  for (const int descriptor : descriptors) {
    if (!copies.emplace_back(fcntl(descriptor, F_DUPFD_CLOEXEC, 4))) fail(errno);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(copies); ++i) {
    posix_spawn_file_actions_adddup2(&actions, copies[i].get(), i);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  pid_t id = 0;
  const int error = posix_spawnp(&id, argv.front(), &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(error);
  return id;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments, Files files) {
  // Unlike a pipe, a socket can be written to with no risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);
  input_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  id_ = spawn(arguments, {theirs.get(), files.log, files.log, files.result});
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
