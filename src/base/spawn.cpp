#include "base/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/descriptor.h"

namespace chaosmap {

pid_t spawn(std::vector<std::string> arguments, const std::vector<int>& descriptors) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  // A descriptor may have the number that another needs, so all are first copied to higher ones.
  const int count = static_cast<int>(descriptors.size());
  std::vector<Descriptor> copies;
  for (const int descriptor : descriptors) {
    if (!copies.emplace_back(fcntl(descriptor, F_DUPFD_CLOEXEC, count))) {
      throw std::system_error(errno, std::generic_category());
    }
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < count; ++i) posix_spawn_file_actions_adddup2(&actions, copies[i].get(), i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  pid_t id = 0;
  const int error = posix_spawnp(&id, argv.front(), &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return id;
}

}  // namespace chaosmap
