#include "graphics/png_recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <istream>
#include <optional>
#include <sstream>

#include "base/deflate.h"
#include "base/errors.h"
#include "base/unicode.h"
#include "graphics/png_chunk.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view keyword = "chaosmap\0"sv;
constexpr std::string_view stamp_keyword = "chaosmap stamp\0"sv;
constexpr std::size_t crc_size = 4;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

bool is_text(std::string_view type) { return type == "tEXt" || type == "zTXt" || type == "iTXt"; }

/// Reads the first four bytes as a big-endian number.
std::uint32_t number_in(std::string_view bytes) {
  std::uint32_t number = 0;
  for (const unsigned char byte : bytes.substr(0, 4)) number = (number << 8) | byte;
  return number;
}

class PngReader {
 public:
  PngReader(std::istream& png, std::string_view origin, std::size_t max_bytes)
      : png_(png), origin_(origin), max_bytes_(max_bytes) {}

  std::string find_recipe() {
    if (!is_png(read(png_signature.size()))) refuse("is not a PNG");
    while (true) {
      const std::uint32_t length = read_number();
      const std::string type = read(4);
      if (!std::ranges::all_of(type, is_letter)) refuse("is a damaged PNG: a chunk has no type");
      if (type == "IEND") {
        refuse(
            "is a PNG with no recipe; only a map has one, and editors and websites often strip it");
      }

      const std::string start =
          is_text(type) && length >= keyword.size() ? read(keyword.size()) : "";
      if (start == keyword) return decode(type, read_rest(type, keyword, length - keyword.size()));
      skip(length - start.size() + crc_size);
    }
  }

  /// Reads and checks every chunk.
  PngFacts inspect() {
    if (!is_png(read(png_signature.size()))) refuse("is not a PNG");
    PngFacts facts{};
    for (std::string type; type != "IEND";) {
      const std::uint32_t length = read_number();
      type = read(4);
      const std::string data = read_rest(type, "", length);
      if (type == "IHDR" && data.size() >= 8) {
        facts.size = {static_cast<int>(number_in(data)),
                      static_cast<int>(number_in(data.substr(4)))};
      } else if (is_text(type) && data.starts_with(keyword)) {
        facts.recipe = decode(type, after_field(data));
      } else if (is_text(type) && data.starts_with(stamp_keyword)) {
        facts.stamp = decode(type, after_field(data));
      }
    }
    return facts;
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw InvalidSetting("recipe", origin_, cause);
  }

  [[noreturn]] void refuse_size() const {
    refuse(fmt::format("holds a recipe longer than the limit of {} bytes", max_bytes_));
  }

  void expect_count(std::size_t count) const {
    if (png_.gcount() != static_cast<std::streamsize>(count)) refuse("is a truncated PNG");
  }

  std::string read(std::size_t count) {
    std::string bytes(count, '\0');
    png_.read(bytes.data(), std::ssize(bytes));
    expect_count(count);
    return bytes;
  }

  void skip(std::size_t count) {
    png_.ignore(static_cast<std::streamsize>(count));
    expect_count(count);
  }

  std::uint32_t read_number() { return number_in(read(4)); }

  /// What follows the `start` of a chunk, which has been read.
  std::string read_rest(std::string_view type, std::string_view start, std::size_t length) {
    constexpr std::size_t overhead = 1024;  // For iTXt's fields and zlib's headers.
    if (length > max_bytes_ + overhead) refuse_size();
    std::string rest = read(length);
    if (read_number() != crc32(fmt::format("{}{}{}", type, start, rest))) {
      refuse("is a damaged PNG: its recipe fails the checksum");
    }
    return rest;
  }

  std::string decode(std::string_view type, std::string_view rest) const {
    if (type == "tEXt") return to_utf8(unpack(rest, false), "ISO-8859-1");
    // In zTXt a zero byte, which names the method of compression, comes first.
    if (type == "zTXt") return to_utf8(unpack(after_field(rest), true), "ISO-8859-1");

    // iTXt: a byte that is 1 if compressed, the method, a language and the keyword's translation.
    const bool compressed = rest.starts_with('\1');
    if (!rest.empty()) rest.remove_prefix(1);
    return unpack(after_field(after_field(after_field(rest))), compressed);
  }

  /// Drops everything up to and including the first zero byte.
  std::string_view after_field(std::string_view bytes) const {
    const std::size_t end = bytes.find('\0');
    if (end == std::string_view::npos) refuse("is a damaged PNG: its recipe's chunk is malformed");
    return bytes.substr(end + 1);
  }

  std::string unpack(std::string_view bytes, bool compressed) const {
    const std::optional<std::string> text =
        compressed ? zlib_decompress(bytes, max_bytes_ + 1) : std::string(bytes);
    if (!text) refuse("is a damaged PNG: its recipe cannot be decompressed");
    if (text->size() > max_bytes_) refuse_size();
    return *text;
  }

  std::istream& png_;
  std::string_view origin_;
  std::size_t max_bytes_;
};

}  // namespace

bool is_png(std::string_view first_bytes) { return first_bytes.starts_with(png_signature); }

std::string png_recipe_chunk(std::string_view recipe) {
  // More tools show tEXt, but it is Latin-1. iTXt is UTF-8, after four fields that we leave empty.
  if (std::ranges::all_of(recipe, is_ascii)) {
    return png_chunk("tEXt", fmt::format("{}{}", keyword, recipe));
  }
  return png_chunk("iTXt", fmt::format("{}{}{}", keyword, "\0\0\0\0"sv, recipe));
}

std::string read_png_recipe(std::istream& png, std::string_view origin, std::size_t max_bytes) {
  return PngReader(png, origin, max_bytes).find_recipe();
}

void stamp_png(std::string& png, std::string_view stamp) {
  png.insert(png.size() - png_chunk("IEND", "").size(),
             png_chunk("tEXt", fmt::format("{}{}", stamp_keyword, stamp)));
}

std::optional<PngFacts> inspect_png(const std::string& png) try {
  std::istringstream stream(png);
  return PngReader(stream, "", png.size()).inspect();
} catch (const BadInput&) {
  return std::nullopt;
}

}  // namespace chaosmap
