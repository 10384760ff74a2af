/// What every part of hitbox shares: statuses, errors, memory and limits.
///
/// Three conventions hold throughout:
/// - A call that returns a status changes no object when it fails. Its `error` may be NULL.
/// - In an option struct zero means default, and a NULL pointer to one means all defaults. Its
///   `reserved` field is room for later options and must be zero, so always initialise the struct.
/// - Objects are independent. A call that takes an object as `const` is safe from many threads
///   while nothing changes or destroys that object.
#ifndef HITBOX_BASE_H
#define HITBOX_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HB_VERSION "1.1.0"

#if defined(_WIN32) && defined(HB_BUILD_SHARED)
#define HB_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HB_API __attribute__((visibility("default")))
#else
#define HB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_GRID = 256,             ///< Cells to a pixel. Every coordinate is rounded down to a cell.
    HB_MAX_POSITION = 2097152, ///< Positions lie within this many pixels of zero, on each axis.
    HB_MAX_EXTENT = 16384,     ///< The largest shape offset, radius or mask side, in pixels.
};

typedef enum hb_status {
    HB_OK = 0,
    HB_ERR_ARGUMENT = 1, ///< A missing pointer, NaN, an unknown name or an index out of range.
    HB_ERR_LIMIT = 2,    ///< A value past a stated limit, or a buffer that is too small.
    HB_ERR_MEMORY = 3,   ///< The allocator returned NULL.
    HB_ERR_FORMAT = 4,   ///< Stored data is damaged, or comes from a later version.
    HB_ERR_STALE = 5,    ///< The handle's object has been removed.
    HB_ERR_IO = 6,       ///< A file could not be read or written. The core never returns this.
    HB_ERR_USAGE = 7,    ///< What was asked of art does not suit it. The core never returns this.
} hb_status;

/// Why a call failed. It is written only on failure.
typedef struct hb_error {
    hb_status status;
    char message[508]; ///< One line of UTF-8 that names the bad value. Always terminated.
} hb_error;

/// Where an object's memory comes from. All zero means malloc and free; otherwise give both
/// functions. An object keeps a copy, and calls it only within calls made on that object.
typedef struct hb_allocator {
    /// Returns memory aligned as malloc's is, or NULL. `size` is never zero.
    void *(*allocate)(void *context, size_t size);
    /// Takes back a block, never NULL, with the size that it was allocated with.
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} hb_allocator;

/// Pixels: x runs right and y runs down.
typedef struct hb_vec2 {
    float x, y;
} hb_vec2;

/// The linked library's version, as in HB_VERSION. The string is static. Safe from any thread.
HB_API const char *hb_version(void);

/// The kernel set in use: "scalar", "avx2", "avx512", "neon" or "wasm". The best one that the CPU
/// has is chosen at first use. The environment variable HITBOX_ISA caps the choice; a name that
/// this build does not know means "scalar". Every set gives the same answers. The string is static.
/// Safe from any thread.
HB_API const char *hb_kernel_set(void);

#ifdef __cplusplus
}
#endif

#endif
