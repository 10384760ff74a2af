// Hints for the compiler. None of them changes an answer.
#ifndef HB_BASE_COMPILER_H
#define HB_BASE_COMPILER_H

#if defined(__GNUC__) && !defined(HB_SMALL) // For the parts of a download where size matters most.
#define HB_FORCE_INLINE static inline __attribute__((always_inline))
#else
#define HB_FORCE_INLINE static inline
#endif

#if defined(__GNUC__)
#define HB_NO_INLINE __attribute__((noinline))
#define HB_UNROLL _Pragma("GCC unroll 4") // Before a loop with a very short body.
#define HB_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define HB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// Into the second-level cache. NOLINTNEXTLINE(performance-no-int-to-ptr)
#define HB_PREFETCH(address) __builtin_prefetch((const void *)(address), 0, 2)
#else
#define HB_NO_INLINE
#define HB_UNROLL
#define HB_LIKELY(condition) (condition)
#define HB_UNLIKELY(condition) (condition)
#define HB_PREFETCH(address) ((void)(address))
#endif

// Before a short loop that should become a vector. GCC would otherwise unroll it first.
#if defined(__GNUC__) && !defined(__clang__)
#define HB_ONE_VECTOR _Pragma("GCC unroll 1")
#else
#define HB_ONE_VECTOR
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define HB_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define HB_PRINTF(format_at, values_at)
#endif

// Conditions are joined with & and | on purpose, where a branch would be mispredicted.
#if defined(__has_warning)
#if __has_warning("-Wbitwise-instead-of-logical")
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#endif
#endif

#define HB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
