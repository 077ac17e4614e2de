// tests/reference/systems.json, whose values are good to about 1e-8.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "backends/backend_suite.h"
#include "lagrangian/systems.h"

namespace chaosmap::test {
namespace {

using Json = nlohmann::json;

std::vector<Json> reference_cases(const std::string& kind) {
  return Json::parse(contents(reference_file("systems.json")))[kind];
}

std::string words_of(const Json& settings) {
  const auto text = [](const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
  };
  std::string words = "integrator=rk8 precision=f64 dt=0.004";
  for (const auto& [key, value] : settings.items()) {
    if (key != "system" && key != "set") words += fmt::format(" {}={}", key, text(value));
  }
  const Json values = settings.value("set", Json::object());
  for (const auto& [key, value] : values.items())
    words += fmt::format(" set.{}={}", key, text(value));
  return words;
}

TEST(Reference, TracesOfSystemsEndWhereTheyShould) {
  const std::vector<Json> cases = reference_cases("traces");
  ASSERT_EQ(cases.size(), 13);
  for (const Json& one : cases) {
    const Row end =
        system_trace(one["settings"].value("system", ""), words_of(one["settings"])).rows.back();
    for (const auto& [column, truth] : one["end"].items()) {
      EXPECT_NEAR(end[column], truth, 3e-8 * std::max(1.0, std::abs(truth.get<double>())))
          << column << " of " << one["settings"];
    }
  }
}

TEST_P(AnyBackend, MapsOfSystemsHaveTheReferenceValues) {
  const std::vector<Json> cases = reference_cases("maps");
  ASSERT_EQ(cases.size(), 13);
  for (const Json& one : cases) {
    const Map map = results_of(
        system_plan(one["settings"].value("system", ""), words_of(one["settings"])), backend());
    ASSERT_EQ(map.values.size(), one["values"].size());
    for (std::size_t i = 0; i < map.values.size(); ++i) {
      SCOPED_TRACE(fmt::format("pixel {} of {}", i, one["settings"].dump()));
      const Json& truth = one["values"][i];
      if (truth == "nan") {
        EXPECT_TRUE(std::isnan(map.values[i]));
        EXPECT_EQ(map.status[i], Status::forbidden);
      } else {
        expect_time(map.values[i], truth.is_string() ? HUGE_VAL : truth.get<double>(), 3e-8);
      }
    }
  }
}

}  // namespace
}  // namespace chaosmap::test
