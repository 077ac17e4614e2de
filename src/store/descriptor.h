// For programs that include Descriptor from here.
#pragma once

#include "base/descriptor.h"  // IWYU pragma: export
