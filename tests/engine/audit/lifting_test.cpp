#include "app/wiring/wiring.h"
#include "engine/audit/audit.h"
#include "model/format/plan_file.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

constexpr std::string_view libraryHeader = R"(#include <stddef.h>
typedef struct doc doc;
typedef struct doc_error doc_error;
typedef struct { int state; } reader;
doc *doc_parse(const unsigned char *bytes, size_t size);
doc *doc_parse_text(const char *text);
doc *doc_load_file(const char *path);
doc *doc_new(void);
doc *doc_get_child(doc *parent, int index);
doc *doc_detach_child(doc *parent, int index);
int doc_add_child(doc *parent, doc *child);
int doc_check(doc *it, doc_error **error);
int doc_count(doc *it);
int doc_depth(const doc *it);
doc *doc_of(const char *, void *);
doc *as_doc(const unsigned char **cursor, long size);
void doc_free(doc *it);
void doc_destroy(doc **it);
void doc_error_free(doc_error *error);
int doc_unpack(char *out, size_t *out_size, const unsigned char *bytes, size_t size);
int reader_init(reader *it);
int reader_feed(reader *it, const unsigned char *bytes, size_t size);
void reader_delete(reader *it);
)";

// The body of a harness, with `@` where the defective and the sound one differ.
struct Pair {
    std::string code;
    std::string body;
    std::string defective;
    std::string sound;
    std::string helpers;
    bool needsHeader = false;
};

const std::string made = "doc *d = doc_parse(data, size); if (!d) return 0;\n";

const std::vector<Pair> cPairs{
    {"S1.LEAK", made + "if (doc_count(d) > 3) { @ return 0; }\ndoc_free(d);", "", "doc_free(d);"},
    {"S1.LEAK", made + "if (doc_count(d)) goto @;\ndoc_count(d);\nall: doc_free(d);\nnone: ;",
     "none", "all"},
    {"S1.LEAK",
     "for (size_t i = 0; i < size; i++) { doc *d = doc_parse(data + i, size - i);\n"
     "if (doc_count(d)) { @ continue; }\ndoc_free(d); }",
     "", "doc_free(d);"},
    {"S1.LEAK", made + "@ d = doc_parse(data, size / 2);\ndoc_free(d);", "", "doc_free(d);"},
    {"S1.LEAK",
     made + "switch (size % 3) { case 0: doc_free(d); break;\ncase 1: @\ndefault: doc_free(d); }",
     "break;", ""},
    {"S1.LEAK", made + "doc_error *e = NULL; doc_check(d, &e); @ doc_free(d);", "",
     "if (e) doc_error_free(e);"},
    {"S1.LEAK",
     "reader r; if (!reader_init(&r)) return 0;\nif (!reader_feed(&r, data, size)) { @ return 0; "
     "}\nreader_delete(&r);",
     "", "reader_delete(&r);"},
    {"S1.LEAK", made + "CHECKED(doc_count(d));\ndoc_free(d);", "", "doc_free(d);",
     "#define CHECKED(x) do { if (x) { @ return 0; } } while (0)\n"},
    {"S1.LEAK",
     "int made = 0; doc *d = NULL; if (size > 4) { d = doc_parse(data, size); made = 1; }\nif "
     "(@made) doc_free(d);",
     "!", ""},
    {"S1.USE_AFTER_DESTROY", made + "@", "finish(d); doc_count(d);", "doc_count(d); finish(d);",
     "static void finish(doc *it) { doc_free(it); }\n"},
    {"S1.USE_AFTER_DESTROY", made + "doc *c = doc_get_child(d, 0); @", "doc_free(d); doc_count(c);",
     "doc_count(c); doc_free(d);"},
    {"S1.USE_AFTER_DESTROY S1.DOUBLE_DESTROY", "doc_feed(shared, data, size);\n@",
     "doc_free(shared);", "",
     "static doc *shared;\nint LLVMFuzzerInitialize(int *c, char ***v) { shared = doc_new(); "
     "return 0; }\n"},
    {"S1.WRONG_RELEASER", "doc *d = as_doc(&data, size); if (d) @(d);", "free", "doc_free"},
    {"S2.CSTRING",
     "char *s = malloc(size + 1); memcpy(s, data, size); @\ndoc_free(doc_of(s, NULL)); free(s);",
     "", "s[size] = 0;"},
    {"S1.USE_AFTER_CLEAR", made + "@", "doc_destroy(&d); doc_count(d);",
     "doc_count(d); doc_destroy(&d); doc_destroy(&d);"},
    {"S1.USE_AFTER_CLEAR", made + "@", "doc_free(d); d = NULL; doc_count(d);",
     "doc_free(d); d = NULL; doc_free(d);"},
    {"S1.DOUBLE_DESTROY", made + "doc *same = d; if (size > 9) { doc_free(same); @ }\ndoc_free(d);",
     "", "return 0;"},
    {"S1.DESTROY_BORROWED", made + "doc *c = @(d, 0); doc_free(c); doc_free(d);", "doc_get_child",
     "doc_detach_child"},
    {"S1.WRONG_RELEASER", made + "@(d);", "free", "doc_free"},
    {"S2.CSTRING", "doc_free(@);", "doc_parse_text((const char *)data)", "doc_parse(data, size)"},
    {"S2.CSTRING",
     "char *s = malloc(size + 1); memcpy(s, data, size); @\ndoc_free(doc_parse_text(s)); free(s);",
     "", "s[size] = 0;"},
    {"S2.CAPACITY",
     "unsigned char b[16]; if (size > @) return 0; memcpy(b, data, size);\ndoc_free(doc_parse(b, "
     "size));",
     "17", "16"},
    {"S2.CAPACITY", "if (size < 1) return 0; doc_free(doc_parse(data + 1, size@));", "", " - 1"},
    {"S2.CAPACITY",
     "char *s = malloc(size@); memcpy(s, data, size); s[size] = 0;\ndoc_free(doc_parse_text(s)); "
     "free(s);",
     "", " + 1"},
    {"S2.CAPACITY",
     "if (!size) return 0; char out[64]; size_t room = @; doc_unpack(out, &room, data, size);",
     "data[0]", "data[0] % 64", "", true},
    {"S2.CAPACITY",
     "stream s = {0}; char out[8]; s.next_out = out; s.avail_out = @;\nstream_run(&s, data, size);",
     "9", "sizeof out"},
    {"S2.DOUBLE_FREE_OWNERSHIP", made + "doc *c = doc_new(); @ doc_free(c); doc_free(d);",
     "doc_add_child(d, c);", "if (!doc_add_child(d, c))", "", true},
    {"S2.UNSET", "char out[64]; size_t room@; doc_unpack(out, &room, data, size);", "",
     " = sizeof out", "", true},
    {"S2.FREES_HARNESS_MEMORY", "doc_free(doc_parse(data, size)); @", "free((void *)data);", ""},
    {"S5.INPUT_NOT_CONSUMED", "doc_free(doc_parse(@, size));",
     "(const unsigned char *)getenv(\"A\")", "data"},
    {"S5.INPUT_NOT_CONSUMED",
     "char name[] = \"/tmp/aXXXXXX\"; FILE *f = fdopen(mkstemp(name), \"w\");\n"
     "fwrite(data, 1, size, f); @ doc_free(doc_load_file(name)); fclose(f);",
     "", "fflush(f);"},
    {"S6.UNCHECKED_ERROR", "doc *d = doc_parse(data, size); @ doc_free(d);",
     "doc_count(d); if (!d) return 0;", "if (!d) return 0; doc_count(d);"},
};

const std::vector<Pair> cxxPairs{
    {"S1.LEAK", "@ p(ns::Parser::create(data, size));\nif (!p || p->empty()) return 0;\ndrop(p);",
     "ns::Parser *", "std::unique_ptr<ns::Parser>",
     "static void drop(ns::Parser *p) { delete p; }\nstatic void drop(std::unique_ptr<ns::Parser> "
     "&p) { p.reset(); }\n"},
    {"S1.DOUBLE_DESTROY", "Guard guard(doc_parse(data, size)); doc_count(guard.it); @",
     "doc_free(guard.it);", "",
     "struct Guard { doc *it; explicit Guard(doc *d) : it(d) {} ~Guard() { doc_free(it); } };\n"},
    {"S1.DOUBLE_DESTROY",
     "std::unique_ptr<doc, void (*)(doc *)> d(doc_parse(data, size), doc_free);\nif (!d) return 0; "
     "@(d.get());",
     "doc_free", "doc_count"},
    {"S1.WRONG_RELEASER",
     "char *b = new char[size + 1]; memcpy(b, data, size); ns::run<int>(b, size); delete@ b;", "",
     "[]"},
    {"S2.CSTRING",
     "FuzzedDataProvider in(data, size); auto s = in.@;\nauto r = ns::parse((const char "
     "*)s.data()); for (auto &x : r.items()) x.show();",
     "ConsumeRemainingBytes<char>()", "ConsumeRemainingBytesAsString()"},
    {"S5.INPUT_DRAINED",
     "FuzzedDataProvider in(data, size); std::string s; bool b; @\ntry { ns::Tree<char> t(s, b); } "
     "catch (const ns::Error &) {}",
     "s = in.ConsumeRemainingBytesAsString(); b = in.ConsumeBool();",
     "b = in.ConsumeBool(); s = in.ConsumeRemainingBytesAsString();"},
};

std::string harnessOf(const std::string& body, const std::string& helpers = {}, bool isCxx = false)
{
    return "#include \"doc.h\"\n" + helpers + (isCxx ? "extern \"C\" " : "") +
           "int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {\n" + body +
           "\nreturn 0;\n}\n";
}

std::string with(std::string text, const std::string& part)
{
    const std::size_t at = text.find('@');
    return at == std::string::npos ? text : text.replace(at, 1, part);
}

std::string codesOf(const HarnessAudit& audit)
{
    std::string codes;
    for (const LocatedViolation& each : audit.violations) {
        if (each.violation.severity != Severity::Info)
            codes += (codes.empty() ? "" : " ") + each.violation.code;
    }
    return codes;
}

class Harnesses {
public:
    void add(const std::string& text, const std::string& extension = ".c")
    {
        writeFile(m_folder / "fuzz" / (std::to_string(100 + m_count++) + extension), text);
    }

    void add(const Pair& pair, const std::string& extension)
    {
        for (const std::string& part : {pair.defective, pair.sound})
            add(harnessOf(with(pair.body, part), with(pair.helpers, part), extension != ".c"),
                extension);
    }

    std::vector<HarnessAudit> audit(bool hasHeader) const
    {
        AuditRequest request{.paths = {m_folder / "fuzz"}, .jobs = 1};
        writeFile(m_folder / "include/doc.h", libraryHeader);
        if (hasHeader)
            request.target.includeDirs = {m_folder / "include"};
        return auditHarnesses(request, wireBackends(), {});
    }

private:
    ScratchFolder m_folder;
    int m_count = 0;
};

void checkPairs(const std::vector<Pair>& pairs, const std::string& extension, bool hasHeader)
{
    Harnesses harnesses;
    for (const Pair& pair : pairs)
        harnesses.add(pair, extension);
    const std::vector<HarnessAudit> audits = harnesses.audit(hasHeader);
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        INFO(pairs[at].body);
        CHECK(audits[2 * at].isTrusted());
        CHECK(audits[2 * at + 1].isTrusted());
        CHECK(codesOf(audits[2 * at]) ==
              (hasHeader || !pairs[at].needsHeader ? pairs[at].code : ""));
        CHECK(codesOf(audits[2 * at + 1]) == "");
        const Plan& plan = audits[2 * at].plan;
        CHECK(parsePlan(planToJson(plan), "lift").calls().size() == plan.calls().size());
    }
}

TEST_CASE("each fault in C is flagged from the header, and its sound twin is not")
{
    checkPairs(cPairs, ".c", true);
}

TEST_CASE("each fault in C is flagged with no header too, unless only a contract shows it")
{
    checkPairs(cPairs, ".c", false);
}

TEST_CASE("each fault in C++ is flagged with no header, through RAII and FuzzedDataProvider")
{
    checkPairs(cxxPairs, ".cc", false);
}

TEST_CASE_FIXTURE(Harnesses, "sound idioms are lifted with high fidelity and draw no warning")
{
    add(harnessOf(made + "char *b = malloc(8); if (!b) return 0;\nfree(b); doc_free(d);"));
    add(harnessOf(made + "doc *c = doc_new(); doc_add_child(d, c); doc_free(d);"));
    add(harnessOf("doc *d = doc_new(); doc_feed(d, data, size); doc_cleanup();"));
    add(harnessOf("pool *p = pool_create(); item *i = item_create(p, data, size); item_use(i); "
                  "pool_destroy(p);"));
    add(harnessOf(
        "lib_autofree char *s = lib_strndup(data, size); lib_autoptr(Tree) t = tree_new(s);"));
    add(harnessOf("doc_feed(shared, data, size);",
                  "static doc *shared;\nint LLVMFuzzerInitialize(int *c, char ***v) { shared = "
                  "doc_new(); return 0; }\n"));
    add(harnessOf(
        "doc *d; if (doc_open(&d, data, size) != DOC_OK) return 0;\ndoc_count(d); doc_close(d);"));
    add(harnessOf("char *s = strndup(data, size); box *b = box_new(s);\nif (!b) { free(s); return "
                  "0; }\nbox_run(b); box_free(b);"));
    add(harnessOf("pic *p = pic_create_from_png(data, size);\nif (pic_status(p) != PIC_OK) return "
                  "0;\npic_draw(p); pic_destroy(p);"));
    add(harnessOf("each = doc_new(); doc_feed(each, data, size); doc_free(each);",
                  "static doc *each;\n"));
    add(harnessOf("VALUE text = vm_string_new(data, size); vm_eval(text);"));
    add(harnessOf(made + "if (doc_count(d) < 0) abort();\ndoc_free(d);"));
    add(harnessOf(
        made +
        "jmp_buf j; if (setjmp(j)) { doc_free(d); return 0; }\ndoc_guard(d, &j); doc_free(d);"));
    for (const HarnessAudit& audit : this->audit(false)) {
        INFO(readText(audit.file));
        CHECK(audit.isTrusted());
        CHECK(codesOf(audit) == "");
    }
}

TEST_CASE_FIXTURE(Harnesses,
                  "a fact blocks and a guess only warns, each with its line, path and fix")
{
    add(harnessOf(
        "char *b = malloc(8);\nif (size < 3)\nreturn 0;\nfree(b); doc_feed(data, size);"));
    add(harnessOf(made + "if (size < 3)\nreturn 0;\ndoc_free(d);"));
    const std::vector<HarnessAudit> audits = audit(false);
    for (const HarnessAudit& each : audits) {
        REQUIRE(each.violations.size() == 1);
        const Violation& leak = each.violations[0].violation;
        CHECK(each.violations[0].location.line == 5);
        CHECK(leak.path.front().location->line == 3);
        CHECK(inWords(leak.path[leak.path.size() - 2].what) == "size < 3 is true");
        CHECK(inWords(leak.fix.advice).find("free") != std::string::npos);
        CHECK(each.missingHeaders == std::vector<std::string>{"doc.h"});
    }
    CHECK(isBlocked(audits[0].gates));
    CHECK(audits[1].violations[0].violation.severity == Severity::Warn);
    CHECK_FALSE(audits[1].guesses.empty());
}

TEST_CASE_FIXTURE(Harnesses, "a leak blocks unless the library may have kept the object")
{
    for (const std::string use : {"doc_depth", "doc_count"})
        add(harnessOf("doc *d = malloc(64); if (!d) return 0; memcpy(d, data, size % 64);\n" + use +
                      "(d);"));
    const std::vector<HarnessAudit> audits = audit(true);
    CHECK(audits[0].violations.at(0).violation.severity == Severity::Block);
    CHECK(audits[1].violations.at(0).violation.severity == Severity::Warn);
}

TEST_CASE_FIXTURE(Harnesses, "what is not understood is named, and such a lift blocks nothing")
{
    add(harnessOf("char *b = malloc(8);\nEACH_ITEM(b, data) { free(b); }"));
    add(harnessOf("doc *all[4]; for (int i = 0; i < 4; i++)\nall[i] = doc_new();"));
    add(harnessOf("char *b = malloc(8);\nRETURN_IF_FAILED(doc_feed(b, data, size));"));
    for (const HarnessAudit& audit : this->audit(false)) {
        INFO(readText(audit.file));
        REQUIRE(audit.fidelity == Fidelity::Low);
        CHECK(audit.notUnderstood.front().location.line == 4);
        CHECK(countViolations(audit.gates, Severity::Block) == 0);
        CHECK(resultOf(audit.gates, Gate::S1)->outcome() == Outcome::NotRun);
    }
}

TEST_CASE_FIXTURE(Harnesses, "a bad file is reported as such, and the rest are still graded")
{
    const std::string sound = harnessOf("doc_free(doc_parse(data, size));");
    add("int LLVMFuzzerTestOneInput(const char *, long);\nint main(void) { return 0; }\n");
    add(harnessOf("if (size) {"));
    add(sound + std::string(largestHarness, ' '));
    add("/* caf\xE9 */\r\n" + sound);
    add(harnessOf("return " + std::string(100'000, '!') + "size;"));
    add("\xEF\xBB\xBF" + sound);
    const std::vector<HarnessAudit> audits = audit(false);
    CHECK(audits[0].status == AuditStatus::NotAHarness);
    CHECK(audits[1].status == AuditStatus::DoesNotParse);
    CHECK(audits[2].status == AuditStatus::TooLarge);
    CHECK(audits[3].encoding == SourceEncoding::Latin1);
    CHECK(audits[3].isTrusted());
    CHECK_FALSE(audits[4].isTrusted());
    CHECK(audits[5].isTrusted());
    CHECK(audits[5].encoding == SourceEncoding::Utf8);
}

} // namespace
} // namespace assay::test
