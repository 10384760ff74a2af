// What `hitbox edit` needs of the system. The npm package has a twin of it, for Node.
#ifndef CLI_SERVE_H
#define CLI_SERVE_H

#include "editor.h"

// For editor_options: a number that changes when a file on the disk does.
uint64_t cli_stamp(void *context, const char *path);

// A browser keeps unsaved work by port, so a project has the same one each time that it can.
static inline int cli_usual_port(const editor_session *editor)
{
    return 20000 + (int)(editor_identity(editor) % 10000);
}

// Prints the address, and serves until it is interrupted. A negative port is the project's usual
// one.
hb_status cli_serve(editor_session *editor, int port, bool opens_browser, hb_error *error);

#endif
