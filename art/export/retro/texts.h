// The files in text/, which texts.cmake embeds.
#ifndef ART_EXPORT_RETRO_TEXTS_H
#define ART_EXPORT_RETRO_TEXTS_H

extern const char art_6502_text[], art_68000_text[], art_box_test_text[];

#endif
