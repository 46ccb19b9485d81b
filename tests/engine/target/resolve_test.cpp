#include "app/wiring/wiring.h"
#include "engine/api/library.h"
#include "engine/target/resolve.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

using namespace assay;
using Words = std::vector<std::string>;

namespace {

class Tree {
public:
    Tree()
    {
        add("include/pkg/pkg.h", "int pkg_run(const char *text);\n");
        add("src/pkg.c", "#include <pkg/pkg.h>\nint pkg_run(const char *text) { return *text; }\n");
    }

    std::string operator/(const std::string& name) const { return m_scratch / "my lib é" / name; }
    std::string root() const { return m_scratch / "my lib é"; }
    void add(const std::string& name, std::string_view text) const
    {
        writeFile(*this / name, text);
    }
    TargetRequest request() const { return {.headers = {*this / "include/pkg/pkg.h"}}; }

private:
    ScratchFolder m_scratch;
};

Target targetRead(const TargetRequest& request)
{
    return readLibrary(request, 2, wireBackends(), {}).target;
}

} // namespace

TEST_CASE("a folder gives its library's sources, and none of what lies beside them")
{
    const Tree tree;
    tree.add("src/more.c", "#include \"table.c\"\nint more(void) { return TABLE; }\n");
    tree.add("src/table.c", "#define TABLE 1\n");
    tree.add("src/windows.c", "#include <windows.h>\n");
    tree.add("src/tool.c", "int main(void) { return 0; }\n");
    tree.add("tests/check.c", "int check(void) { return 0; }\n");
    TargetRequest request = tree.request();
    request.sources = {tree.root()};
    const Target target = targetRead(request);
    CHECK(target.sources == Words{tree / "src/more.c", tree / "src/pkg.c"});
    CHECK(target.name == "pkg");
}

TEST_CASE("a file with a main is kept if it implements the API")
{
    const Tree tree;
    tree.add("src/pkg.c",
             "int pkg_run(const char *text) { return *text; }\nint main(void) { return 0; }\n");
    TargetRequest request = tree.request();
    request.sources = {tree.root()};
    CHECK(targetRead(request).sources == Words{tree / "src/pkg.c"});
}

TEST_CASE("a folder's source must compile if it is the one that implements the API")
{
    const Tree tree;
    tree.add("src/pkg.c", "int pkg_run(const char *text) { return PKG_VERSION; }\n");
    tree.add("src/a.c", "int a;\n");
    tree.add("src/b.c", "int b;\n");
    TargetRequest request = tree.request();
    request.sources = {tree.root()};
    const Error error = test::errorOf([&] { targetRead(request); });
    CHECK(error.transcript().output.find("PKG_VERSION") != std::string::npos);
}

TEST_CASE("a source that the user named must compile")
{
    const Tree tree;
    tree.add("src/bad.c", "int bad(void) { return missing; }\n");
    TargetRequest request = tree.request();
    request.sources = {tree / "src/pkg.c", tree / "src/bad.c"};
    const Error error = test::errorOf([&] { targetRead(request); });
    CHECK(error.message().id == "sourceDoesNotParse");
    CHECK(error.transcript().output.find("undeclared identifier 'missing'") != std::string::npos);
}

TEST_CASE("a header under an include folder is spelled from there")
{
    const Tree tree;
    const Target target = resolveTarget(tree.request()).target;
    CHECK(target.publicHeaders == Words{"pkg/pkg.h"});
    CHECK(target.includeDirs == Words{tree / "include"});
}

TEST_CASE("a compilation database gives sources and their flags, and nothing that runs a program")
{
    const Tree tree;
    tree.add("tests/check.c", "");
    tree.add("build/compile_commands.json", "\xEF\xBB\xBF"
                                            R"([
        {"directory": ".", "file": "../src/pkg.c",
         "command": "cc -I ../include -DNAME=\"\\\"a b\\\"\" -O3 -fplugin=x.so -std=c99 -o p.o -c ../src/pkg.c"},
        {"directory": ".", "file": "../tests/check.c", "arguments": ["cc", "-DTESTING"]}])");
    TargetRequest request = tree.request();
    request.compileCommands = tree / "build/compile_commands.json";
    const Target target = targetRead(request);
    CHECK(target.sources == Words{tree / "src/pkg.c"});
    CHECK(target.sourceFlags.at(tree / "src/pkg.c") ==
          Words{"-I" + tree / "include", "-DNAME=\"a b\"", "-std=c99"});
    CHECK(target.cflags == Words{"-DNAME=\"a b\""});
}

TEST_CASE("a compilation database still serves after its tree has moved")
{
    const Tree tree;
    tree.add("build/compile_commands.json",
             R"([{"directory": "/gone/pkg/build/src", "file": "/gone/pkg/src/pkg.c",
                  "command": "cc -I/gone/pkg/include -I/usr/include/x -c /gone/pkg/src/pkg.c"}])");
    TargetRequest request = tree.request();
    request.compileCommands = tree / "build";
    CHECK(resolveTarget(request).target.sourceFlags.at(tree / "src/pkg.c") ==
          Words{"-I" + tree / "include", "-I/usr/include/x"});
}

TEST_CASE("a library to link may be a name, a flag or a path")
{
    const Tree tree;
    TargetRequest request = tree.request();
    request.linkLibs = {"m", "-lz", "/opt/libx.a"};
    CHECK(resolveTarget(request).target.linkLibs == Words{"-lm", "-lz", "/opt/libx.a"});
}

TEST_CASE("each kind of wrong path has its own message")
{
    const Tree tree;
    const auto idFor = [](const TargetRequest& request) {
        return test::errorOf([&] { resolveTarget(request); }).message().id;
    };
    const Words header = tree.request().headers;
    CHECK(idFor({.headers = {tree / "none.h"}}) == "headerMissing");
    CHECK(idFor({.headers = {tree.root()}}) == "headerIsFolder");
    CHECK(idFor({.headers = header, .sources = {tree / "none.c"}}) == "sourceMissing");
    CHECK(idFor({.headers = header, .sources = {tree / "include"}}) == "folderHasNoSources");
    CHECK(idFor({.headers = header, .seedDirs = {tree / "none"}}) == "folderMissing");
    CHECK(idFor({.headers = header, .language = Language::Jvm}) == "javaNotForJvm");
}
