// Shapes, actors and events.
#include "fast.h"

static bool read_floats(PyObject *sequence, Py_ssize_t count, float *out)
{
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PySequence_GetItem(sequence, i);
        out[i] = item ? (float)PyFloat_AsDouble(item) : 0;
        Py_XDECREF(item);
        if (PyErr_Occurred())
            return false;
    }
    return true;
}

static bool read_position(PyObject *position, hb_vec2 *out)
{
    float numbers[2];
    const Py_ssize_t length = PyObject_Length(position);
    if (length >= 0 && length != 2)
        fast_raise(HB_ERR_ARGUMENT, "a position is an x and a y");
    if (length != 2 || !read_floats(position, 2, numbers))
        return false;
    *out = (hb_vec2){numbers[0], numbers[1]};
    return true;
}

// overlap(address, position, address, position)
PyObject *fast_overlap(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    hb_vec2 at_a, at_b;
    if (!fast_check_count(count, 4) || !read_position(arguments[1], &at_a) ||
        !read_position(arguments[3], &at_b))
        return NULL;
    return PyBool_FromLong(library.hb_overlap(PyLong_AsVoidPtr(arguments[0]), at_a,
                                              PyLong_AsVoidPtr(arguments[2]), at_b));
}

// The setters take a world's address, an actor's id and the value.

static hb_world *world_in(PyObject *const *arguments)
{
    return PyLong_AsVoidPtr(arguments[0]);
}

static hb_actor actor_in(PyObject *const *arguments)
{
    return PyLong_AsUnsignedLongLongMask(arguments[1]);
}

static PyObject *outcome(hb_status status, const hb_error *error)
{
    return status ? fast_raise(status, error->message) : Py_NewRef(Py_None);
}

PyObject *fast_set_position(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    hb_vec2 at;
    if (!fast_check_count(count, 3) || !read_position(arguments[2], &at))
        return NULL;
    hb_error error;
    return outcome(
        library.hb_actor_set_position(world_in(arguments), actor_in(arguments), at, &error),
        &error);
}

PyObject *fast_set_frame(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    const Py_ssize_t frame =
        fast_check_count(count, 3) ? PyNumber_AsSsize_t(arguments[2], NULL) : -1;
    if (PyErr_Occurred())
        return NULL;
    if (frame != (int)frame)
        return fast_raise(HB_ERR_LIMIT, "the frame must be from -2147483648 to 2147483647");
    hb_error error;
    return outcome(
        library.hb_actor_set_frame(world_in(arguments), actor_in(arguments), (int)frame, &error),
        &error);
}

PyObject *fast_set_pose(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    float numbers[2];
    if (!fast_check_count(count, 5) || !read_floats(arguments[2], 2, numbers))
        return NULL;
    const int flip_x = PyObject_IsTrue(arguments[3]);
    const int flip_y = flip_x < 0 ? -1 : PyObject_IsTrue(arguments[4]);
    if (flip_y < 0)
        return NULL;
    if (numbers[1] == 0) // C would take it for 1.
        return fast_raise(HB_ERR_ARGUMENT, "the scale is 0; it must be above zero");
    const hb_pose pose = {numbers[0], numbers[1], flip_x != 0, flip_y != 0};
    hb_error error;
    return outcome(
        library.hb_actor_set_pose(world_in(arguments), actor_in(arguments), pose, &error), &error);
}

// read_events(address, count): each as a tuple of its fields, with the sides laid out flat.
PyObject *fast_read_events(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    if (!fast_check_count(count, 2))
        return NULL;
    const hb_event *it = PyLong_AsVoidPtr(arguments[0]);
    const Py_ssize_t length = PyLong_AsSsize_t(arguments[1]);
    PyObject *list = PyErr_Occurred() ? NULL : PyList_New(length);
    for (Py_ssize_t i = 0; list && i < length; i++, it++) {
        PyObject *event = Py_BuildValue(
            "iiKIiKIi(iif(ff)(ff)(ff))", it->type, it->rule, (unsigned long long)it->a.actor,
            it->a.bullet, it->swarm, (unsigned long long)it->b.actor, it->b.bullet,
            it->a.actor ? it->swarm : it->swarm_b, it->a.part, it->b.part, it->time, it->point.x,
            it->point.y, it->normal.x, it->normal.y, it->push.x, it->push.y);
        if (event)
            PyList_SET_ITEM(list, i, event);
        else
            Py_CLEAR(list);
    }
    return list;
}
