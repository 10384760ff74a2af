/// A game's own facts about a thing: a box's damage, a door's destination.
///
///     double damage = 10; // Stays so if the box does not say.
///     hb_data_number(&part.data, "damage", &damage, NULL);
///
/// Tables and maps keep a copy of the data that they are given, in the order given. The calls here
/// never allocate, are safe from any thread, and take NULL as data with nothing in it.
#ifndef HITBOX_DATA_H
#define HITBOX_DATA_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HB_MAX_NAME = 255,          ///< Bytes in a name or a key.
    HB_MAX_PROPERTIES = 256,    ///< Properties of one thing.
    HB_MAX_TEXT = 65535,        ///< Bytes in one property's text.
    HB_MAX_DATA_BYTES = 1 << 28 ///< In one table or map: its keys and text, and 32 a property.
};

typedef enum hb_property_type {
    HB_PROPERTY_NUMBER = 0,
    HB_PROPERTY_TEXT = 1,
    HB_PROPERTY_BOOL = 2,
} hb_property_type;

/// The field that its type does not use is ignored, and reads back as zero or NULL.
typedef struct hb_property {
    const char *key; ///< UTF-8, not empty, and compared byte for byte. One thing's keys differ.
    hb_property_type type;
    double number;    ///< Finite. A bool reads back as 0 or 1.
    const char *text; ///< UTF-8. May be empty.
} hb_property;

typedef struct hb_data {
    const hb_property *properties;
    int count;
} hb_data;

/// Reads a number, or a bool as 0 or 1. On failure `*out` is left alone, so it can hold a default.
/// @return HB_ERR_ARGUMENT if there is no such key, or it holds text.
HB_API hb_status hb_data_number(const hb_data *data, const char *key, double *out, hb_error *error);

/// Reads text, which belongs to the data's owner. On failure `*out` is left alone.
/// @return HB_ERR_ARGUMENT if there is no such key, or it does not hold text.
HB_API hb_status hb_data_text(const hb_data *data, const char *key, const char **out,
                              hb_error *error);

#ifdef __cplusplus
}
#endif

#endif
