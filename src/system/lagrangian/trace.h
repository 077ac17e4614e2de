// One start of a compiled system, as a trace follows and reports it.
#pragma once

#include <memory>

#include "system/lagrangian/model.h"
#include "system/trajectory.h"

namespace chaosmap::lagrangian {

/// The coordinates and their rates at t = 0, with all that follows a formula worked out.
std::vector<Coordinate> first_coordinates(const Equations& equations, const Start& start);

std::unique_ptr<Trajectory> make_trajectory(std::shared_ptr<const Model> model,
                                            Experiment experiment, const Start& start);

std::unique_ptr<Readout> make_readout(const Model& model, const Start& start);

}  // namespace chaosmap::lagrangian
