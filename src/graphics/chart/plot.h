// What stands under a panel's title: the axes, and the series or the bars between them.
#pragma once

#include "graphics/axis.h"
#include "graphics/canvas.h"
#include "graphics/chart/chart.h"
#include "graphics/look.h"

namespace chaosmap::chart {

/// The height that suits the data's area, in a panel of this width.
int plot_height(const Panel& panel, int width);

Theme chart_theme(const Look& look);

/// The data's area is as high as `band`, and shares its width with the labels. The x axis hangs
/// below.
void draw_plot(Surface& surface, const Panel& panel, const Rect& band, const Look& look);

}  // namespace chaosmap::chart
