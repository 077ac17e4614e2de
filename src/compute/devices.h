// What this machine can compute with, as lines for people or as JSON.
#pragma once

#include <string>

#include "cuda/cuda_backend.h"

namespace chaosmap {

std::string devices_text(const GpuSurvey& survey);
std::string devices_json(const GpuSurvey& survey);

}  // namespace chaosmap
