// The instruction sets that Highway compiles for: only vectors of a fixed size with a fused
// multiply-add. Highway insists on a portable target too. No kernels are compiled for that one,
// because each system compiles its scalar ones apart.
#pragma once

#ifdef CHAOSMAP_WITHOUT_AVX512
#define CHAOSMAP_SIMD_TARGETS (HWY_AVX2 | HWY_NEON)
#else
#define CHAOSMAP_SIMD_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_NEON)
#endif

#define HWY_DISABLED_TARGETS (~(CHAOSMAP_SIMD_TARGETS | HWY_EMU128 | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE
