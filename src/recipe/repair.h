#pragma once

#include <string>
#include <string_view>

namespace chaosmap {

/// Whether toml++ can safely be given the text. It overflows the stack on a key of very many parts,
/// and has undefined behaviour on some stray characters. This refuses only invalid TOML, times of
/// day, and more than 1000 dots in keys.
bool is_safe_to_parse(std::string_view text);

/// Turns TOML as people type it into TOML that is safe to parse: it makes curly quotes and
/// unpaired triple ones plain, drops comments, quotes each bare key and value, as in `pi/2`, and
/// puts a table in braces on one line. Other lines keep their numbers.
std::string repair_toml(std::string_view typed);

}  // namespace chaosmap
