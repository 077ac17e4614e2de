#include <chaosmap/chaosmap.h>

#include <cstdio>

int main() {
  const chaosmap::Map map = chaosmap::render({{"size", "64x48"}, {"t-max", "5"}});
  map.save("flip.png");
  const auto two = chaosmap::evaluate({{"phi", "0.5"}}, {{"theta", {0.1, 3.0}}});
  std::printf("%.2f s; %.2f s and %.2f s\n", map.at(20, 3), two.values[0], two.values[1]);
}
