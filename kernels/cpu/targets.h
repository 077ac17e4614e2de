// The instruction sets that Highway compiles for: only vectors of a fixed size with a fused
// multiply-add, and always the portable fallback.
#pragma once

#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE
