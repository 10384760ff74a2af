#include "files/path.h"

#include <string.h>
#include <strings.h>

const char *art_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *art_extension(const char *path)
{
    const char *base = art_base_name(path), *dot = strrchr(base, '.');
    return dot && dot != base ? dot : base + strlen(base);
}

bool art_has_extension(const char *path, const char *list)
{
    const char *extension = art_extension(path);
    while (list && *list) {
        const size_t length = strcspn(list, " ");
        if (length == strlen(extension) && strncasecmp(list, extension, length) == 0)
            return true;
        list += length + strspn(list + length, " ");
    }
    return false;
}

char *art_path_beside(art_arena *arena, const char *path, const char *relative)
{
    const int folder = relative[0] == '/' ? 0 : (int)(art_base_name(path) - path);
    return art_format(arena, "%.*s%s", folder, path, relative);
}
