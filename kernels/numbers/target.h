// What lets one source serve nvcc, the host compiler and each of Highway's instruction sets.
//
// A header named *-inl.h is compiled once per instruction set, each time in a namespace of its own,
// so its include guard toggles as Highway asks. Under `#pragma once`, a function that was not
// inlined would be built for the wrong instruction set. Without Highway the guard is an ordinary
// one and the namespace is chaosmap::physics.
#pragma once

#ifdef __CUDACC__
#define CHAOSMAP_INLINE __host__ __device__ __forceinline__
#else
#define CHAOSMAP_INLINE inline __attribute__((always_inline))
#endif

// A CPU's compiler is left to choose for a SHORT function, so that code built for no instruction
// set in particular may call it. It calls a LONG one, with all that is short inlined there, which
// keeps the build quick. A GPU inlines those too, since a call would move a step's numbers from
// registers to memory. Both call a RARE function, which is long and no part of an ordinary step.
#ifdef __CUDACC__
#define CHAOSMAP_SHORT CHAOSMAP_INLINE
#define CHAOSMAP_LONG CHAOSMAP_INLINE
#define CHAOSMAP_RARE __host__ __device__ __noinline__ inline
#else
#define CHAOSMAP_SHORT inline
#define CHAOSMAP_LONG inline __attribute__((noinline, flatten))
#define CHAOSMAP_RARE CHAOSMAP_LONG
#endif

// For functions that only a CPU runs.
#define CHAOSMAP_NOINLINE __attribute__((noinline))

// Before a loop: unroll it fully, so that its arrays can live in registers, or not at all.
#ifdef __CUDA_ARCH__
#define CHAOSMAP_UNROLL _Pragma("unroll")
#define CHAOSMAP_KEEP_LOOP _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define CHAOSMAP_UNROLL
#define CHAOSMAP_KEEP_LOOP
#else
#define CHAOSMAP_UNROLL _Pragma("GCC unroll 16")
#define CHAOSMAP_KEEP_LOOP _Pragma("GCC unroll 1")
#endif

// clang-format off
#ifdef HWY_TARGET_INCLUDE
// The namespace comes first because g++ 15 and 16 drop the rest of a macro after a target pragma.
#define CHAOSMAP_BEGIN_TARGET namespace chaosmap::HWY_NAMESPACE { HWY_BEFORE_NAMESPACE();
#define CHAOSMAP_END_TARGET } HWY_AFTER_NAMESPACE();
#else
#define CHAOSMAP_BEGIN_TARGET namespace chaosmap::physics {
#define CHAOSMAP_END_TARGET }
#endif
// clang-format on
