// What every Toolchain must do, on the one that is wired in.
#include "app/wiring/wiring.h"
#include "backends/process/process.h"
#include "engine/build/toolchain.h"
#include "engine/jobs/parallel.h"
#include "engine/run/device.h"

#include <cstdlib>
#include <doctest/doctest.h>

namespace assay {
namespace {

const Driver printingDriver{{{"main.c", "#include <stdio.h>\nint answer(void);\n"
                                        "int main(void) { printf(\"%d\", answer()); }\n"}}};

struct Workshop {
    ScratchFolder scratch;
    Path folder = scratch / "é $#:% \"it's\" a folder";
    Backends backends = wireBackends();
    Target target{.name = "sample", .includeDirs = {folder}};

    void addSource(const std::string& name, const std::string& text)
    {
        writeFile(folder / name, text);
        target.sources.push_back(folder / name);
    }

    BuiltLibrary library() const
    {
        return backends.toolchain->buildLibrary(target, {.countsEdges = false}, folder / "cache", 2,
                                                {});
    }

    Program program() const
    {
        const SourceFile harness{"harness.c",
                                 "int value(void);\nint answer(void) { return value(); }\n"};
        return backends.toolchain->buildProgram(library(), harness, printingDriver, folder / "out",
                                                {});
    }

    std::string answer() const
    {
        return backends.device->run({.arguments = {program().file}}, {}).output;
    }

    Error failure() const
    {
        try {
            program();
        } catch (const Error& error) {
            return error;
        }
        throw std::logic_error("it built");
    }
};

TEST_CASE_FIXTURE(Workshop,
                  "C and C++ sources link, beside a main() and a source that is not needed")
{
    target.cflags = {"-std=c99", "-Wall", "-Werror"};
    addSource("a.c", "int size(void);\nint value(void) { int unused; return size(); }\n"
                     "int main(void) { return 1; }\n");
    addSource("b.cpp",
              "extern \"C\" int size() { int *p = new int(5), n = *p; delete p; return n; }\n");
    addSource("tool.c", "void nowhere(void);\nvoid tool(void) { nowhere(); }\n");
    CHECK(answer() == "5");
}

TEST_CASE_FIXTURE(Workshop,
                  "a library is compiled again only when a flag or a file that it read changes")
{
    writeFile(folder / "value.h", "#define VALUE 1\n");
    addSource(
        "a.c",
        "#include \"value.h\"\n#include <stdio.h>\nint value(void) { return VALUE + MORE; }\n");
    target.cflags = {"-DMORE=0"};
    const BuiltLibrary first = library();
    REQUIRE(first.inputs.size() == 2);
    CHECK(first.inputs[1].path == folder / "value.h");

    const auto changed = [&] {
        return std::filesystem::last_write_time(first.archive->parent_path());
    };
    const auto before = changed();
    writeFile(folder / "value.h", "#define VALUE 1\n");
    CHECK(library().archive == first.archive);
    CHECK(changed() == before);

    writeFile(folder / "value.h", "#define VALUE 2\n");
    CHECK(answer() == "2");
    target.cflags = {"-DMORE=5"};
    CHECK(answer() == "7");
}

TEST_CASE_FIXTURE(Workshop, "old C that other compilers only warn of still builds")
{
    addSource("old.c", "value() { return later(); }\nint later() { return 3; }\n");
    CHECK(answer() == "3");
}

TEST_CASE_FIXTURE(Workshop, "several builds can fill one cache at once")
{
    addSource("a.c", "int value(void) { return 4; }\n");
    inParallel(3, 3, {}, [&](std::size_t, const std::stop_token&) { library(); });
    CHECK(answer() == "4");
}

TEST_CASE_FIXTURE(Workshop, "a shared library that is named by its path is found at run time")
{
    const Path shared = scratch / "libvalue.so";
    REQUIRE(runProcess({.arguments = {*findProgram({"clang-19", "clang"}), "-shared", "-fPIC",
                                      "-xc", "-", "-Wl,-soname,libvalue.so", "-o", shared},
                        .standardInput = "int value(void) { return 9; }"},
                       {})
                .succeeded());
    target.linkLibs = {shared};
    CHECK(answer() == "9");
    CHECK(library().inputs.at(0).path == shared);
}

TEST_CASE_FIXTURE(Workshop, "a source that does not compile is bad input, with the diagnostic")
{
    addSource("broken.c", "int value(void) { return missing; }\n");
    const Error error = failure();
    CHECK(error.kind() == ErrorKind::BadInput);
    CHECK(error.what() == doctest::Contains("broken.c"));
    CHECK(error.transcript().output.c_str() ==
          doctest::Contains("undeclared identifier 'missing'"));
    CHECK(std::ranges::count(error.transcript().command, target.sources[0]) == 1);
}

TEST_CASE_FIXTURE(Workshop, "a missing source and a missing definition are bad input")
{
    CHECK(failure().transcript().output.c_str() == doctest::Contains("value"));
    target.sources = {folder / "absent.c"};
    CHECK(failure().kind() == ErrorKind::BadInput);
    CHECK(failure().what() == doctest::Contains("absent.c"));
}

TEST_CASE_FIXTURE(Workshop, "a missing compiler names its package, and is found once it is there")
{
    const std::string path = std::getenv("PATH");
    setenv("PATH", scratch.path().c_str(), 1);
    const Error error = failure();
    const bool listedAsPresent = backends.toolchain->tools({}).front().present;
    setenv("PATH", path.c_str(), 1);

    CHECK(error.kind() == ErrorKind::CannotRun);
    CHECK(error.what() == doctest::Contains("package is clang-19"));
    CHECK_FALSE(listedAsPresent);
    CHECK_NOTHROW(library());
}

TEST_CASE_FIXTURE(Workshop, "a function's address leads back to its name and line")
{
    addSource("a.c", "\n\nint value(void) { return 1; }\n");
    const Program built = program();
    const auto addressIn = [&](const Path& file) {
        const std::vector<Symbol> symbols = backends.toolchain->symbols(file, {});
        const auto found = std::ranges::find(symbols, "value", &Symbol::name);
        REQUIRE(found != symbols.end());
        return found->address;
    };
    CHECK_FALSE(addressIn(built.harnessObject));

    const auto frames = backends.toolchain->symbolise(
        {{"/no/such/module", 1}, {built.file, addressIn(built.file).value()}}, {});
    CHECK(frames.at(0).empty());
    CHECK(frames.at(1) == std::vector<Frame>{{"value", SourceLocation{folder / "a.c", 3}}});
}

} // namespace
} // namespace assay
