// The input is a .npy file.

#include "base/npy.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/npy_reader.h"
#include "fuzz/fuzz.h"
#include "support/scratch.h"

namespace chaosmap::fuzz {
namespace {

std::vector<double> values_of(NpyReader& reader) {
  std::vector<double> values(reader.height() * reader.width() * reader.channels());
  reader.read(values);
  return values;
}

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace

void check(std::string_view input) {
  static const test::Scratch folder;
  test::write_file(folder / "input.npy", input);
  auto reader = unless_refused([] { return NpyReader(folder / "input.npy"); });
  if (!reader) return;

  // A file that was accepted holds all that its header promises.
  require(reader->height() > 0 && reader->width() > 0);
  require(reader->height() <= std::ssize(input) / 4 / reader->width() / reader->channels());
  const std::vector<double> values = values_of(*reader);

  OutputFile file(folder / "copy.npy");
  NpyWriter(file, reader->height(), reader->width(), /*single_precision=*/false,
            static_cast<int>(reader->channels()))
      .append(values);
  file.commit();
  NpyReader copy(file.path());
  require(copy.width() == reader->width() && std::ranges::equal(values_of(copy), values, same));
}

}  // namespace chaosmap::fuzz
