// A second system, written by hand: a unit mass on a spring, q'' = -k q. Its "flip" is reaching a
// wall at q = 1. Unlike the pendulum it has one coordinate, and that is no angle.
#pragma once

#include "recipe/schema.h"

namespace chaosmap::test {

const SharedSchema& oscillator_schema();

}  // namespace chaosmap::test
