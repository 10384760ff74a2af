// usage: pack-pictures OUT.c PNG...
// A build step. It writes the pictures as the arrays of view/pictures.h, so that the game needs no
// files and no decoder.
#include <hitbox/art.h>

#include <stdio.h>
#include <string.h>

enum { MOST_COLOURS = 256, NUMBERS_PER_LINE = 32 };

typedef struct palette {
    uint32_t colours[MOST_COLOURS]; // The first stands for clear pixels.
    int count;
} palette;

// -1 when the palette is full.
static int colour_number(palette *shared, const uint8_t *rgba)
{
    if (!rgba[3])
        return 0;
    const uint32_t colour = (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    for (int i = 1; i < shared->count; i++)
        if (shared->colours[i] == colour)
            return i;
    if (shared->count == MOST_COLOURS)
        return -1;
    shared->colours[shared->count] = colour;
    return shared->count++;
}

// Returns what went wrong, or NULL.
static const char *pack(FILE *out, const char *path, palette *shared)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const int length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (strcmp(name + length, ".png") != 0)
        return "name it with small letters, digits and _, and then .png";
    static hb_error error;
    hb_asset *art;
    if (hb_asset_open(&path, 1, NULL, &art, &error))
        return error.message;
    hb_picture whole = {0};
    const char *problem = hb_asset_picture(art, 0, 0, &whole) ? NULL : "it has no picture";

    fprintf(out, "{\"%.*s\", %d, %d, (const uint8_t[]){", length, name, whole.width, whole.height);
    for (int i = 0; !problem && i < whole.width * whole.height; i++) {
        const size_t x = (size_t)(i % whole.width), y = (size_t)(i / whole.width);
        const int number = colour_number(shared, whole.rgba + y * whole.stride + 4 * x);
        if (number < 0)
            problem = "it takes the pictures past 255 colours in all";
        fprintf(out, "%s%d,", i % NUMBERS_PER_LINE ? "" : "\n", number);
    }
    fputs("}},\n", out);
    hb_asset_close(art);
    return problem;
}

int main(int argc, char **argv)
{
    FILE *out = argc > 2 ? fopen(argv[1], "w") : NULL;
    if (!out) {
        fputs("usage: pack-pictures OUT.c PNG..., where OUT.c can be written\n", stderr);
        return 2;
    }
    palette shared = {.count = 1};
    bool failed = false;
    fputs("#include \"view/pictures.h\"\n\nconst picture all_pictures[] = {\n", out);
    for (int i = 2; i < argc; i++) {
        const char *problem = pack(out, argv[i], &shared);
        if (problem)
            fprintf(stderr, "pack-pictures: %s: %s\n", argv[i], problem);
        failed |= problem != NULL;
    }
    fputs("{0}};\n\nconst uint32_t picture_palette[] = {\n", out);
    for (int i = 0; i < shared.count; i++)
        fprintf(out, "0x%06x,\n", shared.colours[i]);
    fputs("};\n", out);
    if (fclose(out) || failed) {
        fprintf(stderr, "pack-pictures: could not make %s\n", argv[1]);
        remove(argv[1]);
        return 1;
    }
    return 0;
}
