#include "files/path.h"

#include "support/text.h"

#include <string.h>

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
    return art_find_word(list, art_extension(path)) >= 0;
}

char *art_path_beside(art_arena *arena, const char *path, const char *relative)
{
    const int folder = relative[0] == '/' ? 0 : (int)(art_base_name(path) - path);
    return art_format(arena, "%.*s%s", folder, path, relative);
}

bool art_simplify_path(const char *path, art_plain_path out)
{
    if (strlen(path) >= sizeof(art_plain_path))
        return false;
    const bool absolute = *path == '/';
    char *end = out;
    *end = '\0';
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        const int dots = art_match_word(". ..", path, length, false) + 1;
        char *last = out + (art_base_name(out) - out);
        if (dots == 2 && *last && strcmp(last, "..") != 0) {
            end = last - (last > out);
        } else if (length && dots != 1) {
            if (end > out || absolute)
                *end++ = '/';
            end = (char *)memcpy(end, path, length) + length;
        }
        *end = '\0';
    }
    return true;
}
