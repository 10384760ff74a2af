// The base of hitbox.Mask: the tests of two masks, with pygame's answers.
#include "fast.h"

enum { STRIP = 8 * sizeof(unsigned long), FARTHEST = 1 << 30 };

static bool read_whole(PyObject *number, int *out)
{
    const double value =
        PyLong_CheckExact(number) ? PyLong_AsDouble(number) : PyFloat_AsDouble(number);
    if (value == -1 && PyErr_Occurred())
        return false;
    if (value != value) {
        PyErr_SetString(PyExc_ValueError, "a position is NaN");
        return false;
    }
    *out = value > FARTHEST ? FARTHEST : value < -FARTHEST ? -FARTHEST : (int)value;
    return true;
}

bool fast_read_offset(PyObject *pair, int *x, int *y)
{
    if (PyTuple_CheckExact(pair) && PyTuple_GET_SIZE(pair) == 2)
        return read_whole(PyTuple_GET_ITEM(pair, 0), x) && read_whole(PyTuple_GET_ITEM(pair, 1), y);
    PyObject *first = PySequence_GetItem(pair, 0),
             *second = first ? PySequence_GetItem(pair, 1) : NULL;
    const bool read = second && read_whole(first, x) && read_whole(second, y);
    Py_XDECREF(first);
    Py_XDECREF(second);
    return read;
}

const fast_mask *fast_as_mask(PyObject *object)
{
    if (PyObject_TypeCheck(object, &fast_mask_type))
        return (const fast_mask *)object;
    PyErr_Format(PyExc_TypeError, "give a hitbox.Mask, not %R; see the Mask.from_ methods", object);
    return NULL;
}

static int strip_count(const fast_mask *self)
{
    return (self->width + STRIP - 1) / STRIP;
}

static bool cut_strip(const fast_mask *self, int left, hb_mask **out)
{
    uint8_t(*rows)[STRIP / 8] = PyMem_Calloc((size_t)self->height, sizeof *rows);
    for (int y = 0; rows && y < self->height; y++)
        for (int x, end = left;
             end < left + STRIP && library.hb_mask_find_run(self->mask, end, y, &x, &end);)
            for (; x < end && x < left + STRIP; x++)
                rows[y][(x - left) / 8] |= (uint8_t)(0x80 >> x % 8);
    const bool made =
        rows && !library.hb_mask_from_bits(*rows, STRIP, self->height, NULL, out, NULL);
    PyMem_Free(rows);
    return made;
}

static const hb_mask *strip_of(fast_mask *self, int number)
{
    if (strip_count(self) == 1)
        return self->mask;
    if (!self->strips)
        self->strips = PyMem_Calloc((size_t)strip_count(self), sizeof(void *));
    if (self->strips &&
        (self->strips[number] || cut_strip(self, number * STRIP, &self->strips[number])))
        return self->strips[number];
    PyErr_NoMemory();
    return NULL;
}

// Takes (other, offset), by place or by name.
static fast_mask *read_arguments(PyObject *const *arguments, Py_ssize_t count, PyObject *names,
                                 int *dx, int *dy)
{
    static const char *const wanted[] = {"other", "offset"};
    const Py_ssize_t named = names ? PyTuple_GET_SIZE(names) : 0;
    if (!fast_check_count(count + named, 2))
        return NULL;
    const int swapped =
        named == 2 && PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(names, 0), "offset") == 0;
    for (Py_ssize_t i = 0; i < named; i++)
        if (PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(names, i),
                                             wanted[(count + i) ^ swapped]))
            return (fast_mask *)PyErr_Format(PyExc_TypeError,
                                             "the arguments are other and offset, not %R", names);
    const bool read =
        fast_as_mask(arguments[swapped]) && fast_read_offset(arguments[!swapped], dx, dy);
    return read ? (fast_mask *)arguments[swapped] : NULL;
}

static PyObject *pair_of(int x, int y)
{
    PyObject *first = PyLong_FromLong(x), *second = PyLong_FromLong(y);
    PyObject *pair = first && second ? PyTuple_Pack(2, first, second) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(second);
    return pair;
}

// The library names the first shared pixel of whole rows. pygame cuts the overlap at both masks'
// word boundaries, and reads strip after strip.
static PyObject *overlap(fast_mask *self, PyObject *const *arguments, Py_ssize_t count,
                         PyObject *names)
{
    int dx = 0, dy = 0, x, y;
    fast_mask *other = read_arguments(arguments, count, names, &dx, &dy);
    if (!other)
        return NULL;
    const int right = self->width < dx + other->width ? self->width : dx + other->width;
    for (int left = dx > 0 ? dx : 0; left < right;) {
        const int ours = left / STRIP, theirs = (left - dx) / STRIP;
        const hb_mask *a = strip_of(self, ours), *b = a ? strip_of(other, theirs) : NULL;
        if (!b)
            return NULL;
        if (library.hb_mask_overlap_first(a, b, dx + (theirs - ours) * STRIP, dy, &x, &y))
            return pair_of(x + ours * STRIP, y);
        const int our_end = (ours + 1) * STRIP, their_end = dx + (theirs + 1) * STRIP;
        left = our_end < their_end ? our_end : their_end;
    }
    Py_RETURN_NONE;
}

static PyObject *overlap_area(fast_mask *self, PyObject *const *arguments, Py_ssize_t count,
                              PyObject *names)
{
    int dx = 0, dy = 0;
    const fast_mask *other = read_arguments(arguments, count, names, &dx, &dy);
    return other
               ? PyLong_FromLongLong(library.hb_mask_overlap_area(self->mask, other->mask, dx, dy))
               : NULL;
}

static void free_strips(fast_mask *self)
{
    for (int i = 0; self->strips && i < strip_count(self); i++)
        library.hb_mask_destroy(self->strips[i]);
    PyMem_Free(self->strips);
    self->strips = NULL;
}

static PyObject *point_at(fast_mask *self, PyObject *arguments)
{
    PyObject *address;
    free_strips(self);
    if (!PyArg_ParseTuple(arguments, "Oii", &address, &self->width, &self->height))
        return NULL;
    self->mask = PyLong_AsVoidPtr(address);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static void destroy(fast_mask *self)
{
    free_strips(self);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef methods[] = {
    {"overlap", (PyCFunction)(void (*)(void))overlap, METH_FASTCALL | METH_KEYWORDS,
     "overlap($self, other, offset)\n--\n\n"
     "The shared pixel of this mask that pygame would give, or None if there is none."},
    {"overlap_area", (PyCFunction)(void (*)(void))overlap_area, METH_FASTCALL | METH_KEYWORDS,
     "overlap_area($self, other, offset)\n--\n\n"
     "How many set pixels are shared, with `other`'s top-left at `offset` in this mask."},
    {"_point_at", (PyCFunction)(void (*)(void))point_at, METH_VARARGS, NULL},
    {0}};

PyTypeObject fast_mask_type = {
    .ob_base = PyVarObject_HEAD_INIT(NULL, 0) // This macro ends in its own comma.
                   .tp_name = "hitbox._fast.MaskBase",
    .tp_basicsize = sizeof(fast_mask),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew,
    .tp_dealloc = (destructor)destroy,
    .tp_methods = methods,
};
