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

/// Those that have a system, and need no setting or map that chaosmap lacks.
std::vector<Json> reference_cases(const std::string& kind) {
  std::vector<Json> cases = Json::parse(contents(reference_file("systems.json")))[kind];
  std::erase_if(cases, [](const Json& one) {
    const Json& settings = one["settings"];
    return !settings.contains("system") || settings.contains("energy") ||
           settings.contains("transient");
  });
  return cases;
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
  ASSERT_EQ(cases.size(), 11);
  for (const Json& one : cases) {
    const Row end = system_trace(one["settings"]["system"], words_of(one["settings"])).rows.back();
    for (const auto& [column, truth] : one["end"].items()) {
      EXPECT_NEAR(end[column], truth, 3e-8 * std::max(1.0, std::abs(truth.get<double>())))
          << column << " of " << one["settings"];
    }
  }
}

TEST_P(AnyBackend, MapsOfSystemsHaveTheReferenceValues) {
  const std::vector<Json> cases = reference_cases("maps");
  ASSERT_EQ(cases.size(), 6);
  for (const Json& one : cases) {
    const Map map =
        map_of(system_plan(one["settings"]["system"], words_of(one["settings"])), backend());
    ASSERT_EQ(map.values.size(), one["values"].size());
    for (std::size_t i = 0; i < map.values.size(); ++i) {
      SCOPED_TRACE(fmt::format("pixel {} of {}", i, one["settings"].dump()));
      const Json& truth = one["values"][i];
      expect_time(map.values[i], truth.is_string() ? HUGE_VAL : truth.get<double>(), 3e-8);
    }
  }
}

}  // namespace
}  // namespace chaosmap::test
