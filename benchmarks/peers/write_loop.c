/* The floor: sends each line of standard input to every client, with one write each and nothing else. */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CLIENTS = 65536, MOST_BYTES = 65535, HEADER = 4 };

static const char WELCOME[] = "HTTP/1.1 101 Switching Protocols\r\n\r\n\x81\x02{}";
static int clients[MOST_CLIENTS], count;
static char buffer[HEADER + MOST_BYTES];

static int admit(int listener) {
    int client = accept(listener, NULL, NULL), on = 1;
    if (client < 0 || count == MOST_CLIENTS || read(client, buffer, sizeof buffer) <= 0) return 0;
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    clients[count++] = client;
    return write(client, WELCOME, sizeof WELCOME - 1) > 0;
}

static int broadcast(void) {
    char *text = buffer + HEADER;
    if (!fgets(text, MOST_BYTES, stdin)) return 0;
    size_t size = strcspn(text, "\n");
    char *frame = size < 126 ? text - 2 : text - 4;
    frame[0] = (char)0x81;
    frame[1] = size < 126 ? size : 126;
    if (size >= 126) frame[2] = size >> 8, frame[3] = size & 255;
    for (int i = 0; i < count; i++)
        if (write(clients[i], frame, text + size - frame) < 0) return 0;
    return 1;
}

int main(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (struct sockaddr *)&address, size) || listen(listener, 16384)) return 1;
    getsockname(listener, (struct sockaddr *)&address, &size);
    printf("{\"url\": \"ws://127.0.0.1:%d\"}\n", ntohs(address.sin_port));
    fflush(stdout);
    /* Lines come one at a time, each once the last has arrived, so none waits unseen in stdin's buffer. */
    struct pollfd watched[] = {{.fd = listener, .events = POLLIN}, {.fd = STDIN_FILENO, .events = POLLIN}};
    while (poll(watched, 2, -1) > 0 && (watched[0].revents ? admit(listener) : broadcast())) {}
    return 0;
}
