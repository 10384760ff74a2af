// Serves an editor to browsers on this machine alone.
#ifndef CLI_SERVER_H
#define CLI_SERVER_H

#include "editor.h"

typedef struct cli_server {
    editor_session *editor;
    struct MHD_Daemon *daemon;
    int port;
    char token[33];
    char url[64];
} cli_server;

// Starts answering, on one thread of its own. Port zero is any that is free.
hb_status cli_start_server(cli_server *server, editor_session *editor, int port, hb_error *error);

// Waits for the request in hand, if there is one.
void cli_stop_server(cli_server *server);

#endif
