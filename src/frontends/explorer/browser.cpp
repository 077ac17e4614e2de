#include "frontends/explorer/browser.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <cstdlib>
#include <system_error>
#include <thread>

#include "base/descriptor.h"
#include "base/spawn.h"

namespace chaosmap::explorer {
namespace {

bool start(const std::string& program, const std::string& address) {
  const Descriptor nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));  // Its output is discarded.
  try {
    const pid_t child = spawn({program, address}, std::vector(3, nowhere.get()));
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

}  // namespace

bool open_in_browser(const std::string& address) {
  const char* const chosen = std::getenv("BROWSER");
  return (chosen != nullptr && start(chosen, address)) || start("xdg-open", address);
}

}  // namespace chaosmap::explorer
