#include "support/xml.h"

#include "support/arena.h"
#include "support/buffer.h"
#include "support/text.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

typedef struct xml_reader {
    XML_Parser parser;
    art_xml_handlers handlers;
    void *context;
    hb_error *error;
    hb_status status;
    art_buffer text;
    int depth, skipped_lines;
} xml_reader;

static int current_line(const xml_reader *reader)
{
    return reader->skipped_lines + (int)XML_GetCurrentLineNumber(reader->parser);
}

static void stop_on_failure(xml_reader *reader, hb_status status)
{
    reader->status = status;
    reader->text.size = 0;
    if (status)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    xml_reader *reader = context;
    hb_status status = HB_OK;
    if (++reader->depth > ART_MAX_NESTING)
        status = hb_fail(reader->error, HB_ERR_LIMIT, "nested deeper than the limit of %d",
                         ART_MAX_NESTING);
    else if (reader->handlers.start)
        status = reader->handlers.start(reader->context, name, attributes, reader->depth,
                                        current_line(reader));
    stop_on_failure(reader, status);
}

static void on_text(void *context, const char *text, int size)
{
    art_put(&((xml_reader *)context)->text, text, (size_t)size);
}

static void on_end(void *context, const char *name)
{
    xml_reader *reader = context;
    // expat still closes an empty element whose start failed.
    hb_status status = reader->status;
    if (!status && reader->text.failed)
        status = art_no_memory(reader->error);
    if (!status && reader->handlers.end)
        status = reader->handlers.end(reader->context, name,
                                      reader->text.size ? reader->text.data : "", reader->depth);
    reader->depth--;
    stop_on_failure(reader, status);
}

// No art tool declares entities, and they let a small file grow without bound.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    xml_reader *reader = context;
    if (has_declarations)
        stop_on_failure(
            reader, hb_fail(reader->error, HB_ERR_FORMAT, "a DOCTYPE may not declare anything"));
}

hb_status art_xml_parse(const void *text, size_t size, art_xml_handlers handlers, void *context,
                        hb_error *error)
{
    // Flash declares UTF-16, and the declaration stays when the file is saved as UTF-8.
    char declaration[64];
    snprintf(declaration, sizeof declaration, "%.*s", size < 63 ? (int)size : 63,
             (const char *)text);
    const bool is_narrow = strstr(declaration, "UTF-16") || strstr(declaration, "utf-16");
    xml_reader reader = {.parser = XML_ParserCreate(is_narrow ? "UTF-8" : NULL),
                         .handlers = handlers,
                         .context = context,
                         .error = error};
    if (!reader.parser)
        return art_no_memory(error);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, handlers.end ? on_text : NULL);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);

    // Strict XML allows no blank line before the declaration.
    const char *bytes = text;
    size_t start = art_bom_size(text, size);
    for (; start < size && bytes[start] && strchr(" \t\r\n", bytes[start]); start++)
        reader.skipped_lines += bytes[start] == '\n';
    if (!XML_Parse(reader.parser, bytes + start, (int)(size - start), XML_TRUE) && !reader.status) {
        const enum XML_Error code = XML_GetErrorCode(reader.parser);
        reader.status = code == XML_ERROR_NO_MEMORY
                            ? art_no_memory(error)
                            : hb_fail(error, HB_ERR_FORMAT, "bad XML: %s", XML_ErrorString(code));
    }
    if (reader.status)
        hb_error_locate(error, "line %d", current_line(&reader));
    XML_ParserFree(reader.parser);
    art_buffer_free(&reader.text);
    return reader.status;
}

bool art_xml_has_root(const void *text, size_t size, const char *name)
{
    // Every picture in a folder is asked, and nearly all can be turned away at their first byte.
    if (!size || !strchr("<\xef\xfe\xff \t\r\n", *(const char *)text))
        return false;
    // Without its zeros, UTF-16 looks as UTF-8 does.
    char start[4096];
    size_t length = 0;
    for (size_t i = 0; i < size && i < sizeof start - 1; i++)
        if ((start[length] = ((const char *)text)[i]))
            length++;
    start[length] = '\0';
    const char *at = start + strspn(start, "\xef\xbb\xbf\xfe\xff \t\r\n");
    // The declaration, comments and the DOCTYPE.
    while (at[0] == '<' && (at[1] == '?' || at[1] == '!')) {
        const char *end = strstr(at, strncmp(at, "<!--", 4) == 0 ? "-->" : ">");
        at = end && (end = strchr(end, '<')) ? end : "";
    }
    return *at == '<' && strncmp(at + 1, name, strlen(name)) == 0 &&
           strchr(" \t\r\n/>", at[1 + strlen(name)]);
}

const char *art_xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return NULL;
}
