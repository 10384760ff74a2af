// Sheets: pictures that are cut into equal cells.
#ifndef ART_IMPORT_PICTURE_GRID_H
#define ART_IMPORT_PICTURE_GRID_H

#include "document/sprite.h"

typedef struct art_grid {
    int width, height, margin, spacing; // Of a cell; around the cells; between them.
    int columns, rows;
} art_grid;

// Fills in `columns` and `rows`. Fails if the cells would leave any of the art out.
hb_status art_fit_grid(const art_image *image, art_grid *grid, hb_error *error);

art_image art_grid_cell(const art_grid *grid, const art_image *image, int cell);

// Looks for the finest grid that puts a picture's sprites in cells of their own. False if the
// picture does not look like a sheet. A pixel is set when its alpha is above zero.
bool art_suggest_grid(const art_image *image, art_grid *out);

// Whether the lines of a fitted grid run through sprites. Tiles, which meet edge to edge, do not
// count.
bool art_grid_cuts_art(const art_grid *grid, const art_image *image);

#endif
