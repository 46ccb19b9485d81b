#include "engine/seeds/dictionary.h"

#include "engine/api/library.h"
#include "engine/seeds/fragments.h"
#include "engine/seeds/literals.h"
#include "engine/seeds/variety.h"

#include <doctest/doctest.h>

namespace assay {
namespace {

using Texts = std::vector<std::string>;

Texts stringsIn(std::string_view source)
{
    Texts strings;
    for (const StringLiteral& literal : literalsIn(tokensOfSource(source)))
        strings.push_back(literal.bytes);
    return strings;
}

Texts wordsIn(const std::string& source)
{
    return lexiconOf(Texts{source}, {}).ranked;
}

bool holds(const Texts& texts, const std::string& text)
{
    return std::ranges::count(texts, text) > 0;
}

struct MinedTree {
    ScratchFolder folder;
    Path source = folder / "lib/src/parse.c";

    MinedTree() { writeFile(source, "if (c == '<' || c == '>' || c == '!') strcmp(p, \"RULE\");"); }
    MinedInputs mine() const { return mineInputs({.sources = {source}}, {source}); }
};

TEST_CASE("literals are read with their escapes")
{
    CHECK(stringsIn(R"(f("a\"b", '\'', "\x89P\r\n\0\1012");)") ==
          Texts{"a\"b", std::string("\x89P\r\n\0A2", 7)});
    CHECK(stringsIn("R\"x(a)\"b)x\" \"one \\\ntwo\"") == Texts{"a)\"b", "one two"});
}

TEST_CASE("comments, included names, prose and digit separators are no literals")
{
    CHECK(stringsIn("# include \"a.h\"\n// \"b\"\n/* it's \"c\" */ n = 1'000'000;\n"
                    "#if 0\nit's gone\n#endif\n#define WORD \"//d\"\n") == Texts{"//d"});
}

TEST_CASE("a source that is cut off anywhere gives only the words that it closed")
{
    const std::string source = R"("first", "a\x4\7\\" /* c */)";
    for (std::size_t length = 7; length < 19; ++length)
        CHECK(wordsIn(source.substr(0, length)) == Texts{"first"});
}

TEST_CASE("compared words rank before tabled ones, and messages and formats are none")
{
    CHECK(wordsIn(R"(g("aa"); char *t[] = {"mm"}; strcmp(p, "zz"); log_error("oops");
                     g("out of memory here"); g("%d items");)") == Texts{"zz", "mm", "aa"});
}

TEST_CASE("keywords are put together from characters, macros and tables of names")
{
    CHECK(wordsIn("#define ASCII_I 0x49\n#define D 'D'\nchar k[] = {ASCII_I, D, '\\0'};") ==
          Texts{"ID"});
    CHECK(wordsIn("#define A \"a\"\n#define AB0 A \"b\\0\"\nchar n[] = AB0 \"cd\\0\";") ==
          Texts{"ab", "cd"});
    CHECK(wordsIn("if (p[0] == 'i' && p[1] == 'f') f(); if (c == 'x' || c == 'y') g();") ==
          Texts{"if"});
}

TEST_CASE("magic numbers and four-character codes are found, and other numbers are not")
{
    CHECK(wordsIn("#define HEAD TAG(72, 69, 65, 68)\nint sizes[] = {1, 2, 4, 8};") ==
          Texts{"HEAD"});
    CHECK(wordsIn("t = 'a' << 24 | 'b' << 16 | 'c' << 8 | 'd';") == Texts{"abcd", "dcba"});
    CHECK(wordsIn("#define MAGIC 0x01020304\nmask = 0x0F0F0F0F;") == Texts{"\1\2\3\4", "\4\3\2\1"});
}

TEST_CASE("a scanner generator's input gives its keywords")
{
    const Texts grammars{"/*!re2c\n tag = 'table'|'div';\n*/", "while { return WHILE; }"};
    CHECK(lexiconOf({}, grammars).ranked == Texts{"div", "table", "while"});
}

TEST_CASE("a long text is cut into whole groups, which also come inside their surroundings")
{
    const Texts fragments = fragmentsOf(
        Texts{"<!TOP t [\n<!ONE " + std::string(60, 'a') + ">\n<!TWO count(b)>\n]><rest/>"});
    CHECK(holds(fragments, "<!TWO count(b)>"));
    CHECK(holds(fragments, "count(b)"));
    CHECK(holds(fragments, "<!TOP t [<!TWO count(b)>]>"));
    for (const std::string& fragment : fragments)
        CHECK(fragment.size() <= maxEntryBytes);
}

TEST_CASE("a text that shows something new is chosen before one that differs only in its names")
{
    const Lexicon lexicon{.keywords = {"rule"}, .marks = {'<', '>', '!'}};
    const Texts chosen = mostVaried(Texts{"<a>", "<b>", "<c>", "<!RULE x>", "name"}, lexicon, 2);
    CHECK(chosen.size() == 2);
    CHECK(holds(chosen, "<!RULE x>"));
}

TEST_CASE_FIXTURE(MinedTree, "a dictionary holds each entry once, escaped, and tests give seeds")
{
    writeFile(folder / "lib/tests/t.c", R"(parse("<\"" "\xff>"); parse("<\"\xff>");)");
    CHECK(dictionaryOf(mine()) == "\"<\\x22\\xFF>\"\n\"RULE\"\n");
    CHECK(mine().seeds == Texts{"<\"\xff>"});
}

TEST_CASE_FIXTURE(MinedTree, "test data gives fragments, but expected output and scripts do not")
{
    writeFile(source, "char marks[] = {'(', ')', '[', ']', '*', '+', '?', '|', '^'};");
    writeFile(folder / "lib/testdata/input", "/^(a|b)+/i\n" + std::string(70, 'a'));
    writeFile(folder / "lib/testdata/output", "[x]*");
    writeFile(folder / "lib/testdata/run", "#!/bin/sh\n[y]?");
    CHECK(holds(mine().fragments, "^(a|b)+"));
    CHECK_FALSE(holds(mine().fragments, "[x]"));
    CHECK_FALSE(holds(mine().fragments, "[y]"));
}

TEST_CASE_FIXTURE(MinedTree, "fuzz harnesses and their dictionaries give nothing")
{
    writeFile(folder / "lib/tests/a.c", "int LLVMFuzzerTestOneInput() { f(\"<a>\"); }");
    writeFile(folder / "lib/tests/fuzzing/b.c", "f(\"<b>\");");
    writeFile(folder / "lib/tests/c.dict", "\"<c>\"");
    writeFile(folder / "lib/tests/fuzzing_dictionary", "\"<d>\"");
    CHECK(dictionaryOf(mine()) == "\"RULE\"\n");
    CHECK(mine().seeds.empty());
}

TEST_CASE_FIXTURE(MinedTree, "a harness gets the texts that tests pass where it passes its input")
{
    Library library;
    library.precedents[{"parse", "text"}].texts = {"<!own>"};
    library.precedents[{"parse", "name"}].texts = {"<!other>"};
    Plan plan;
    plan.slices = {{.id = "input"}};
    plan.body = {
        {"call", Call{"parse", {{"text", value::Input{"input"}}, {"name", value::Null{}}}}}};
    CHECK(dictionaryFor(plan, library, mine()) == "\"<!own>\"\n\"RULE\"\n");
}

} // namespace
} // namespace assay
