// Hints to the compiler about inlining.
#pragma once

// For the few lines that a frame runs millions of times. Left to itself, a compiler stops inlining in a large unit, and
// a call that passes Vec2s through memory costs ten times its arithmetic.
#if defined(__GNUC__) && defined(NDEBUG)
#define SOLID2D_HOT [[gnu::always_inline]] inline
#else
#define SOLID2D_HOT inline
#endif

// For a hot function that is made of lambdas, which cannot be marked themselves: all that it calls is inlined.
#if defined(__GNUC__) && defined(NDEBUG)
#define SOLID2D_FLAT [[gnu::flatten]]
#else
#define SOLID2D_FLAT
#endif

// For a rare path, which would make its hot caller larger.
#ifdef __GNUC__
#define SOLID2D_COLD [[gnu::noinline]]
#else
#define SOLID2D_COLD
#endif
