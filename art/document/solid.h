// A rig's solids as lists of numbers.
#ifndef ART_DOCUMENT_SOLID_H
#define ART_DOCUMENT_SOLID_H

#include <hitbox/skeleton.h>

enum { ART_RIG_VERSION = 1, ART_MOST_SOLID_NUMBERS = 7 };

typedef struct art_solid_form {
    const char *name; // Such as "capsule".
    int count;
    float *numbers[ART_MOST_SOLID_NUMBERS]; // Point into the solid.
} art_solid_form;

// For the solid's type.
static inline art_solid_form art_solid_form_of(hb_solid *s)
{
    hb_vec3 *a = &s->a, *b = &s->b, *half = &s->half_size;
    switch (s->type) {
    case HB_SOLID_SPHERE:
        return (art_solid_form){"sphere", 4, {&a->x, &a->y, &a->z, &s->radius}};
    case HB_SOLID_CAPSULE:
        return (art_solid_form){
            "capsule", 7, {&a->x, &a->y, &a->z, &b->x, &b->y, &b->z, &s->radius}};
    default:
        return (art_solid_form){"box", 6, {&a->x, &a->y, &a->z, &half->x, &half->y, &half->z}};
    }
}

#endif
