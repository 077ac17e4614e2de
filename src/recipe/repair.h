#pragma once

#include <string>
#include <string_view>

namespace chaosmap {

/// Turns TOML as people type it into TOML in which every key and every scalar is a string: it
/// straightens curly quotes, drops comments, and quotes whatever stands bare. That admits
/// `theta = pi/2`, and keeps a number's digits from being rounded. Lines keep their numbers.
///
/// It also keeps toml++ safe: that library recurses without limit on dotted keys, and has undefined
/// behaviour on some characters outside strings. Here only brackets, `=` and `,` are left outside.
std::string repair_toml(std::string_view text);

}  // namespace chaosmap
