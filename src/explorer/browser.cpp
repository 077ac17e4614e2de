#include "explorer/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

namespace chaosmap::explorer {
namespace {

bool start(std::string program, std::string address) {
  // Away from the terminal: it must not talk over us, nor die of our Ctrl-C.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  const std::array<char*, 3> arguments{program.data(), address.data(), nullptr};
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return error == 0;
}

}  // namespace

bool open_in_browser(const std::string& address) {
  const char* const chosen = std::getenv("BROWSER");
  return (chosen != nullptr && start(chosen, address)) || start("xdg-open", address);
}

}  // namespace chaosmap::explorer
