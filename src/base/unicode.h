// Conversions of text, all done by ICU. Each replaces what it cannot convert with U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace chaosmap {

std::u32string to_utf32(std::string_view utf8);

std::string to_utf8(std::string_view bytes, const char* encoding);

/// The bytes of a text file as UTF-8, from the encoding that ICU recognises in them. The result
/// is empty if that is an encoding which ICU cannot convert.
std::string decode_text(std::string_view bytes);

}  // namespace chaosmap
