// For programs that include Descriptor from here.
#pragma once

#include "support/descriptor.h"  // IWYU pragma: export
