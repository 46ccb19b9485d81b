#include "tests/support/trap_library.h"

#include "app/wiring/wiring.h"

namespace assay::test {
namespace {

constexpr const char* prelude = R"(#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "sample.h"
struct box { char *bytes; };
static void *volatile held;
static volatile int number;
#define STARTS(word) (size >= strlen(word) && memcmp(data, word, strlen(word)) == 0)
#define LOSE() for (int turn = 0; turn < 4; ++turn) held = malloc(5)
#define BRANCH(value, bit) if ((value) >> (bit) & 1) number = number ^ (bit);
#define BRANCHES(value) BRANCH(value, 4) BRANCH(value, 5) BRANCH(value, 6) BRANCH(value, 7)
)";

struct Trap {
    Function function;
    std::string body;
};

Trap reader(std::string name, std::string body)
{
    return {function("int", std::move(name), {{"const char *", "data"}, {"size_t", "size"}},
                     Role::Consume),
            std::move(body) + " return 0;"};
}

const std::vector<Trap> traps{
    reader("sound", "if (size > 0 && data[0] == 'x') number = 1; else if (size > 2 && data[2] < 9) "
                    "number = 2;"),
    reader("also_sound", "for (size_t at = 0; at < size; ++at) number = data[at];"),
    reader("idle", ""),
    reader("rejects_valid", "if (STARTS(\"valid\")) abort();"),
    reader("rejects_empty", "if (size == 0) abort();"),
    reader("rejects_run", "if (STARTS(\"AAAA\")) abort();"),
    reader("rejects_any", "if (size > 0) abort();"),
    reader("slow", "if (STARTS(\"valid\")) usleep(800000);"),
    reader("moody", "static int calls; if (STARTS(\"valid\") && ++calls == 3) abort();"),
    reader("wraps", "number = INT_MAX; if (STARTS(\"valid\")) number = number + 1;"),
    reader("misaligns", "static int pair[2]; number = *(int *)((char *)pair + 1 + size % 2);"),
    reader("reads_past", "if (STARTS(\"\\377past\")) number = data[size];"),
    reader("loses", "if (STARTS(\"valid\")) LOSE();"),
    reader("crawls", "for (int nap = 0; nap < 13; ++nap) usleep(100000);"),
    reader("hoards", "void **link = malloc(32); *link = held; held = link;"),
    reader("gathers", "static size_t *all, count; if ((count & (count - 1)) == 0) "
                      "all = realloc(all, (2 * count + 1) * sizeof *all); all[count++] = size;"),
    reader("opens", "number = open(\".\", O_RDONLY);"),
    reader("remembers", "static char last; BRANCHES(last) last = size > 0 ? data[0] : 0;"),
    reader("latches", "static int on; BRANCHES(on) if (STARTS(\"valid\")) on = 255;"),
    reader("wears_out", "static int calls; if (++calls == 60) abort();"),
    reader("starts_lazily", "static char *table; if (!table) { table = malloc(4096); "
                            "number = open(\".\", O_RDONLY); BRANCHES(size) }"),
    reader("keeps_error", "static char *volatile error; if (error) free(error); "
                          "error = STARTS(\"valid\") ? NULL : malloc(size + 1); "
                          "BRANCHES(size > 0 ? data[0] : 0) BRANCHES(size * 16)"),
    reader("hashes_address", "char *block = held = malloc(40); "
                             "BRANCHES((uintptr_t)held * 2654435761u >> 20) free(block);"),
    reader("rolls_dice", "const int roll = rand(); BRANCHES(roll)"),
    reader("scribbles", "if (size > 0) *(char *)data ^= 1;"),
    {function("size_t", "measure", {{"const char *", "text"}}, Role::Consume),
     "return strlen(text);"},
    {function("void", "fill", {{"char *", "out"}}, Role::Consume), "memset(out, 1, 16);"},
    {function("void", "fill_up_to", {{"char *", "out"}, {"size_t", "room"}}, Role::Consume),
     "memset(out, 1, room + 1);"},
    {function("void", "fill_many", {{"int *", "out"}}, Role::Consume), "out[1] = 1;"},
    {function("box *", "box_new", {}, Role::Create),
     "box *made = malloc(sizeof *made); made->bytes = calloc(1, 8); return made;"},
    {function("void", "box_free", {{"box *", "it"}}, Role::Destroy), "free(it->bytes); free(it);"},
    {function("void", "box_spoil", {{"box *", "it"}}, Role::Consume), "free(it->bytes);"},
    {function("int", "box_peek", {{"box *", "it"}}, Role::Query), "return it->bytes[0];"},
    {function("char *", "box_bytes", {{"box *", "it"}}, Role::Query), "return it->bytes;"},
    {function("char *", "box_inside", {{"box *", "it"}}, Role::Query), "return it->bytes + 1;"},
    {function("void", "text_free", {{"char *", "text"}}, Role::Destroy), "free(text);"},
};

Target writeLibrary(const Path& folder)
{
    std::string header = "#include <stddef.h>\ntypedef struct box box;\nint absent(void);\n";
    std::string source = prelude;
    for (const auto& [function, body] : traps) {
        header += signatureOf(function) + ";\n";
        source += signatureOf(function) + " { " + body + " }\n";
    }
    writeFile(folder / "sample.h", header);
    writeFile(folder / "sample.c", source);
    writeFile(folder / "samples/one", "valid");
    return {.name = "sample",
            .publicHeaders = {"sample.h"},
            .includeDirs = {folder},
            .sources = {folder / "sample.c"}};
}

struct Bench {
    ScratchFolder folder;
    Backends backends = wireBackends();
    Target target = writeLibrary(folder / "library");
    std::shared_ptr<Project> project =
        backends.openProject(folder / "project", OpenMode::CreateIfMissing);
    Rig rig{target, {}, {}, {}, backends, *project, {}};
};

const Bench& bench()
{
    static const Bench shared;
    return shared;
}

} // namespace

CallBuilder trap(const std::string& function, const std::vector<Value>& values,
                 const std::string& id)
{
    const auto found =
        std::ranges::find(traps, function, [](const Trap& each) { return each.function.symbol; });
    return {id.empty() ? function : id,
            traps.at(static_cast<std::size_t>(found - traps.begin())).function, values};
}

PlanBuilder trapPlan(Sequence body)
{
    PlanBuilder builder;
    for (const Trap& each : traps)
        builder.declare({each.function});
    return builder.target(bench().target)
        .input("in", SliceKind::Bytes)
        .resource("box", "box *")
        .body(std::move(body));
}

Plan trapPlan(const std::string& function)
{
    return trapPlan(Sequence{trap(function, {value::Input{"in"}, value::LengthOf{"in"}})});
}

Certified runTrap(const Plan& plan, double seconds, std::vector<std::string> startingInputs)
{
    return bench().rig.certify(plan,
                               {.campaignSeconds = seconds,
                                .force = true,
                                .startingInputs = std::move(startingInputs),
                                .costlyGates = false},
                               {});
}

Certified certifyTrap(const Plan& plan, std::vector<std::string> startingInputs)
{
    return bench().rig.certify(plan,
                               {.campaignSeconds = 0,
                                .force = true,
                                .startingInputs = std::move(startingInputs),
                                .positiveControl = false},
                               {});
}

const GateResult& gateOf(const Certified& certified, Gate gate)
{
    return *resultOf(certified.certificate.gates, gate);
}

std::vector<std::string> codesOf(const Certified& certified, Gate gate)
{
    std::vector<std::string> codes;
    for (const Violation& violation : gateOf(certified, gate).violations())
        codes.push_back(violation.code);
    return codes;
}

std::string keptInput(const Fault& fault)
{
    return readBytes(bench().project->folder() / fault.input);
}

} // namespace assay::test
