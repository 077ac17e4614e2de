// What a fuzz target is made of. libFuzzer drives it in tools/fuzz, and replay.cpp in the tests.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <source_location>
#include <string_view>

#include "base/errors.h"

namespace chaosmap::fuzz {

/// Each target defines this. Any exception that leaves it is a finding.
void check(std::string_view input);

inline void require(bool invariant, std::source_location where = std::source_location::current()) {
  if (invariant) return;
  std::fprintf(stderr, "%s:%u: the invariant does not hold\n", where.file_name(), where.line());
  std::abort();
}

inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

/// What `read` returns, or nothing if it refuses in the one proper way: BadInput, with a message
/// that is a single line and safe to print.
template <class Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const BadInput& refusal) {
    const std::string_view message = refusal.what();
    require(!message.empty());
    for (const char c : message) require(!is_control(c));
    return std::nullopt;
  }
}

}  // namespace chaosmap::fuzz
