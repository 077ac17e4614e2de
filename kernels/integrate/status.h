#pragma once

#include <cstdint>

namespace chaosmap {

/// How a start's integration ended. The numbers are stored in files: never change them.
enum class Status : std::uint8_t {
  not_computed = 0,
  value = 1,      ///< The pixel holds a measurement.
  not_yet = 2,    ///< The event had not happened by t-max. The pixel holds +inf.
  never = 3,      ///< There is too little energy for the event. The pixel holds +inf.
  failed = 4,     ///< The integration broke down. The pixel holds NaN.
  forbidden = 5,  ///< No start there has the energy that was asked for. The pixel holds NaN.
};

}  // namespace chaosmap
