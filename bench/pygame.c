#include "pygame.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

// pygame stores strips one word wide, each with its rows contiguous.
struct pygame_mask {
    int width, height;
    unsigned long words[];
};

// The module needs the libpython that its file name gives: "mask.cpython-311-" needs 3.11.
static void *open_module(const char *path)
{
    const char *version = strstr(path, "cpython-3") + strlen("cpython-3");
    char library[64];
    snprintf(library, sizeof library, "libpython3.%.*s.so.1.0", (int)strcspn(version, "-"),
             version);
    return dlopen(library, RTLD_NOW | RTLD_GLOBAL) ? dlopen(path, RTLD_NOW) : NULL;
}

static bool find_routine(void *module, const char *name, void *routine)
{
    void *address = dlsym(module, name);
    memcpy(routine, &address, sizeof address);
    return address != NULL;
}

const pygame_routines *pygame_load(void)
{
    static pygame_routines routines;
    if (routines.overlap_area)
        return &routines;
    glob_t found;
    if (glob("/usr/lib/python3/dist-packages/pygame/mask.cpython-3*.so", 0, NULL, &found) != 0)
        return NULL;
    void *module = open_module(found.gl_pathv[0]);
    globfree(&found);
    const bool loaded = module && find_routine(module, "bitmask_create", &routines.create) &&
                        find_routine(module, "bitmask_free", &routines.destroy) &&
                        find_routine(module, "bitmask_overlap", &routines.overlap) &&
                        find_routine(module, "bitmask_overlap_area", &routines.overlap_area);
    return loaded ? &routines : NULL;
}

pygame_mask *pygame_mask_from(const hb_mask *mask)
{
    const int word_bits = (int)sizeof(unsigned long) * CHAR_BIT;
    const int width = hb_mask_width(mask), height = hb_mask_height(mask);
    pygame_mask *copy = pygame_load()->create(width, height);
    for (int y = 0; copy && y < height; y++)
        for (int x = 0; x < width; x++)
            if (hb_mask_get(mask, x, y))
                copy->words[x / word_bits * height + y] |= 1UL << (x % word_bits);
    return copy;
}
