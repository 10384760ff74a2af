#include "import/foreign.h"

#include "base/compiler.h"
#include "files/path.h"

#include <string.h>

#define NOT_READ ", which hitbox does not read; "
#define AS_PNG NOT_READ "export it as PNG"
#define AS_FRAMES NOT_READ "export its frames as numbered PNGs, or as a sheet with an atlas"
#define GPU_TEXTURE NOT_READ "pack the sheet as PNG too, and bake that"

// Known by its first bytes, or else its extension, or else by two pieces of its text.
static const struct foreign_format {
    const char *magic, *extensions, *text, *more_text, *advice;
} formats[] = {
    {"\xff\xd8\xff", .advice =
                         "a JPEG" NOT_READ
                         "it has no transparency and blurs a colour key, so export the art as PNG"},
    {"8BPS", .advice = "a Photoshop (PSD) file" AS_PNG},
    {"gimp xcf", .advice = "a GIMP (XCF) file" AS_PNG},
    {"qoif", .advice = "a QOI picture" AS_PNG},
    {NULL, ".tif .tiff", .advice = "a TIFF picture" AS_PNG},
    {NULL, ".avif .heic .jxl", .advice = "an AVIF, HEIC or JPEG XL picture" AS_PNG},
    {NULL, ".pcx", .advice = "a PCX picture" AS_PNG},
    {NULL, ".svg .svgz", .advice = "an SVG drawing" AS_PNG " at the size that the game draws it"},
    {NULL, ".kra .ora .pdn .pyxel .piskel .pxo", .advice = "a paint program's own file" AS_PNG},
    {"PVR\3", ".pvr .ccz", .advice = "a PVR texture" GPU_TEXTURE},
    {"\xabKTX", ".ktx .ktx2 .basis", .advice = "a KTX or Basis texture" GPU_TEXTURE},
    {"DDS |", ".dds", .advice = "a DDS texture" GPU_TEXTURE},
    {"PKM ", ".pkm .astc", .advice = "an ETC or ASTC texture" GPU_TEXTURE},
    {NULL, ".tps", .advice = "a TexturePacker project" NOT_READ "publish it, and bake the atlas"},
    {"bplist", .advice = "a binary property list" NOT_READ
                         "if it is an atlas, run plutil -convert xml1 on it"},
    {"ElecbyteSpr",
     .advice = "MUGEN pictures, which are read with their animations; give the character's .def"},
    {NULL, ".def",
     .advice = "not a MUGEN character, as its [Files] name no \"anim\"; --from air reads a stage's "
               "actions"},
    {NULL, ".skel .spine", "\"skeleton\"", "\"spine\"", "a Spine skeleton" AS_FRAMES},
    {NULL, NULL, "\"bones\"", "\"slots\"", "a Spine skeleton" AS_FRAMES},
    {NULL, ".dbbin", "\"armature\"", "\"frameRate\"", "a DragonBones skeleton" AS_FRAMES},
    {NULL, ".scml .scon", .advice = "a Spriter project" AS_FRAMES},
#define ANIMATE                                                                                    \
    "an Adobe Animate texture atlas or animation" NOT_READ                                         \
    "use its Generate Sprite Sheet, as Starling, Sparrow or JSON"
    {NULL, ".fla .swf", "\"ATLAS\"", "\"SPRITES\"", ANIMATE},
    {NULL, NULL, "\"AN\"", "\"TL\"", ANIMATE},
    {NULL, NULL, "\"ANIMATION\"", "\"TIMELINE\"", ANIMATE},
};

static bool holds(const uint8_t *data, const char *text)
{
    const char *found = text ? strstr((const char *)data, text) : NULL;
    return found && found - (const char *)data < ART_FOREIGN_BYTES;
}

const char *art_name_foreign(const char *path, const uint8_t *data, size_t size)
{
    for (const struct foreign_format *at = formats; at < formats + HB_COUNT_OF(formats); at++)
        if ((at->magic && size >= strlen(at->magic) &&
             !memcmp(data, at->magic, strlen(at->magic))) ||
            art_has_extension(path, at->extensions) ||
            (holds(data, at->text) && holds(data, at->more_text)))
            return at->advice;
    return NULL;
}
