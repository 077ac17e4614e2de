#include "base/unicode.h"

#include <fmt/format.h>
#include <unicode/schriter.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

namespace chaosmap {

std::u32string to_utf32(std::string_view utf8) {
  std::u32string text;
  icu::StringCharacterIterator characters(icu::UnicodeString::fromUTF8(utf8));
  while (characters.hasNext() != 0) text += static_cast<char32_t>(characters.next32PostInc());
  return text;
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), encoding).toUTF8String(text);
  return text;
}

std::string decode_text(std::string_view bytes) {
  // ICU's statistics need more than a line or two: four characters beyond ASCII to be sure of
  // UTF-8, and some words of a language to recognise a code page. It looks for those only in the
  // first 8000 bytes, which in a long table may have none.
  constexpr std::string_view words =
      "# These are the settings of the map, and of the pendulum that is at the heart of it.";
  constexpr std::size_t head = 2000;
  const std::string sample =
      bytes.size() < head ? fmt::format("{0}{0}{0}{0}\n{1}", bytes, words)
                          : fmt::format("{2}\n{1}{1}{1}{1}{1}{1}{1}{1}{1}{1}\n{0}{0}{0}{0}", bytes,
                                        words, bytes.substr(0, bytes.find('\n', head)));
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
  const char* encoding = ucsdet_getName(ucsdet_detect(detector.getAlias(), &status), &status);
  return to_utf8(bytes, encoding);
}

}  // namespace chaosmap
