#include "engine/seeds/dictionary.h"

#include "engine/seeds/literals.h"

#include <doctest/doctest.h>

namespace assay {
namespace {

using Literals = std::vector<std::string>;

TEST_CASE("literals are read with their escapes")
{
    CHECK(literalsIn(R"(f("a\"b", '\'', "\x89P\r\n\0\1012");)") ==
          Literals{"a\"b", "'", std::string("\x89P\r\n\0A2", 7)});
    CHECK(literalsIn("R\"x(a)\"b)x\" \"one \\\ntwo\"") == Literals{"a)\"b", "one two"});
}

TEST_CASE("comments, included names, prose and digit separators are no literals")
{
    CHECK(literalsIn("# include \"a.h\"\n// \"b\"\n/* it's \"c\" */ n = 1'000'000;\n"
                     "#if 0\nit's gone\n#endif\n#define WORD \"//d\"\n") == Literals{"//d"});
}

TEST_CASE("a source that is cut off anywhere gives only the literals that it closed")
{
    const std::string source = R"("first" "a\x4\7\\" /* c */)";
    for (std::size_t length = 7; length < 18; ++length)
        CHECK(literalsIn(source.substr(0, length)) == Literals{"first"});
}

TEST_CASE("a dictionary holds each token once, escaped, and no message or format")
{
    const ScratchFolder folder;
    writeFile(folder / "a.c",
              R"(f("true", "true", '"', "\xff\\", "", "out of memory here", "%d items");)");
    CHECK(mineDictionary({folder / "a.c"}) == "\"\\x22\"\n\"true\"\n\"\\xFF\\x5C\"\n");
}

} // namespace
} // namespace assay
