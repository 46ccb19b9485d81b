#include "model/file/files.h"
#include "tests/support/checkout.h"

#include <algorithm>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <map>
#include <regex>
#include <sstream>

namespace assay::test {
namespace {

// By their lines alone, which clang-format keeps regular. Those in an unnamed namespace are left
// out.
std::vector<std::string> typesDefinedIn(const std::string& source)
{
    static const std::regex opening(R"(namespace ?([\w:]*) \{)");
    static const std::regex definition(R"((?:struct|class|enum class) (\w+) [^;]*\{.*)");
    std::vector<std::string> scopes;
    std::vector<std::string> types;
    std::istringstream lines(source);
    std::smatch found;
    for (std::string line; std::getline(lines, line);) {
        if (line.empty() || line.starts_with(' '))
            continue;
        if (std::regex_match(line, found, opening))
            scopes.push_back(found[1]);
        else if (line.starts_with("} // namespace") && !scopes.empty())
            scopes.pop_back();
        else if (std::regex_match(line, found, definition) && std::ranges::count(scopes, "") == 0)
            types.push_back(fmt::format("{}::{}", fmt::join(scopes, "::"), found.str(1)));
    }
    return types;
}

TEST_CASE("a type is known by its namespaces, unless one of them has no name")
{
    const std::string source = "namespace a::b {\nnamespace {\nstruct Own {\n};\n} // namespace\n"
                               "class Later;\nstruct Open : Base {\n};\n} // namespace a::b\n";
    CHECK(typesDefinedIn(source) == std::vector<std::string>{"a::b::Open"});
}

// The linker would take one's destructor for the other's, and say nothing.
TEST_CASE("no two types have one name")
{
    std::map<std::string, Path> homes;
    for (const char* layer : {"model", "engine", "backends", "ui", "app", "tests/support"}) {
        for (const Path& file : std::filesystem::recursive_directory_iterator(checkout() / layer)) {
            if (file.extension() != ".h" && file.extension() != ".cpp")
                continue;
            for (const std::string& type : typesDefinedIn(readText(file))) {
                const auto [home, isNew] = homes.emplace(type, file);
                CHECK_MESSAGE(isNew, type, " is in ", home->second, " and in ", file);
            }
        }
    }
    CHECK(homes.contains("assay::Plan"));
}

} // namespace
} // namespace assay::test
