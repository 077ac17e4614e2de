#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chaosmap {

/// A text file's bytes as UTF-8 with `\n` line ends and no byte-order mark, whether it was saved as
/// UTF-8, UTF-16 or Windows-1252. Nothing if the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes);

}  // namespace chaosmap
