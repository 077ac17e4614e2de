// Debian compiles AsmJit for programs only: its file with these functions refers to stderr in a way
// that no shared library may. The encoder calls the first, so the linker takes these before it
// comes to that file, and leaves it out.

#include <asmjit/core.h>

#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

const char* asmjit::DebugUtils::errorAsString(Error error) noexcept {
  return error == kErrorOutOfMemory ? "out of memory" : "AsmJit refused an instruction";
}

void asmjit::DebugUtils::debugOutput(const char* text) noexcept { std::fputs(text, stderr); }

void asmjit::DebugUtils::assertionFailed(const char* file, int line, const char* text) noexcept {
  std::fprintf(stderr, "%s:%d: %s\n", file, line, text);
  std::abort();
}

// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
