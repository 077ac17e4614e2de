#pragma once

#include <string>

namespace chaosmap::explorer {

/// Starts the program that BROWSER names, or else xdg-open, without a shell and without waiting for
/// it. False if there is no such program.
bool open_in_browser(const std::string& address);

}  // namespace chaosmap::explorer
