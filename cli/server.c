// Any web page can send requests to a loopback port, and any user of this machine can. So each
// request must carry a secret token as the first part of its path, and a Host and Origin of ours.
#include "server.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_CONNECTIONS = 64, IDLE_SECONDS = 60 };

// The library is loaded when a server starts. Linking it, with its TLS libraries, would triple the
// time that every other command takes to start.
static struct {
    __typeof__(MHD_add_response_header) *add_response_header;
    __typeof__(MHD_create_response_from_buffer) *create_response_from_buffer;
    __typeof__(MHD_destroy_response) *destroy_response;
    __typeof__(MHD_lookup_connection_value) *lookup_connection_value;
    __typeof__(MHD_queue_response) *queue_response;
    __typeof__(MHD_start_daemon) *start_daemon;
    __typeof__(MHD_stop_daemon) *stop_daemon;
} http;

static bool find_function(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

#define FIND(library, name) find_function(library, "MHD_" #name, &http.name)

static hb_status load_http(hb_error *error)
{
    void *library = dlopen(strrchr(CLI_MICROHTTPD_FILE, '/') + 1, RTLD_LAZY);
    if (!library)
        library = dlopen(CLI_MICROHTTPD_FILE, RTLD_LAZY);
    if (library && FIND(library, add_response_header) &&
        FIND(library, create_response_from_buffer) && FIND(library, destroy_response) &&
        FIND(library, lookup_connection_value) && FIND(library, queue_response) &&
        FIND(library, start_daemon) && FIND(library, stop_daemon))
        return HB_OK;
    snprintf(error->message, sizeof error->message, "the editor needs libmicrohttpd: %s",
             dlerror());
    return error->status = HB_ERR_IO;
}

// A request's body, as it arrives.
typedef struct upload {
    char *bytes;
    size_t size, capacity;
    bool is_too_large;
} upload;

static enum MHD_Result send_reply(struct MHD_Connection *connection, editor_reply reply)
{
    const char *const headers[][2] = {
        {"Content-Type", reply.type},
        {"Cache-Control", reply.is_constant ? "private, max-age=86400, immutable" : "no-store"},
        {"Content-Security-Policy",
         "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Referrer-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
    };
    struct MHD_Response *response =
        http.create_response_from_buffer(reply.size, (void *)reply.body, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    enum MHD_Result result = MHD_YES;
    for (size_t i = 0; result == MHD_YES && i < sizeof headers / sizeof *headers; i++)
        result = http.add_response_header(response, headers[i][0], headers[i][1]);
    if (result == MHD_YES)
        result = http.queue_response(connection, (unsigned)reply.status, response);
    http.destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, int status, const char *message)
{
    char body[160];
    snprintf(body, sizeof body, "{\"error\":\"%s\"}", message);
    return send_reply(connection,
                      (editor_reply){status, "application/json", body, strlen(body), false});
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return http.lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// Whether `text` is this server's name and port, after `scheme`.
static bool names_us(const cli_server *server, const char *scheme, const char *text)
{
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; text && i < sizeof hosts / sizeof *hosts; i++) {
        char ours[48];
        // Browsers leave out the usual port.
        snprintf(ours, sizeof ours, server->port == 80 ? "%s%s" : "%s%s:%d", scheme, hosts[i],
                 server->port);
        if (strcmp(text, ours) == 0)
            return true;
    }
    return false;
}

// It takes as long whichever letters are wrong.
static bool has_token(const cli_server *server, const char *url)
{
    const size_t length = sizeof server->token - 1;
    if (strlen(url) < length + 2 || url[0] != '/' || url[length + 1] != '/')
        return false;
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(url[i + 1] ^ server->token[i]);
    return !difference;
}

// Refuses what it can before the body is read.
static enum MHD_Result admit(const cli_server *server, struct MHD_Connection *connection,
                             const char *url, void **state)
{
    const char *origin = header(connection, "Origin"),
               *length = header(connection, "Content-Length");
    if (!names_us(server, "", header(connection, "Host")) ||
        (origin && !names_us(server, "http://", origin)))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "the Host or Origin is not this editor's");
    if (!has_token(server, url))
        return refuse(connection, MHD_HTTP_FORBIDDEN,
                      "open the whole address that hitbox edit printed");
    if (length && strtoull(length, NULL, 10) > EDITOR_MAX_REQUEST_BYTES)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "the request is too large");
    *state = calloc(1, sizeof(upload));
    return *state ? MHD_YES : MHD_NO;
}

static enum MHD_Result receive(upload *body, const char *bytes, size_t size)
{
    body->is_too_large |= size > EDITOR_MAX_REQUEST_BYTES - body->size;
    if (body->is_too_large)
        return MHD_YES;
    if (body->size + size > body->capacity) {
        char *grown = realloc(body->bytes, 2 * (body->size + size));
        if (!grown)
            return MHD_NO;
        body->bytes = grown;
        body->capacity = 2 * (body->size + size);
    }
    memcpy(body->bytes + body->size, bytes, size);
    body->size += size;
    return MHD_YES;
}

// Called once for the headers, once for each piece of the body, and once at its end.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *bytes,
                              size_t *size, void **state)
{
    (void)version;
    const cli_server *server = context;
    upload *body = *state;
    if (!body)
        return admit(server, connection, url, state);
    if (*size) {
        const size_t taken = *size;
        *size = 0;
        return receive(body, bytes, taken);
    }
    if (body->is_too_large)
        return refuse(connection, MHD_HTTP_CONTENT_TOO_LARGE, "the request is too large");
    const editor_request request = {method, url + sizeof server->token + 1, body->bytes,
                                    body->size};
    return send_reply(connection, editor_answer(server->editor, &request));
}

static void forget(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason)
{
    (void)context, (void)connection, (void)reason;
    upload *body = *state;
    if (body)
        free(body->bytes);
    free(body);
}

static hb_status fail(hb_error *error, const char *what, int port)
{
    error->status = HB_ERR_IO;
    snprintf(error->message, sizeof error->message, "port %d: cannot %s: %s", port, what,
             strerror(errno));
    return HB_ERR_IO;
}

hb_status cli_start_server(cli_server *server, editor_session *editor, int port, hb_error *error)
{
    *server = (cli_server){.editor = editor};
    if (load_http(error))
        return HB_ERR_IO;
    unsigned char secret[sizeof server->token / 2];
    if (getentropy(secret, sizeof secret) != 0)
        return fail(error, "make a token", port);
    for (size_t i = 0; i < sizeof secret; i++)
        snprintf(server->token + 2 * i, 3, "%02x", secret[i]);

    // The socket is made here, so that the port is known before the first request can come.
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener >= 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, MOST_CONNECTIONS) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        server->port = ntohs(address.sin_port);
        snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d/%s/", server->port,
                 server->token);
        server->daemon = http.start_daemon(
            MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, handle, server,
            MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, forget, NULL,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
            (unsigned)IDLE_SECONDS, MHD_OPTION_THREAD_STACK_SIZE, (size_t)8 << 20, MHD_OPTION_END);
    }
    if (server->daemon)
        return HB_OK;
    const hb_status status = fail(error, "listen", port);
    if (listener >= 0)
        close(listener);
    return status;
}

void cli_stop_server(cli_server *server)
{
    http.stop_daemon(server->daemon);
    server->daemon = NULL;
}
