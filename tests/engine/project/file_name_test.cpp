#include "engine/project/file_name.h"

#include <doctest/doctest.h>
#include <set>

using namespace assay;

TEST_CASE("an ordinary name is its own file name")
{
    CHECK(safeFileName("lib-2.1_parse") == "lib-2.1_parse");
}

TEST_CASE("awkward names become distinct, short file names that stay in their folder")
{
    const std::string longName(400, 'n');
    const std::set<std::string> names{"",    ".",   "..", "../up",  "a/b",         "a b",
                                      "a_b", "-rf", "é",  longName, longName + "2"};
    std::set<std::string> files;
    for (const std::string& name : names) {
        const std::string file = safeFileName(name);
        CHECK(file.size() < 128);
        CHECK(file.find_first_of("/ ") == std::string::npos);
        CHECK(file.find_first_not_of(".-") == 0);
        files.insert(file);
    }
    CHECK(files.size() == names.size());
}
