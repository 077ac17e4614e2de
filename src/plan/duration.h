// What `--t-max auto` becomes for a map. It follows from a pilot of the window, whatever the map's
// size, and the pilot gives up after about a second of one core's work.
#pragma once

#include "plan/plan.h"

namespace chaosmap {

/// The least that `auto` gives: the default 30 s, times a power of ten for a system that is over
/// ten times slower or quicker than the default pendulum.
double shortest_duration(double natural_step);

/// One of the times 1, 1.5, 2, 3, 4, 6 ... 32 times the shortest, after any transient. For a map of
/// an event, it is the first that twice as long would add little to. For a map that is read at
/// t-max, it is about when the window comes to have detail. Where no time helps, it is the
/// shortest. The plan's own t-max does not matter.
double automatic_duration(const Plan& plan, const Plane& plane);

}  // namespace chaosmap
