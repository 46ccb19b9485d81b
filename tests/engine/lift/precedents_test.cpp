#include "engine/lift/usage_files.h"
#include "tests/engine/lift/used_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

std::set<std::string> asSet(const std::vector<std::string>& texts)
{
    return {texts.begin(), texts.end()};
}

TEST_CASE_FIXTURE(UsedLibrary,
                  "literals are followed through variables, tables, helpers and macros")
{
    add("tests/names.c", R"(
        #include "missing.h"
        #define NAME(text) do { name(p, text); } while (0)
        struct row { const char *label; const char *text; };
        static const struct row rows[] = {{"one", "in a table"}, {"two", "common"}};
        static void name(pic *p, const char *text) { pic_set_name(p, text); }
        void test(pic *p) {
            const char *local = "in a local";
            name(p, local);
            NAME("common");
            unknown_type broken = ;
            for (int i = 0; i < 2; i++) name(p, rows[i].text);
            pic_set_name(p, NULL);
            pic_set_mode(p, PIC_GREY | PIC_FLIP);
            pic_set_mode(p, 12);
            assert(pic_feed(p, "a\0\377\n", 4, 1) == 0);
        })");
    const Library library = learn();

    const Precedent& name = library.precedents.at({"pic_set_name", "name"});
    CHECK(asSet(name.texts) == asSet({"common", "in a local", "in a table"}));
    CHECK(name.texts.front() == "common");
    CHECK(name.wasNull);
    CHECK(asSet(library.precedents.at({"pic_set_mode", "mode"}).constants) ==
          asSet({"PIC_GREY", "PIC_FLIP", "12"}));
    CHECK(library.precedents.at({"pic_feed", "data"}).texts.at(0) == std::string("a\0\377\n", 4));
}

TEST_CASE_FIXTURE(UsedLibrary, "nothing that has to do with fuzzing is chosen")
{
    const std::string use = "void use(pic *p) { pic_set_name(p, \"x\"); }\n";
    add("fuzz/a.c", use);
    add("tests/pic_fuzzer.c", use);
    add("tests/afl_driver.c", use);
    add("tests/entry.c", use + "int LLVMFuzzerTestOneInput(void) { return 0; }");
    add("tests/wrapper.c", "#include \"../fuzz/a.c\"\nvoid more(void) { pic_new(); }");
    add("tests/unrelated.c", "int main(void) { return 0; }");
    const Path plain = add("tests/plain.c", use);
    CHECK(chooseUsageFiles(read()) == std::vector{plain});
}

TEST_CASE_FIXTURE(UsedLibrary, "a stop ends the reading and is no error")
{
    add("tests/plain.c", "void use(pic *p) { pic_set_name(p, \"x\"); }");
    std::stop_source stopper;
    stopper.request_stop();
    CHECK(learn({stopper.get_token()}).precedents.empty());
}

TEST_CASE_FIXTURE(UsedLibrary, "each format of a variadic function comes with its arguments")
{
    add("tests/put.c", R"(
        void test(void) {
            pic *p = pic_new(), *kept = pic_new();
            int number;
            pic_put(p, "sl", "key", 5L);
            pic_put(p, "&", &number);
            pic_put(p, "o", pic_new());
            pic_put(p, "O", kept);
            pic_free(kept);
            pic_free(p);
        })");
    std::map<std::string, VariadicUse> uses;
    for (const VariadicUse& use : learn().variadicUses)
        uses[std::get<value::Text>(use.fixed.at("format")).text] = use;

    REQUIRE(uses.size() == 4);
    CHECK(uses["sl"].function.key() == "pic_put(sl, const char *, long)");
    CHECK(uses["sl"].fixed.at("extra1") == Value(value::Text{"key"}));
    CHECK(uses["sl"].function.contract.has("extra1", Property::NulTerminated));
    CHECK(uses["&"].fixed.at("extra1") == Value(value::Out{}));
    CHECK(uses["o"].function.contract.has("extra1", Property::TakenOver));
    CHECK_FALSE(uses["o"].fixed.contains("extra1"));
    CHECK_FALSE(uses["O"].function.contract.has("extra1", Property::TakenOver));
}

TEST_CASE_FIXTURE(UsedLibrary, "a variadic use keeps its flags, which may spare it arguments")
{
    add("tests/take.c", R"(
        void test(int unknown) {
            pic *p = pic_new();
            pic_take(p, 2, "checked only");
            pic_take(p, unknown, "other");
            pic_free(p);
        })");
    const std::vector<VariadicUse> uses = learn().variadicUses;
    REQUIRE(uses.size() == 1);
    CHECK(uses[0].fixed.at("flags") == Value(value::Number{"2"}));
}

TEST_CASE_FIXTURE(UsedLibrary, "a variadic use that leaves out a format's arguments is not kept")
{
    add("tests/take.c", R"(
        void test(void) {
            pic *p = pic_new();
            int count;
            pic_take(p, 0, "i", &count);
            pic_take(p, 0, "i");
            pic_take(p, 0, "[i]");
            pic_take(p, 2, "i");
            pic_free(p);
        })");
    const std::vector<VariadicUse> uses = learn().variadicUses;
    REQUIRE(uses.size() == 2);
    for (const VariadicUse& use : uses)
        CHECK(use.fixed.contains("extra1") == (use.fixed.at("flags") == Value(value::Number{"0"})));
}

} // namespace
} // namespace assay::test
