#include "engine/api/lifecycles.h"

#include "tests/support/written_library.h"

#include <doctest/doctest.h>

using namespace assay;
using test::WrittenLibrary;

namespace {

constexpr std::string_view header = R"(
    #include <setjmp.h>
    #include <stdio.h>
    #define DOC_OPT_SMART 1
    #define DOC_OPT_WIDE 2
    #define DOC_OPT_NOCOPY 4
    #define DOC_OPT_LOOSE 8
    #define DOC_MODE_FAST 0
    #define DOC_MODE_EVEN 1
    #define DOC_MODE_BEST 2
    enum { DOC_SET_DEPTH = 100, DOC_SET_TITLE };
    typedef struct doc doc;
    typedef struct part part;
    typedef struct trap trap;
    typedef struct { const uint8_t *next_in; size_t avail_in; int effort; /**< in [1..6] */ } job;
    typedef int (*read_fn)(void *user, uint8_t *buffer, size_t size);
    typedef void (*text_fn)(void *user, const char *name, const char *s, int len);

    doc *doc_new(void);
    void doc_free(doc *d);
    doc *doc_ref(doc *d);
    int doc_append(doc *d, doc *child);
    int doc_append_new(doc *d, doc *child);
    int doc_share(doc *d, doc *child);
    part *doc_create_part(doc *d);
    void doc_free_part(doc *d, part *p);
    void doc_tune(doc *d, int options, int mode);
    int doc_level(doc *d, int level, int width);
    int doc_pack(const char *src, char *dst, int srcSize, int dstCapacity);
    int doc_pack_bound(int size);
    int doc_sum(const double *values, int count);
    int doc_span(const char *begin, const char *end);
    size_t doc_get_rowbytes(const doc *d);
    void doc_row(doc *d, uint8_t *row);
    int doc_drain(FILE *file);
    int doc_pull(read_fn reader, text_fn on_text, void *user);
    int doc_set(doc *d, int option, ...);
    int doc_printf(doc *d, const char *format, ...);
    int doc_last(doc *d);
    int doc_first(doc *d);
    jmp_buf *trap_buffer(trap *t);
    void trap_read(trap *t);
    int trap_try(trap *t);
    int job_init_versioned(job *j, int version);
    static inline int job_preset(job *j) { return job_init_versioned(j, 3); }
)";

constexpr std::string_view source = R"(
    #include <stdarg.h>
    struct doc { int refcount, options, depth; doc *child; };
    struct part { int size; };
    struct trap { jmp_buf out; };
    doc *doc_new(void) { return calloc(1, sizeof(doc)); }
    void doc_free(doc *d) { if (!d || --d->refcount > 0) return; doc_free(d->child); free(d); }
    doc *doc_ref(doc *d) { d->refcount++; return d; }
    int doc_append(doc *d, doc *child) { if (d->child) return -1; d->child = child; return 0; }
    int doc_append_new(doc *d, doc *child) { if (doc_append(d, child)) { doc_free(child); return -1; } return 0; }
    int doc_share(doc *d, doc *child) { return doc_append_new(d, doc_ref(child)); }
    part *doc_create_part(doc *d) { return malloc(sizeof(part)); }
    void doc_free_part(doc *d, part *p) { d->depth = 0; free(p); }
    void doc_tune(doc *d, int options, int mode) { d->options = options; if (mode == DOC_MODE_EVEN) d->depth = 1; }
    int doc_level(doc *d, int level, int width) {
        assert(width >= 1 && width <= 4);
        if (level < 2 || level > 9) return -1;
        return d->options & DOC_OPT_WIDE;
    }
    int doc_drain(FILE *file) { return fclose(file); }
    int doc_pull(read_fn reader, text_fn on_text, void *user) { uint8_t b[4]; if (!reader(user, b, 4)) return -1; return 0; }
    int doc_set(doc *d, int option, ...) {
        va_list list;
        va_start(list, option);
        switch (option) {
        case DOC_SET_DEPTH: d->depth = va_arg(list, int); break;
        case DOC_SET_TITLE: d->depth = strlen(va_arg(list, const char *)); break;
        }
        va_end(list);
        return 0;
    }
    int doc_last(doc *d) { assert(d->child); return d->child->depth; }
    int doc_first(doc *d) { assert(!d->child); return 0; }
    void trap_read(trap *t) { longjmp(t->out, 1); }
    int trap_try(trap *t) { if (setjmp(t->out)) return 0; trap_read(t); return 1; }
)";

const Library& withSources()
{
    static const Library read = WrittenLibrary(header, source).read();
    return read;
}

const Library& headersOnly()
{
    static const Library read = WrittenLibrary(header).read();
    return read;
}

const Function& function(const Library& library, std::string_view key)
{
    return library.api.function(key)->function;
}

bool knows(const Library& library, std::string_view key, const Claim& claim)
{
    return function(library, key).contract.find(claim) != nullptr;
}

bool bothKnow(std::string_view key, const Claim& claim)
{
    return knows(withSources(), key, claim) && knows(headersOnly(), key, claim);
}

} // namespace

TEST_CASE("one constant leads to its family, less those that change the contract")
{
    CHECK(bothKnow(
        "doc_tune",
        claim::Among{"options", {"DOC_OPT_SMART", "DOC_OPT_WIDE", "DOC_OPT_LOOSE"}, true}));
    CHECK(bothKnow("doc_tune",
                   claim::Among{"mode", {"DOC_MODE_FAST", "DOC_MODE_EVEN", "DOC_MODE_BEST"}}));
}

TEST_CASE("an asserted range binds the caller, and one that is merely enforced does not")
{
    const Contract& contract = function(withSources(), "doc_level").contract;
    const Fact* asserted = contract.find(claim::Range{"width", 1, 4});
    const Fact* enforced = contract.find(claim::Range{"level", 2, 9});
    REQUIRE(asserted);
    REQUIRE(enforced);
    CHECK_FALSE(asserted->isGuess());
    CHECK(enforced->isGuess());
}

TEST_CASE("a public struct's fields have contracts")
{
    const Library& library = headersOnly();
    const Record* job = library.api.record(function(library, "job_preset").parameters[0].type);
    CHECK(job->contract.find(claim::Length{"next_in", "avail_in"}));
    CHECK(job->contract.find(claim::Range{"effort", 1, 6}));
}

TEST_CASE("a buffer is measured by a count, an end or a query")
{
    CHECK(bothKnow("doc_pack", claim::Length{"src", "srcSize"}));
    CHECK(bothKnow("doc_pack", claim::Capacity{"dst", "dstCapacity"}));
    CHECK(bothKnow("doc_sum", claim::Length{"values", "count"}));
    CHECK(bothKnow("doc_span", claim::End{"begin", "end"}));
    CHECK(bothKnow("doc_row", claim::SizedBy{"row", "doc_get_rowbytes"}));
}

TEST_CASE("an argument is taken always, on success only, or by a reference of its own")
{
    CHECK(bothKnow("doc_append_new", claim::Has{"child", Property::TakenOver}));
    CHECK(knows(withSources(), "doc_append", claim::Has{"child", Property::TakenOnSuccess}));
    CHECK(knows(withSources(), "doc_ref", claim::ReturnsOwned{"doc_free"}));
    CHECK(knows(headersOnly(), "doc_ref", claim::Has{"d", Property::Referenced}));
    CHECK_FALSE(knows(withSources(), "doc_share", claim::Has{"child", Property::TakenOver}));
    CHECK(knows(withSources(), "doc_drain", claim::Has{"file", Property::TakenOver}));
}

TEST_CASE("a destructor may take the parent too")
{
    CHECK(bothKnow("doc_create_part", claim::ReturnsOwned{"doc_free_part"}));
    CHECK_FALSE(knows(withSources(), "doc_free_part", claim::Has{"d", Property::Released}));
}

TEST_CASE("a callback has a use, and its signature says what a stub may read and should return")
{
    CHECK(bothKnow("doc_pull", claim::CallsBack{"reader", CallbackUse::Supply}));
    CHECK(bothKnow("doc_pull", claim::CallsBack{"on_text", CallbackUse::Observe}));
    const Library& library = withSources();
    const std::vector<Parameter>& parameters = function(library, "doc_pull").parameters;
    CHECK(library.api.callback(parameters[0].type)->contract.failure() == Failure::Zero);
    const Contract& text = library.api.callback(parameters[1].type)->contract;
    CHECK(text.find(claim::Length{"s", "len"}));
    CHECK(text.has("name", Property::NulTerminated));
    CHECK_FALSE(text.has("s", Property::NulTerminated));
}

TEST_CASE("a function may jump unless it catches the jump itself")
{
    CHECK(bothKnow("trap_read", claim::MayJump{}));
    CHECK_FALSE(knows(withSources(), "trap_try", claim::MayJump{}));
}

TEST_CASE("an assertion needs a state only if a new object would fail it")
{
    CHECK(knows(withSources(), "doc_last", claim::NeedsState{}));
    CHECK_FALSE(knows(withSources(), "doc_first", claim::NeedsState{}));
}

TEST_CASE("each option of a variadic function goes with the type that its case takes")
{
    std::map<std::string, Value> options;
    for (const VariadicUse& use : withSources().variadicUses)
        options[use.function.key()] = use.fixed.begin()->second;
    CHECK(options["doc_set(int)"] == Value(value::Constant{"DOC_SET_DEPTH"}));
    CHECK(options["doc_set(const char *)"] == Value(value::Constant{"DOC_SET_TITLE"}));
    CHECK(options["doc_printf(int)"] == Value(value::Text{"%d"}));
}

TEST_CASE("an inline wrapper of an initialiser is one")
{
    CHECK(initialisesFirstParameter(headersOnly(), function(headersOnly(), "job_preset")));
}
