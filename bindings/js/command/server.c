// cli/serve.h, through server.js.
#include "node.h"

#include "serve.h"

uint64_t IMPORT(stamp_file)(const char *path);
void IMPORT(send_reply)(int status, const char *type, const void *body, size_t size,
                        bool is_constant);

// Node can serve only once the program has stopped, so this throws. That leaves the stack as it is,
// and with it all that the editor borrows from its callers.
void IMPORT(serve)(editor_session *served, int port, int usual_port, size_t most_bytes,
                   bool opens_browser);

uint64_t cli_stamp(void *context, const char *path)
{
    (void)context;
    return stamp_file(path);
}

hb_status cli_serve(editor_session *served, int port, bool opens_browser, hb_error *error)
{
    (void)error;
    serve(served, port, cli_usual_port(served), EDITOR_MAX_REQUEST_BYTES, opens_browser);
    return HB_OK;
}

void EXPORT(answer)(editor_session *served, const char *method, const char *path, const char *body,
                    size_t size)
{
    const editor_reply reply = editor_answer(served, &(editor_request){method, path, body, size});
    send_reply(reply.status, reply.type, reply.body, reply.size, reply.is_constant);
}
