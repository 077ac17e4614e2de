#pragma once

#include <gmock/gmock.h>

#include <string>

#include "base/errors.h"
#include "support/maps.h"

namespace chaosmap::test {

inline void expect_refusal(const std::string& settings, const std::string& blame,
                           const std::string& advice) {
  using testing::HasSubstr;
  EXPECT_THAT([&] { plan_of(settings); },
              testing::ThrowsMessage<BadInput>(testing::AllOf(HasSubstr(blame), HasSubstr(advice))))
      << settings;
}

}  // namespace chaosmap::test
