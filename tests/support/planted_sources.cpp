#include "tests/support/planted_sources.h"

namespace assay::test::planted {

const std::string_view header = R"(#include <stddef.h>

typedef struct planted_list planted_list;

/* Acts on the first record in the data: a '#', a letter, and the rest as its arguments. */
int planted_run(const unsigned char *data, size_t size);

planted_list *planted_list_new(void);
int planted_list_count(const planted_list *list);
void planted_list_free(planted_list *list);
)";

const std::string_view source = R"(#include "planted.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#define KEPT __attribute__((noinline))

typedef const unsigned char *bytes;

struct planted_list { int count; };

/* What is stored here cannot be optimised away. */
static void *volatile escaped;
static volatile int sink;

static KEPT void *hidden(void *pointer)
{
    escaped = pointer;
    pointer = escaped;
    escaped = NULL;
    return pointer;
}

planted_list *planted_list_new(void) { return calloc(1, sizeof(planted_list)); }
KEPT int planted_list_count(const planted_list *list) { return list->count; }
KEPT void planted_list_free(planted_list *list) { free(list); }

static KEPT int read_table(bytes args)
{
    unsigned char *table = hidden(calloc(1, 32));
    int value = table[args[0] % 48];
    free(table);
    return value;
}

static KEPT int write_slot(bytes args)
{
    unsigned char *slots = hidden(malloc(32));
    slots[args[0] % 48] = args[1];
    free(hidden(slots));
    return 0;
}

static KEPT int read_trailer(bytes args, size_t size)
{
    return args[0] == '+' ? args[size] : 0;
}

static KEPT int copy_name(bytes args, size_t size)
{
    char *name = hidden(malloc(8));
    memcpy(name, args, size < 20 ? size : 20);
    free(hidden(name));
    return 0;
}

static KEPT int copy_title(bytes args, size_t size)
{
    char title[12];
    memcpy(hidden(title), args, size < 20 ? size : 20);
    return title[0];
}

static KEPT void transfer(char *to, bytes from, size_t count)
{
    memcpy(to, from, count);
}

static KEPT int store_key(bytes args, size_t size)
{
    char *key = hidden(malloc(4));
    transfer(key, args, size < 12 ? size : 12);
    free(key);
    return 0;
}

static KEPT int store_value(bytes args, size_t size)
{
    char *value = hidden(malloc(6));
    transfer(value, args, size < 12 ? size : 12);
    free(value);
    return 0;
}

static KEPT int sum_row(const unsigned char *row, int count)
{
    int sum = 0;
    for (int at = 0; at <= count; at++)
        sum += row[at];
    return sum;
}

static KEPT int sum_header(void)
{
    unsigned char *row = hidden(calloc(1, 8));
    int sum = sum_row(row, 8);
    free(row);
    return sum;
}

static KEPT int sum_body(void)
{
    unsigned char *row = hidden(calloc(1, 24));
    int sum = sum_row(row, 24);
    free(row);
    return sum;
}

static KEPT int reuse_entry(void)
{
    int *entry = hidden(calloc(1, sizeof *entry));
    int *stale = hidden(entry);
    free(entry);
    return *stale;
}

static KEPT int drop_twice(void)
{
    char *entry = hidden(malloc(16));
    char *again = hidden(entry);
    free(entry);
    free(again);
    sink = 0; /* or the second free is a tail call, and this frame is gone */
    return 0;
}

static KEPT int follow_link(void)
{
    int *link = hidden(NULL);
    return *link;
}

static KEPT int check_version(bytes args)
{
    assert(args[0] != '9');
    return 0;
}

static KEPT int keep_note(void)
{
    for (int count = 0; count < 4; count++)
        hidden(malloc(24));
    return 0;
}

static KEPT int read_unset(void)
{
    int *flags = hidden(malloc(sizeof *flags));
    if (*flags == 0x5eed)
        sink = 1;
    free(flags);
    return 0;
}

static KEPT void tick(void) { sink = 1; }

static KEPT int wait_for_end(bytes args)
{
    while (*(volatile const unsigned char *)args == '~')
        tick();
    return 0;
}

static int nest_value(bytes args);

static KEPT int nest_list(bytes args)
{
    char pad[96];
    hidden(pad);
    return nest_value(args) + 1;
}

static KEPT int nest_map(bytes args)
{
    char pad[40];
    hidden(pad);
    return nest_value(args) + 2;
}

/* The second byte moves the stack, so that it runs out in another frame. */
static KEPT int nest_value(bytes args)
{
    hidden(__builtin_alloca(args[1] % 64 + 1));
    if (args[0] == '[')
        return nest_list(args) + 1;
    return args[0] == '{' ? nest_map(args) + 1 : 0;
}

static KEPT int read_by_chance(void)
{
    unsigned char coin = 0;
    unsigned char *pair = hidden(calloc(1, 2));
    int value = getrandom(&coin, 1, 0) == 1 ? pair[1 + coin % 2] : 0;
    free(pair);
    return value;
}

static KEPT int add_offset(bytes args)
{
    int total = INT_MAX - 100;
    return total + args[0];
}

static KEPT int reserve_pool(bytes args)
{
    free(hidden(malloc(args[0] == '!' ? (size_t)3 << 30 : 1)));
    return 0;
}

struct handler { char name[8]; int (*call)(void); };

static int do_nothing(void) { return 0; }

static KEPT int call_handler(bytes args, size_t size)
{
    struct handler *handler = hidden(calloc(1, sizeof *handler));
    int result;
    handler->call = do_nothing;
    memcpy(hidden(handler), args, size < 14 ? 0 : 14);
    result = handler->call();
    free(handler);
    return result;
}

int planted_run(const unsigned char *data, size_t size)
{
    bytes mark = size > 0 ? memchr(data, '#', size) : NULL;
    bytes args;
    if (mark == NULL || data + size - mark < 4)
        return 0;
    args = mark + 2;
    size -= (size_t)(args - data);
    switch (mark[1]) {
    case 'r': return read_table(args);
    case 'w': return write_slot(args);
    case 'i': return read_trailer(args, size);
    case 'n': return copy_name(args, size);
    case 't': return copy_title(args, size);
    case 'k': return store_key(args, size);
    case 'v': return store_value(args, size);
    case 'a': return sum_header();
    case 'b': return sum_body();
    case 'f': return reuse_entry();
    case 'd': return drop_twice();
    case 'z': return follow_link();
    case 's': return check_version(args);
    case 'l': return keep_note();
    case 'u': return read_unset();
    case 'h': return wait_for_end(args);
    case 'x': return nest_value(args);
    case 'c': return read_by_chance();
    case 'o': return add_offset(args);
    case 'm': return reserve_pool(args);
    case 'p': return call_handler(args, size);
    default: return 0;
    }
}
)";

const std::string_view harness = R"(#include "planted.h"

#include <stdint.h>
#include <string.h>

static volatile int result;

static __attribute__((noinline)) void count_after_free(void)
{
    planted_list *list = planted_list_new();
    planted_list_free(list);
    result = planted_list_count(list);
}

static __attribute__((noinline)) void copy_label(const uint8_t *data, size_t size)
{
    unsigned char label[8];
    memcpy(label, data, size < 16 ? size : 16);
    result = planted_run(label, 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *mark = size > 0 ? memchr(data, '#', size) : NULL;
    size_t left = mark == NULL ? 0 : size - (size_t)(mark - data);
    if (left >= 2 && mark[1] == 'F')
        count_after_free();
    else if (left >= 2 && mark[1] == 'O')
        copy_label(mark, left);
    else
        result = planted_run(data, size);
    return 0;
}
)";

const std::string_view program = R"(#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv)
{
    static uint8_t buffer[65536];
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : stdin;
    size_t size = fread(buffer, 1, sizeof buffer, file);
    uint8_t *data = memcpy(malloc(size), buffer, size);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
    return 0;
}
)";

} // namespace assay::test::planted
