// hitbox._fast: the calls that a game makes too often for ctypes. The package has checked what it
// passes as addresses. The library is the one that ctypes has loaded, so it is called by pointers.
#ifndef PYTHON_FAST_H
#define PYTHON_FAST_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <hitbox/hitbox.h>

// Each call's name, result and parameters.
#define FAST_CALLS(X)                                                                              \
    X(hb_mask_from_bits, hb_status,                                                                \
      (const uint8_t *, int, int, const hb_mask_options *, hb_mask **, hb_error *))                \
    X(hb_mask_destroy, void, (hb_mask *))                                                          \
    X(hb_mask_find_run, bool, (const hb_mask *, int, int, int *, int *))                           \
    X(hb_mask_overlap, bool, (const hb_mask *, const hb_mask *, int, int))                         \
    X(hb_mask_overlap_area, int64_t, (const hb_mask *, const hb_mask *, int, int))                 \
    X(hb_mask_overlap_first, bool, (const hb_mask *, const hb_mask *, int, int, int *, int *))     \
    X(hb_overlap, bool, (const hb_shape *, hb_vec2, const hb_shape *, hb_vec2))                    \
    X(hb_actor_set_position, hb_status, (hb_world *, hb_actor, hb_vec2, hb_error *))               \
    X(hb_actor_set_frame, hb_status, (hb_world *, hb_actor, int, hb_error *))                      \
    X(hb_actor_set_pose, hb_status, (hb_world *, hb_actor, hb_pose, hb_error *))

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FAST_POINTER(name, result, parameters) result(*name) parameters;
typedef struct fast_library {
    FAST_CALLS(FAST_POINTER)
} fast_library;

extern fast_library library;

typedef struct fast_mask {
    PyObject ob_base;
    const hb_mask *mask; // The subclass keeps it alive.
    int width, height;
    hb_mask **strips; // Its columns, a word of pygame's at a time. NULL until they are needed.
} fast_mask;

extern PyTypeObject fast_mask_type;

// These raise, and return false or NULL, on failure.
bool fast_check_count(Py_ssize_t count, Py_ssize_t wanted);
const fast_mask *fast_as_mask(PyObject *object);

// Cuts toward zero, as pygame does. A number past 2^30 becomes that.
bool fast_read_offset(PyObject *pair, int *x, int *y);

typedef PyObject *fast_function(PyObject *module, PyObject *const *arguments, Py_ssize_t count);
fast_function fast_collide, fast_overlap, fast_set_position, fast_set_frame, fast_set_pose,
    fast_read_events;

// Raises the package's exception for a status.
PyObject *fast_raise(hb_status status, const char *message);

#endif
