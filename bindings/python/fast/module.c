#include "fast.h"

fast_library library;

static PyObject *exceptions; // By status.

bool fast_check_count(Py_ssize_t count, Py_ssize_t wanted)
{
    if (count != wanted)
        PyErr_Format(PyExc_TypeError, "give %zd arguments, not %zd", wanted, count);
    return count == wanted;
}

PyObject *fast_raise(hb_status status, const char *message)
{
    PyObject *type = PySequence_GetItem(exceptions, status);
    if (type)
        PyErr_Format(type, "%s", message);
    Py_XDECREF(type);
    return NULL;
}

static void *address_of(PyObject *find, const char *name)
{
    PyObject *found = PyErr_Occurred() ? NULL : PyObject_CallFunction(find, "s", name);
    void *address = found ? PyLong_AsVoidPtr(found) : NULL;
    Py_XDECREF(found);
    return address;
}

static PyObject *bind(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    if (!fast_check_count(count, 2))
        return NULL;
        // The comparison, which never runs, has the compiler hold each type to the header's.
#define BIND(name, result, parameters)                                                             \
    (void)sizeof(library.name == (name));                                                          \
    memcpy(&library.name, &(void *){address_of(arguments[0], #name)}, sizeof library.name);
    FAST_CALLS(BIND)
    if (PyErr_Occurred())
        return NULL;
    Py_XSETREF(exceptions, Py_NewRef(arguments[1]));
    Py_RETURN_NONE;
}

// clang-format off
#define FUNCTION(name, function) {name, (PyCFunction)(void (*)(void))(function), METH_FASTCALL, NULL}
// clang-format on

static PyMethodDef functions[] = {FUNCTION("bind", bind),
                                  FUNCTION("collide", fast_collide),
                                  FUNCTION("overlap", fast_overlap),
                                  FUNCTION("set_position", fast_set_position),
                                  FUNCTION("set_frame", fast_set_frame),
                                  FUNCTION("set_pose", fast_set_pose),
                                  FUNCTION("read_events", fast_read_events),
                                  {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "hitbox._fast", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__fast(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddType(module, &fast_mask_type) < 0)
        Py_CLEAR(module);
    return module;
}
