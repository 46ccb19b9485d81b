#include "tests/engine/lift/used_library.h"

#include "app/wiring/wiring.h"
#include "engine/lift/lift.h"

namespace assay::test {
namespace {

constexpr std::string_view decoderHeader = R"(
#include <setjmp.h>
#include <stdio.h>
#define PIC_GREY 1
#define PIC_FLIP 2
typedef struct pic pic;
pic *pic_new(void);
void pic_free(pic *picture);
jmp_buf *pic_jump(pic *picture);
void pic_set_file(pic *picture, FILE *file);
void pic_set_mode(pic *picture, int mode);
void pic_set_name(pic *picture, const char *name);
void pic_read_header(pic *picture);
unsigned pic_height(const pic *picture);
size_t pic_row_size(const pic *picture);
void pic_read_row(pic *picture, unsigned char *row);
int pic_feed(pic *picture, const char *data, size_t size, int is_final);
int pic_put(pic *picture, const char *format, ...);
int pic_take(pic *p, int flags, const char *format, ...);
)";

constexpr std::string_view decoderSource = R"(
struct pic { jmp_buf jump; FILE *file; int mode; unsigned width, height, sum; };
pic *pic_new(void) { return calloc(1, sizeof(pic)); }
void pic_free(pic *picture) { free(picture); }
jmp_buf *pic_jump(pic *picture) { return &picture->jump; }
void pic_set_file(pic *picture, FILE *file) { picture->file = file; }
void pic_set_mode(pic *picture, int mode) { picture->mode = mode; }
void pic_set_name(pic *picture, const char *name) { picture->sum += name ? strlen(name) : 0; }
static unsigned next(pic *picture) {
    int byte = fgetc(picture->file);
    if (byte < 0) longjmp(picture->jump, 1);
    return byte;
}
void pic_read_header(pic *picture) { picture->width = next(picture); picture->height = next(picture); }
unsigned pic_height(const pic *picture) { return picture->height; }
size_t pic_row_size(const pic *picture) { return picture->width; }
void pic_read_row(pic *picture, unsigned char *row) {
    for (unsigned x = 0; x < picture->width; x++) row[x] = next(picture);
    if (picture->width == 3 && !memcmp(row, "bug", 3)) abort();
}
int pic_feed(pic *picture, const char *data, size_t size, int is_final) {
    for (size_t at = 0; at < size; at++) picture->sum += data[at];
    if (is_final && picture->sum == 'x') abort();
    return picture->sum == 7 ? -1 : 0;
}
int pic_put(pic *picture, const char *format, ...) { return picture->sum += strlen(format); }
)";

} // namespace

UsedLibrary::UsedLibrary() : WrittenLibrary(decoderHeader, decoderSource) {}

Path UsedLibrary::add(const Path& name, std::string_view source) const
{
    writeFile(folder() / name, "#include <assert.h>\n#include <stdlib.h>\n#include <string.h>\n"
                               "#include \"lib.h\"\n" +
                                   std::string(source) + "\n");
    return folder() / name;
}

Library UsedLibrary::learn(const Job& job) const
{
    Library library = read();
    learnFromUsage(library, 1, wireBackends(), job);
    return library;
}

} // namespace assay::test
