// The maps in images/ were stored by an earlier build, so these also show that its recipes still
// open and give the same picture.

#include <stb_image.h>

#include <cstdlib>
#include <memory>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

std::vector<int> channels_of(const std::string& png) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                            static_cast<int>(png.size()), &width, &height, nullptr, 3),
      stbi_image_free);
  return {pixels.get(), pixels.get() + 3L * width * height};
}

class Gallery : public Program, public testing::WithParamInterface<std::string> {};

TEST_P(Gallery, IsRemadeFromItsOwnRecipe) {
  const std::string path = CHAOSMAP_SOURCE_DIR "/images/" + GetParam() + ".png";
  succeed("render --backend cpu -o again.png --recipe '" + path + "'");
  const std::vector<int> stored = channels_of(contents(path));
  const std::vector<int> again = channels_of(file("again.png"));
  ASSERT_GT(stored.size(), 3 * 300 * 300);
  ASSERT_EQ(again.size(), stored.size());
  // The values are exact, but colours pass through the C library, which may round a level apart.
  for (std::size_t i = 0; i < stored.size(); ++i) ASSERT_LE(std::abs(again[i] - stored[i]), 1) << i;
}

INSTANTIATE_TEST_SUITE_P(, Gallery,
                         testing::Values("flip", "classic", "divergence", "separation", "lyapunov",
                                         "energy-error", "rates", "slack", "friction", "tutorial",
                                         "verify", "chain-3", "magnetic", "spherical"));

}  // namespace
}  // namespace chaosmap::test
