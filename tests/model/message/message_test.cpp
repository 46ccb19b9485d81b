#include "model/message/message.h"
#include "model/message/texts/api.def"

#include <doctest/doctest.h>

using namespace assay;

TEST_CASE("an argument that looks like a placeholder stays as it is")
{
    CHECK(inWords(text::claimLength("%2", "data")) == "%2 is the length of data");
}

TEST_CASE("a translation reorders arguments and reaches nested messages")
{
    const auto translate = [](std::string_view english) {
        return english == "%1, %2:%3" ? std::string("%3@%2 (%1)") : std::string("geraten");
    };
    CHECK(inWords(text::sourceAt(text::sourceGuessed(), "a.c", 7), translate) == "7@a.c (geraten)");
}

TEST_CASE("a message from a later release shows its id and arguments")
{
    CHECK(inWords({"notYetWritten", {}, {verbatim("doc")}}) == "notYetWritten doc");
}
