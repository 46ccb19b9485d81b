#include "tests/layout/include_rules.h"
#include "tests/support/checkout.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

namespace assay::test {
namespace {

bool isReported(const std::string& file, const std::string& header)
{
    const ScratchFolder root;
    writeFile(root / file, "#include " + header + "\n");
    return !wrongIncludes(root.path()).empty();
}

TEST_CASE("every include in the source tree points the right way")
{
    REQUIRE(exists(checkout() / "engine/backends.h"));
    CHECK(fmt::format("{}", fmt::join(wrongIncludes(checkout()), "\n")) == "");
}

TEST_CASE("an include that points up or sideways is reported with its file and line")
{
    const ScratchFolder root;
    writeFile(root / "model/plan/plan.h", "#pragma once\n#include \"engine/backends.h\"\n");
    CHECK(wrongIncludes(root.path()) ==
          std::vector<std::string>{"model/plan/plan.h:2: engine/backends.h"});

    CHECK(isReported("engine/run/run.cpp", "\"backends/process/process.h\""));
    CHECK(isReported("ui/plans/view.cpp", "\"backends/sqlite/database.h\""));
    CHECK(isReported("backends/clang/reader.cpp", "\"app/wiring/wiring.h\""));
    CHECK(isReported("engine/run/run.cpp", "\"../../backends/process/process.h\""));
    CHECK_FALSE(isReported("backends/clang/reader.cpp", "\"engine/backends.h\""));
}

TEST_CASE("Qt, libclang and Graphviz are reported outside their own folders")
{
    CHECK(isReported("engine/draw/graph.h", "<QString>"));
    CHECK(isReported("app/cli/main.cpp", "<QtCore/QString>"));
    CHECK(isReported("backends/clang/reader.cpp", "<clang-c/Index.h>"));
    CHECK(isReported("backends/graphviz/layout.cpp", "<graphviz/gvc.h>"));
    CHECK_FALSE(isReported("app/workbench/main.cpp", "<QApplication>"));
    CHECK_FALSE(isReported("backends/libclang/unit.h", "<clang-c/Index.h>"));
    CHECK_FALSE(isReported("backends/cgraph/layout.cpp", "<gvc.h>"));
}

} // namespace
} // namespace assay::test
