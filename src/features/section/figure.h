#pragma once

#include <span>
#include <vector>

#include "features/section/section_plan.h"
#include "graphics/chart/chart.h"
#include "system/lagrangian/orbits.h"

namespace chaosmap {

/// For each orbit, a point for each of its crossings, with angles from -π to π.
using SectionDots = std::vector<std::vector<Point>>;

/// An orbit that runs away would stretch the axes. So its dots become NaN where they are beyond
/// both the window and those of the sound orbits.
void hide_escapes(const SectionPlan& plan, std::span<const lagrangian::Orbit> orbits,
                  SectionDots& dots);

chart::Figure section_figure(const SectionPlan& plan, SectionDots dots);

}  // namespace chaosmap
