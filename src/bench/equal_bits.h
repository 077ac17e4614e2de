#pragma once

#include <span>

#include "bench/race.h"
#include "bench/report.h"

namespace chaosmap::bench {

/// Has each back end compute every kind of map in each precision, and compares the bits.
Comparison compare_bits(std::span<Backend* const> backends, int side, Progress& progress);

/// Adds to `comparison` whether two entrants that ran one plan got the same bits.
void compare(const Entrant& a, const Entrant& b, Comparison& comparison);

}  // namespace chaosmap::bench
