#include "base/integer.h"

#ifdef ART_ASSIMP_FILE

#include "import/assimp/files.h"

#include <stdlib.h>
#include <string.h>

typedef struct open_file {
    struct aiFile callbacks; // First, so that Assimp's pointer is ours too.
    art_buffer loaded;
    const art_buffer *content;
    size_t at;
} open_file;

static size_t size_of(struct aiFile *file)
{
    return ((open_file *)file)->content->size;
}

static size_t tell(struct aiFile *file)
{
    return ((open_file *)file)->at;
}

static size_t read_items(struct aiFile *file, char *into, size_t size, size_t count)
{
    open_file *own = (open_file *)file;
    count = size ? hb_min_size(count, (own->content->size - own->at) / size) : 0;
    if (count)
        memcpy(into, own->content->data + own->at, size * count);
    own->at += size * count;
    return count;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    // A step back comes as a huge offset, and wraps round.
    offset += origin == aiOrigin_CUR ? tell(file) : origin == aiOrigin_END ? size_of(file) : 0;
    if (offset > size_of(file))
        return aiReturn_FAILURE;
    ((open_file *)file)->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_for_assimp(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    assimp_files *files = (assimp_files *)(void *)io->UserData;
    const bool is_model = strcmp(path, files->path) == 0;
    open_file *file = calloc(1, sizeof *file);
    const hb_status status = !file ? HB_ERR_MEMORY
                             : is_model
                                 ? HB_OK
                                 : art_load_companion(path, files->context, &file->loaded, NULL);
    files->starved |= status == HB_ERR_MEMORY;
    if (status) {
        free(file);
        return NULL;
    }
    file->callbacks = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    file->content = is_model ? files->content : &file->loaded;
    return &file->callbacks;
}

static void close_for_assimp(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    art_buffer_free(&((open_file *)file)->loaded);
    free(file);
}

struct aiFileIO assimp_callbacks(assimp_files *files)
{
    return (struct aiFileIO){open_for_assimp, close_for_assimp, (char *)files};
}

#endif
