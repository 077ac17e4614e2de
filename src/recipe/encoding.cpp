#include "recipe/encoding.h"

#include <algorithm>
#include <bit>

#include "recipe/text.h"

namespace chaosmap {
namespace {

/// A recipe needs nothing beyond the first 65536 characters: others can only be in its comments.
void append_utf8(std::string& text, char16_t c) {
  const auto put = [&](int byte) { text.push_back(static_cast<char>(byte)); };
  if (c >= 0xd800 && c <= 0xdfff) c = u'\ufffd';
  if (c < 0x80) {
    put(c);
  } else if (c < 0x800) {
    put(0xc0 | c >> 6);
    put(0x80 | (c & 0x3f));
  } else {
    put(0xe0 | c >> 12);
    put(0x80 | (c >> 6 & 0x3f));
    put(0x80 | (c & 0x3f));
  }
}

/// UTF-16 starts with a byte-order mark, or else with an ASCII character, half of which is zero.
std::optional<std::endian> utf16_order(std::string_view bytes) {
  if (bytes.size() < 2 || bytes.size() % 2 != 0) return {};
  if (bytes.starts_with("\xff\xfe") || bytes[1] == '\0') return std::endian::little;
  if (bytes.starts_with("\xfe\xff") || bytes[0] == '\0') return std::endian::big;
  return {};
}

std::string from_utf16(std::string_view bytes, std::endian order) {
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    const int unit = order == std::endian::big ? first << 8 | second : second << 8 | first;
    append_utf8(text, static_cast<char16_t>(unit));
  }
  return text;
}

/// Whether every lead byte has the continuation bytes that it announces.
bool looks_like_utf8(std::string_view bytes) {
  int owed = 0;
  for (const char byte : bytes) {
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    const bool continues = ones == 1;
    if (continues != (owed > 0) || ones > 4) return false;
    owed = continues ? owed - 1 : std::max(ones - 1, 0);
  }
  return owed == 0;
}

std::string from_windows_1252(std::string_view bytes) {
  // The bytes from 0x80 to 0x9f. Every other byte is its own code point.
  constexpr std::u16string_view extras = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  static_assert(extras.size() == 32);
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    append_utf8(text, byte >= 0x80 && byte < 0xa0 ? extras[byte - 0x80] : char16_t{byte});
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (const auto order = utf16_order(bytes)) return from_utf16(bytes, *order);
  return looks_like_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

bool is_binary(char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; }

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes) {
  // Files that were joined together have byte-order marks in the middle, too.
  std::string text = replace_all(to_utf8(bytes), "\ufeff", "");
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  if (std::ranges::any_of(text, is_binary)) return {};
  return text;
}

}  // namespace chaosmap
