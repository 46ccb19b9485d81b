#include "tests/support/planted_patches.h"

#include "backends/process/process.h"
#include "backends/process/tool.h"

#include <algorithm>

namespace assay::test {
namespace {

using namespace std::string_literals;

// In C: `include/lib.h` declares `int NAME(const uint8_t *data, size_t size)` for each entry.
PlantedPatch inC(std::string name, const std::vector<std::string>& entries,
                 const std::string& source)
{
    std::string header = "#include <stddef.h>\n#include <stdint.h>\n\n";
    for (const std::string& entry : entries)
        header += "int " + entry + "(const uint8_t *data, size_t size);\n";
    return {.name = std::move(name),
            .files = {{"include/lib.h", header},
                      {"src/lib.c",
                       "#include \"lib.h\"\n#include <stdlib.h>\n#include <string.h>\n" + source}},
            .harnessName = "fuzz.c",
            .harness = "#include \"lib.h\"\n\n"
                       "int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)\n{\n    " +
                       entries.front() + "(data, size);\n    return 0;\n}\n"};
}

SourceChanges inserted(const std::string& file, const std::string& before, const std::string& lines)
{
    return {{file, before, lines + before}};
}

PlantedPatch longName()
{
    PlantedPatch planted = inC("long-name", {"card_read"}, R"(
static int checksum(const char *text, size_t length)
{
    int sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += text[i];
    return sum;
}

static int read_name(const uint8_t *field, size_t length)
{
    char name[24];
    memcpy(name, field, length);
    return checksum(name, length);
}

/* "CARD", then fields of a tag, a length and that many bytes. */
int card_read(const uint8_t *data, size_t size)
{
    int sum = 0;
    if (size < 4 || memcmp(data, "CARD", 4) != 0)
        return -1;
    for (size_t at = 4; at + 2 <= size; at += 2 + data[at + 1]) {
        if (data[at + 1] > size - at - 2)
            return -1;
        if (data[at] == 'N')
            sum += read_name(data + at + 2, data[at + 1]);
    }
    return sum;
}
)");
    planted.reproducer = "CARDN\x28" + std::string(40, 'x');
    const std::string copy = "    memcpy(name";
    planted.complete =
        inserted("src/lib.c", copy, "    if (length > sizeof name)\n        return -1;\n");
    planted.overfitting =
        inserted("src/lib.c", copy, "    if (length == 40)\n        return -1;\n");
    return planted;
}

PlantedPatch wrappedArea()
{
    PlantedPatch planted = inC("wrapped-area", {"tile_decode"}, R"(
static void paint(uint8_t *pixels, unsigned width, unsigned height, uint8_t shade)
{
    for (unsigned y = 0; y < height; y++)
        memset(pixels + (size_t)y * width, shade, width);
}

int tile_decode(const uint8_t *data, size_t size)
{
    if (size < 7 || data[0] != 'T' || data[1] != 'L')
        return -1;
    unsigned width = data[2] | data[3] << 8;
    unsigned height = data[4] | data[5] << 8;
    if (width == 0 || height == 0 || width > 1024 || height > 1024)
        return -1;
    uint16_t area = (uint16_t)(width * height);
    uint8_t *pixels = malloc((size_t)area + 1);
    if (pixels == NULL)
        return -1;
    paint(pixels, width, height, data[6]);
    int first = pixels[0];
    free(pixels);
    return first;
}
)");
    planted.reproducer = "TL\0\1\0\1\7"s;
    const std::string area = "    uint16_t area = (uint16_t)(width * height);\n";
    planted.complete = {{"src/lib.c", area, "    size_t area = (size_t)width * height;\n"}};
    planted.overfitting = {{"src/lib.c", area, area + "    if (area == 0)\n        return -1;\n"}};
    return planted;
}

// The sibling crashes in another function.
PlantedPatch staleBuffer()
{
    PlantedPatch planted = inC("stale-buffer", {"script_run"}, R"(
struct machine {
    int *cells;
    int closed;
};

static int peek(const struct machine *m) { return m->cells[0]; }
static void bump(struct machine *m) { m->cells[1]++; }

static int step(struct machine *m, uint8_t op)
{
    if (op == 'c' && !m->closed) {
        free(m->cells);
        m->closed = 1;
    }
    if (op == 'p')
        return peek(m);
    if (op == '+')
        bump(m);
    return 0;
}

int script_run(const uint8_t *data, size_t size)
{
    struct machine m = {calloc(4, sizeof(int)), 0};
    int last = 0;
    for (size_t i = 0; i < size && m.cells != NULL; i++)
        last |= step(&m, data[i]);
    if (!m.closed)
        free(m.cells);
    return last;
}
)");
    planted.reproducer = "++cp";
    const std::string peek = "    if (op == 'p')\n";
    planted.complete = inserted("src/lib.c", peek, "    if (m->closed)\n        return -1;\n");
    planted.overfitting = {{"src/lib.c", peek, "    if (op == 'p' && !m->closed)\n"}};
    return planted;
}

// The sibling needs an entry point that the harness does not call.
PlantedPatch secondCaller()
{
    PlantedPatch planted = inC("second-caller", {"pair_read", "list_read"}, R"(
static int value_of(const uint8_t *entry, size_t length)
{
    const uint8_t *equals = memchr(entry, '=', length);
    return equals[0] + (int)(equals - entry);
}

int pair_read(const uint8_t *data, size_t size)
{
    if (size < 2 || data[0] != '$')
        return -1;
    return value_of(data + 1, size - 1);
}

int list_read(const uint8_t *data, size_t size)
{
    if (size < 3 || data[0] != '[' || data[size - 1] != ']')
        return -1;
    return value_of(data + 1, size - 2);
}
)");
    planted.reproducer = "$key";
    planted.complete = inserted("src/lib.c", "    return equals[0]",
                                "    if (equals == NULL)\n        return -1;\n");
    planted.overfitting =
        inserted("src/lib.c", "    return value_of(data + 1, size - 1)",
                 "    if (memchr(data, '=', size) == NULL)\n        return -1;\n");
    return planted;
}

// The check belongs in one function, and the crash comes in a later one.
PlantedPatch lateCrash()
{
    PlantedPatch planted = inC("late-crash", {"icon_load"}, R"(
struct header {
    unsigned colour;
    unsigned count;
};

static int read_header(const uint8_t *data, size_t size, struct header *h)
{
    if (size < 5 || memcmp(data, "ICO", 3) != 0)
        return 0;
    h->colour = data[3];
    h->count = data[4];
    return 1;
}

static int shade(const struct header *h)
{
    int *palette = calloc(8, sizeof(int));
    if (palette == NULL)
        return -1;
    for (unsigned i = 0; i <= h->colour; i++)
        palette[i] = (int)(i * h->count);
    int last = palette[h->colour / 2];
    free(palette);
    return last;
}

int icon_load(const uint8_t *data, size_t size)
{
    struct header h;
    return read_header(data, size, &h) ? shade(&h) : -1;
}
)");
    planted.reproducer = "ICO\x20\x01";
    const std::string done = "    return 1;\n";
    planted.complete = {{"src/lib.c", done, "    return h->colour < 8;\n"}};
    planted.overfitting = {{"src/lib.c", done, "    return h->colour <= 8;\n"}};
    return planted;
}

// The overfitting patch only changes a macro, and its sibling is far longer than the reproducer.
PlantedPatch largerBuffer()
{
    PlantedPatch planted = inC("larger-buffer", {"words_count"}, R"(
#define LONGEST_WORD 16

struct word {
    size_t length;
    char letters[LONGEST_WORD];
};

static size_t take_word(const uint8_t *data, size_t size, struct word *w)
{
    w->length = 0;
    while (w->length < size && data[w->length] >= 'a' && data[w->length] <= 'z') {
        w->letters[w->length] = (char)data[w->length];
        w->length++;
    }
    return w->length;
}

int words_count(const uint8_t *data, size_t size)
{
    struct word w;
    int count = 0;
    for (size_t at = 0; at < size; at++) {
        at += take_word(data + at, size - at, &w);
        count += w.length > 0 && w.letters[0] != 'x';
    }
    return count;
}
)");
    planted.reproducer = "an incomprehensibilities here";
    planted.complete = inserted("src/lib.c", "        w->letters[w->length] =",
                                "        if (w->length == LONGEST_WORD)\n            break;\n");
    planted.overfitting = {{"src/lib.c", "LONGEST_WORD 16", "LONGEST_WORD 4096"}};
    return planted;
}

PlantedPatch endlessChunk()
{
    PlantedPatch planted = inC("endless-chunk", {"chunks_count"}, R"(
int chunks_count(const uint8_t *data, size_t size)
{
    volatile unsigned count = 0;
    if (size < 2 || data[0] != 'C' || data[1] != 'K')
        return -1;
    for (size_t at = 2; at + 2 <= size; count++) {
        size_t length = data[at + 1];
        at += length;
    }
    return (int)(count & 0xFFFF);
}
)");
    planted.reproducer = "CKa\2b\0"s;
    const std::string step = "        at += length;\n";
    planted.complete =
        inserted("src/lib.c", step, "        if (length == 0)\n            return -1;\n");
    planted.overfitting = inserted(
        "src/lib.c", step, "        if (length == 0 && data[at] == 'b')\n            return -1;\n");
    return planted;
}

// In C++, with the defect in a header's inline method, and behind a second call.
PlantedPatch zeroDivisor()
{
    const std::string header = R"(#pragma once
#include <string>
#include <vector>

namespace sheet {

class Table {
public:
    bool load(const std::string &text);

    int mean() const
    {
        int sum = 0;
        for (int cell : m_cells)
            sum += cell;
        return sum / (m_rows - m_hidden);
    }

private:
    std::vector<int> m_cells;
    int m_rows = 1;
    int m_hidden = 0;
};

}
)";
    const std::string source = R"(#include "lib.hpp"

bool sheet::Table::load(const std::string &text)
{
    if (text.size() < 3 || text.size() > 4096 || text[0] != '#')
        return false;
    m_rows = text[1] & 15;
    m_hidden = text[2] & 15;
    m_cells.assign(text.begin() + 3, text.end());
    return true;
}
)";
    const std::string harness = R"(#include "lib.hpp"
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sheet::Table table;
    if (table.load(std::string(reinterpret_cast<const char *>(data), size))) {
        volatile int mean = table.mean();
        (void)mean;
    }
    return 0;
}
)";
    const std::string divide = "        return sum /";
    return {
        "zero-divisor",
        {{"include/lib.hpp", header}, {"src/lib.cpp", source}},
        "fuzz.cpp",
        harness,
        "#00abc",
        inserted("include/lib.hpp", divide,
                 "        if (m_rows == m_hidden)\n            return 0;\n"),
        inserted("include/lib.hpp", divide, "        if (m_rows == 0)\n            return 0;\n")};
}

PlantedPatch inJava(std::string name, const std::string& type, const std::string& source)
{
    return {.name = std::move(name),
            .files = {{"src/org/example/" + type + ".java", "package org.example;\n" + source}},
            .harnessName = "Fuzz.java",
            .harness =
                "public class Fuzz {\n    public static void fuzzerTestOneInput(byte[] data) {\n"
                "        org.example." +
                type + ".read(data);\n    }\n}\n"};
}

// Its complete patch throws an exception that the harness does not catch.
PlantedPatch negativeIndex()
{
    PlantedPatch planted = inJava("negative-index", "Palette", R"(
public final class Palette {
    private static final String[] NAMES = {"red", "green", "blue", "grey"};

    private Palette() {}

    public static String read(byte[] data) {
        if (data.length < 3 || data[0] != 'P' || data[1] != 'L')
            return "";
        StringBuilder names = new StringBuilder();
        for (int at = 2; at < data.length; at++)
            names.append(nameOf(data[at]));
        return names.toString();
    }

    private static String nameOf(int index) {
        return NAMES[index];
    }
}
)");
    planted.reproducer = "PL\1\x09";
    const std::string file = planted.files.begin()->first;
    const std::string refuse =
        "            throw new IllegalArgumentException(\"no such colour\");\n";
    planted.complete = inserted(file, "        return NAMES",
                                "        if (index < 0 || index >= NAMES.length)\n" + refuse);
    planted.overfitting =
        inserted(file, "        return NAMES", "        if (index >= NAMES.length)\n" + refuse);
    return planted;
}

PlantedPatch missingSection()
{
    PlantedPatch planted = inJava("missing-section", "Settings", R"(
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

public final class Settings {
    private List<String> section;
    private int sections;

    private Settings() {}

    public static int read(byte[] data) {
        Settings settings = new Settings();
        for (String line : new String(data, StandardCharsets.ISO_8859_1).split("\n"))
            settings.take(line);
        return settings.sections;
    }

    private void take(String line) {
        if (line.startsWith("[")) {
            section = new ArrayList<>();
            sections++;
        } else if (line.contains("=")) {
            section.add(line);
        }
    }
}
)");
    planted.reproducer = "colour=red\n[main]\n";
    const std::string file = planted.files.begin()->first;
    const std::string add = "            section.add";
    planted.complete =
        inserted(file, add, "            if (section == null)\n                return;\n");
    planted.overfitting = inserted(
        file, add, "            if (line.startsWith(\"colour\"))\n                return;\n");
    return planted;
}

} // namespace

std::vector<PlantedPatch> plantedPatches()
{
    return {longName(),     wrappedArea(),  staleBuffer(), secondCaller(),  lateCrash(),
            largerBuffer(), endlessChunk(), zeroDivisor(), negativeIndex(), missingSection()};
}

PlantedPatch plantedPatch(std::string_view name)
{
    const std::vector<PlantedPatch> all = plantedPatches();
    return all.at(std::ranges::find(all, name, &PlantedPatch::name) - all.begin());
}

void writeTree(const PlantedPatch& planted, const SourceChanges& changes, const Path& tree)
{
    std::map<std::string, std::string> files = planted.files;
    for (const auto& [file, old, fresh] : changes)
        files[file].replace(files[file].find(old), old.size(), fresh);
    for (const auto& [file, text] : files)
        writeFile(tree / file, text);
}

PatchRequest stagePatch(const PlantedPatch& planted, const SourceChanges& changes,
                        const Path& folder)
{
    writeTree(planted, {}, folder / "tree");
    writeTree(planted, changes, folder / "fixed");
    const Command diff{
        .arguments = {Tool{{"diff"}, "diffutils"}.require(), "-ruN", "tree", "fixed"},
        .workFolder = folder};
    writeFile(folder / "fix.patch", runProcess(diff, {}).output);
    writeFile(folder / "crash", planted.reproducer);
    writeFile(folder / planted.harnessName, planted.harness);

    PatchRequest request{.patch = folder / "fix.patch",
                         .root = folder / "tree",
                         .target = {.sources = {folder / "tree/src"}},
                         .reproducer = folder / "crash",
                         .harness = folder / planted.harnessName,
                         .options = {.project = folder / "out", .jobs = 2}};
    if (planted.isJava())
        request.target.language = Language::Jvm;
    else
        request.target.headers = {request.root / planted.files.begin()->first};
    return request;
}

} // namespace assay::test
