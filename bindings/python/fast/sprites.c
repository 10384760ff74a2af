// Lists of pygame's sprites against each other: boxes first, and then masks.
#include "fast.h"

// As pygame's own C header lays out a Rect. Reading it here costs a tenth of asking for its items.
typedef struct pygame_rect {
    PyObject ob_base;
    int x, y, width, height;
} pygame_rect;

typedef struct placed {
    int x0, y0, x1, y1;
} placed;

typedef struct sprite_list {
    PyObject *sprites; // A tuple.
    Py_ssize_t count;
    placed *boxes;
    PyObject **masks; // Ours, or else NULL until the sprite's box meets another.
} sprite_list;

typedef struct helpers {
    PyObject *rect_type, *size_of, *mask_of, *rect_name, *mask_name;
} helpers;

static bool read_corner(const helpers *with, PyObject *sprite, placed *box)
{
    PyObject *rect = PyObject_GetAttr(sprite, with->rect_name);
    bool read = rect != NULL;
    if (read && (PyObject *)Py_TYPE(rect) == with->rect_type) {
        const int most = 1 << 30, x = ((pygame_rect *)rect)->x, y = ((pygame_rect *)rect)->y;
        box->x0 = x > most ? most : x < -most ? -most : x;
        box->y0 = y > most ? most : y < -most ? -most : y;
    } else if (read) {
        read = fast_read_offset(rect, &box->x0, &box->y0);
    }
    Py_XDECREF(rect);
    return read;
}

static bool read_sprite(const helpers *with, PyObject *sprite, placed *box, PyObject **mask)
{
    int width, height;
    *mask = PyObject_GetAttr(sprite, with->mask_name);
    if (*mask && PyObject_TypeCheck(*mask, &fast_mask_type)) {
        width = ((fast_mask *)*mask)->width;
        height = ((fast_mask *)*mask)->height;
    } else {
        PyErr_Clear();
        Py_CLEAR(*mask);
        PyObject *size = PyObject_CallOneArg(with->size_of, sprite);
        const bool read = size && fast_read_offset(size, &width, &height);
        Py_XDECREF(size);
        if (!read)
            return false;
    }
    if (!read_corner(with, sprite, box))
        return false;
    box->x1 = box->x0 + (width < HB_MAX_EXTENT ? width : HB_MAX_EXTENT);
    box->y1 = box->y0 + (height < HB_MAX_EXTENT ? height : HB_MAX_EXTENT);
    return true;
}

static bool read_list(const helpers *with, PyObject *sprites, sprite_list *list)
{
    list->sprites = PySequence_Tuple(sprites);
    if (!list->sprites)
        return false;
    const size_t count = (size_t)PyTuple_GET_SIZE(list->sprites);
    list->boxes = PyMem_Calloc(count, sizeof *list->boxes);
    list->masks = PyMem_Calloc(count, sizeof(void *));
    if (!list->boxes || !list->masks)
        return PyErr_NoMemory() != NULL;
    list->count = (Py_ssize_t)count;
    for (Py_ssize_t i = 0; i < list->count; i++)
        if (!read_sprite(with, PyTuple_GET_ITEM(list->sprites, i), &list->boxes[i],
                         &list->masks[i]))
            return false;
    return true;
}

static void free_list(sprite_list *list)
{
    for (Py_ssize_t i = 0; i < list->count; i++)
        Py_XDECREF(list->masks[i]);
    PyMem_Free(list->masks);
    PyMem_Free(list->boxes);
    Py_XDECREF(list->sprites);
}

static const fast_mask *mask_in(const helpers *with, const sprite_list *list, Py_ssize_t i)
{
    if (!list->masks[i])
        list->masks[i] = PyObject_CallOneArg(with->mask_of, PyTuple_GET_ITEM(list->sprites, i));
    return list->masks[i] ? fast_as_mask(list->masks[i]) : NULL;
}

static bool add_hit(PyObject *hits, PyObject *sprite, PyObject *other)
{
    PyObject *empty = PyList_New(0), *list = empty ? PyDict_SetDefault(hits, sprite, empty) : NULL;
    const bool added = list && PyList_Append(list, other) == 0;
    Py_XDECREF(empty);
    return added;
}

static bool find_hits(const helpers *with, const sprite_list *ours, const sprite_list *theirs,
                      PyObject *hits)
{
    for (Py_ssize_t i = 0; i < ours->count; i++) {
        const placed a = ours->boxes[i];
        for (Py_ssize_t j = 0; j < theirs->count; j++) {
            const placed b = theirs->boxes[j];
            if (!((a.x0 < b.x1) & (b.x0 < a.x1) & (a.y0 < b.y1) & (b.y0 < a.y1)))
                continue;
            const fast_mask *first = mask_in(with, ours, i),
                            *second = first ? mask_in(with, theirs, j) : NULL;
            if (!second ||
                (library.hb_mask_overlap(first->mask, second->mask, b.x0 - a.x0, b.y0 - a.y0) &&
                 !add_hit(hits, PyTuple_GET_ITEM(ours->sprites, i),
                          PyTuple_GET_ITEM(theirs->sprites, j))))
                return false;
        }
    }
    return true;
}

// collide(sprites, others, rect_type, size_of, mask_of)
PyObject *fast_collide(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    static PyObject *rect_name, *mask_name;
    if (!fast_check_count(count, 5) ||
        (!rect_name && !(rect_name = PyUnicode_InternFromString("rect"))) ||
        (!mask_name && !(mask_name = PyUnicode_InternFromString("mask"))))
        return NULL;
    const helpers with = {arguments[2], arguments[3], arguments[4], rect_name, mask_name};
    sprite_list ours = {0}, theirs = {0};
    PyObject *hits = PyDict_New();
    if (hits &&
        !(read_list(&with, arguments[0], &ours) && read_list(&with, arguments[1], &theirs) &&
          find_hits(&with, &ours, &theirs, hits)))
        Py_CLEAR(hits);
    free_list(&ours);
    free_list(&theirs);
    return hits;
}
