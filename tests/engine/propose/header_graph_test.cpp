#include "app/wiring/wiring.h"
#include "engine/certify/certify.h"
#include "engine/propose/propose.h"
#include "engine/static_gates/static_gates.h"
#include "tests/support/written_library.h"

#include <doctest/doctest.h>

using namespace assay;
using Words = std::vector<std::string>;

namespace {

constexpr std::string_view header = R"(
    #define DOC_STRICT 1
    #define DOC_LOOSE 2
    #define DOC_NO_CHECK 4
    typedef struct doc doc;
    typedef struct { int line; } doc_error;
    doc *doc_parse(const char *bytes, size_t size, int flags, doc_error *error);
    int doc_open(const char *text, doc **made);
    char *doc_print(const doc *d);
    int doc_loose_value(const doc *d);
    void doc_free(doc *d);
    int unpack(uint8_t *dest, size_t *dest_len, const uint8_t *src, size_t src_len);

    typedef struct { const char *next; size_t left; void *state; } lexer;
    typedef struct { enum { TOKEN_NONE, TOKEN_WORD } kind; char *text; } token;
    int lexer_init(lexer *l);
    void lexer_set_input(lexer *l, const char *input, size_t size);
    int lexer_scan(lexer *l, token *t);
    void token_delete(token *t);
    void lexer_delete(lexer *l);

    doc *doc_load(const char *path);
    int doc_walk(const doc *d, int (*visit)(int));
    int doc_at(const doc *d, int index);
    void doc_adopt(doc *d, doc *other);
    int doc_log(const char *format, ...);
    int doc_absent(const char *text);
)";

constexpr std::string_view source = R"(
    #define WORK(n) n += 1; n += 2; n += 3; n += 4; n += 5; n += 6; n += 7; n += 8; n += 9;
    struct doc { int values[4]; doc *other; };
    doc *doc_parse(const char *bytes, size_t size, int flags, doc_error *error) {
        if (error) error->line = 0;
        if (size == 0 || (flags & DOC_STRICT && bytes[size - 1] != '.')) return NULL;
        doc *d = calloc(1, sizeof *d);
        if (d && flags & (DOC_LOOSE | DOC_NO_CHECK)) { WORK(d->values[0]) }
        return d;
    }
    int doc_open(const char *text, doc **made) {
        *made = doc_parse(text, strlen(text), 0, NULL);
        if (!*made) return -1;
        return 0;
    }
    char *doc_print(const doc *d) { return strdup(d->values[0] ? "loose" : "plain"); }
    int doc_loose_value(const doc *d) { assert(d->values[0] > 0); return d->values[1]; }
    void doc_free(doc *d) { free(d); }
    int unpack(uint8_t *dest, size_t *dest_len, const uint8_t *src, size_t src_len) {
        if (src_len > *dest_len) return -1;
        memcpy(dest, src, src_len);
        *dest_len = src_len;
        return 0;
    }
    int lexer_init(lexer *l) { memset(l, 0, sizeof *l); l->state = malloc(1); if (!l->state) return 0; return 1; }
    void lexer_set_input(lexer *l, const char *input, size_t size) { l->next = input; l->left = size; }
    int lexer_scan(lexer *l, token *t) {
        int n = 0;
        memset(t, 0, sizeof *t);
        WORK(n) WORK(n) WORK(n) WORK(n)
        if (l->left && *l->next == '!') return 0;
        if (l->left) { l->left--; l->next++; t->kind = TOKEN_WORD; t->text = malloc(n); }
        return 1;
    }
    void token_delete(token *t) { free(t->text); }
    void lexer_delete(lexer *l) { free(l->state); }
    doc *doc_load(const char *path) { fclose(fopen(path, "r")); return calloc(1, sizeof(doc)); }
    int doc_walk(const doc *d, int (*visit)(int)) { return visit(d->values[0]); }
    int doc_at(const doc *d, int index) { return d->values[index]; }
    void doc_adopt(doc *d, doc *other) { d->other = other; }
    int doc_log(const char *format, ...) { return format != NULL; }
)";

const test::WrittenLibrary& written()
{
    static const test::WrittenLibrary library(header, source);
    return library;
}

const Proposal& proposal()
{
    static const Proposal proposed = propose(written().request(), wireBackends(), {});
    return proposed;
}

const Plan& planNamed(std::string_view name)
{
    const auto found = std::ranges::find(proposal().plans, name,
                                         [](const StoredPlan& each) { return each.plan.name; });
    REQUIRE_MESSAGE(found != proposal().plans.end(), name);
    return found->plan;
}

Words callsOf(const Plan& plan)
{
    Words symbols;
    for (const Step* step : plan.calls())
        symbols.push_back(step->call()->function);
    return symbols;
}

const Value& argumentOf(const Plan& plan, std::string_view parameter)
{
    return plan.entryCall()->call()->argument(parameter)->value;
}

} // namespace

TEST_CASE("no proposed plan draws a block or a warning from the static gates")
{
    REQUIRE(proposal().plans.size() > 3);
    for (const StoredPlan& stored : proposal().plans) {
        CAPTURE(stored.plan.name);
        const GateResults results = validate(stored.plan);
        CHECK(countViolations(results, Severity::Block) == 0);
        CHECK(countViolations(results, Severity::Warn) == 0);
    }
}

TEST_CASE("a pointer and length get the input's bytes, and a string a terminated copy")
{
    const Plan& parse = planNamed("doc_parse");
    CHECK(callsOf(parse) == Words{"doc_parse", "doc_free"});
    CHECK(parse.slices.front().kind == SliceKind::Bytes);
    CHECK(argumentOf(parse, "size") == Value(value::LengthOf{"input"}));
    CHECK(argumentOf(parse, "error") == Value(value::Out{}));

    const Plan& open = planNamed("doc_open");
    CHECK(open.slices.front().kind == SliceKind::CString);
    CHECK(open.resources.front().storage == Storage::OutParam);
}

TEST_CASE("an output buffer is scratch, and a length passed by address starts at its capacity")
{
    const Plan& unpack = planNamed("unpack");
    CHECK(argumentOf(unpack, "dest") == Value(value::Scratch{"output"}));
    CHECK(argumentOf(unpack, "dest_len") == Value(value::ScratchAddress{"dest_len"}));
    CHECK(unpack.scratchNamed("dest_len")->startsFrom == "output");
    CHECK(argumentOf(unpack, "src") == Value(value::Input{"input"}));
}

TEST_CASE("flags are those that the body tests, less any that sounds as if it lifts a check")
{
    const Value& flags = argumentOf(planNamed("doc_parse_options"), "flags");
    CHECK(std::get<value::Flags>(flags).flags == Words{"DOC_STRICT", "DOC_LOOSE"});
}

TEST_CASE("what reads the outcome is called and its result released, unless it asserts a state")
{
    CHECK(callsOf(planNamed("doc_parse_inspect")) ==
          Words{"doc_parse", "doc_print", "free", "doc_walk", "doc_free"});
}

TEST_CASE("a function that cannot be honestly called is listed with the reason")
{
    const auto reasonFor = [](std::string_view symbol) {
        return proposal().api.function(symbol)->uncallable.value_or(Message{}).id;
    };
    CHECK(reasonFor("doc_load").empty());
    CHECK(reasonFor("doc_walk").empty());
    CHECK(reasonFor("doc_at") == "uncheckedNumber");
    CHECK(reasonFor("doc_adopt") == "mayTakeOwnership");
    CHECK(reasonFor("doc_log") == "isVariadic");
    CHECK(reasonFor("doc_absent") == "notDefined");
    CHECK(reasonFor("doc_print").empty());
}

TEST_CASE("a setter's input is pulled through token by token, with no fault or leak")
{
    const Plan& scan = planNamed("lexer_set_input_then_lexer_scan");
    CHECK(callsOf(scan) == Words{"lexer_init", "lexer_set_input", "lexer_scan", "token_delete",
                                 "token_delete", "lexer_delete"});
    const CertifyRequest request{.plan = scan,
                                 .options = written().request().options,
                                 .campaignSeconds = 1,
                                 .positiveControl = false};
    const Certificate certificate = certify(request, wireBackends(), {}).stored.certificate;
    CHECK(certificate.verdict() == CertificateVerdict::Provisional);
    CHECK(certificate.faults.empty());
    CHECK(certificate.campaign->executions > 100);
}

TEST_CASE("a struct with a version field gets its macro, and is declared by its typedef")
{
    const test::WrittenLibrary images(R"(
        #define IMAGE_VERSION 3
        typedef struct { int version; void *opaque; } image, *imagep;
        int image_begin_read(imagep picture, const void *memory, size_t size);
        void image_free(imagep picture);
    )");
    const Resource picture =
        propose(images.request(), wireBackends(), {}).plans.at(0).plan.resources.at(0);
    CHECK(picture.type.name == "image");
    CHECK(picture.initialFields.at("version") == "IMAGE_VERSION");
}

TEST_CASE("a stream with cursors in its struct is paired with its own initialiser and destructor")
{
    const test::WrittenLibrary streams(R"(
        typedef struct { const uint8_t *next_in; unsigned avail_in;
                         uint8_t *next_out; unsigned avail_out; } stream;
        int pack_init(stream *s); int pack(stream *s); void pack_end(stream *s);
        int expand_init(stream *s); int expand(stream *s); void expand_end(stream *s);
    )");
    const Proposal proposed = propose(streams.request(), wireBackends(), {});
    std::vector<Words> sequences;
    for (const StoredPlan& stored : proposed.plans)
        sequences.push_back(callsOf(stored.plan));
    CHECK(sequences == std::vector<Words>{{"pack_init", "pack", "pack_end"},
                                          {"expand_init", "expand", "expand_end"}});
}
