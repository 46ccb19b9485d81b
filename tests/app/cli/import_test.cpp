#include "engine/jobs/requests.h"
#include "engine/seeds/walk.h"
#include "model/format/plan_file.h"
#include "tests/app/cli/workspace.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

// Its source compiles only with a generated header, an include folder and a macro.
struct TinyProject : Workspace {
    ScratchFolder top; // make cannot cope with the space in the workspace's path
    Path out = top / "out";

    TinyProject()
    {
        add("api/tiny.h", "#include <stddef.h>\nint tiny_parse(const char *data, size_t size);\n");
        add("src/hidden.h", "int helper(int value);\n");
        add("src/helper.c", "#include \"hidden.h\"\nint helper(int value) { return value; }\n");
        add("src/tiny.c", "#include <tiny.h>\n#include \"hidden.h\"\n#include \"config.h\"\n"
                          "int tiny_parse(const char *data, size_t size)\n"
                          "{ return size > LIMIT ? helper(data[0]) : LEVEL; }\n");
        add("extra.h", "int extra_parse(const char *text);\n");
        add("extra.c", "#include \"extra.h\"\nint extra_parse(const char *text) { return *text; }");
        add("config.in", "#define LIMIT 2\n");
    }

    Path tree() const { return top / "project"; }
    void add(const Path& name, std::string_view text) const { writeFile(tree() / name, text); }

    std::vector<Path> files() const
    {
        return walk(tree(), Links::Follow, [](const Path&) { return true; });
    }

    Reply propose(Words more = {}) const
    {
        more.insert(more.begin(), {"propose", tree(), "-o", out});
        return ask(more);
    }

    // Checks what holds for every build system.
    Target imported(const Words& more = {}) const
    {
        const std::vector<Path> before = files();
        const Reply reply = propose(more);
        REQUIRE_MESSAGE(reply.exitCode == 0, reply.errors);
        CHECK(files() == before);
        Target target = readPlanFile(reply.json["plans"][0]["path"].get<std::string>()).target;
        CHECK(target.name == "tiny");
        CHECK(target.publicHeaders == Words{"tiny.h"});
        CHECK(target.sources == Words{tree() / "src/helper.c", tree() / "src/tiny.c"});

        std::filesystem::remove_all(out / "cache");
        Words compile = compileFlags(target, target.sources.back());
        compile.insert(compile.begin(), {"gcc", "-fsyntax-only", target.sources.back()});
        CHECK(execute(compile).succeeded());
        return target;
    }
};

TEST_CASE_FIXTURE(TinyProject, "a CMake project gives its main library, or the one that is named")
{
    add("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.16)
        project(Tiny C)
        add_custom_command(OUTPUT config.h COMMAND cp ${CMAKE_SOURCE_DIR}/config.in config.h)
        add_library(parts OBJECT src/helper.c)
        add_library(tiny src/tiny.c config.h)
        target_include_directories(tiny PRIVATE api ${CMAKE_BINARY_DIR})
        target_compile_definitions(tiny PRIVATE LEVEL=1)
        target_link_libraries(tiny PRIVATE parts m)
        add_library(extra extra.c)
        install(TARGETS tiny extra DESTINATION lib)
        install(FILES api/tiny.h extra.h DESTINATION include))");
    const Target target = imported({"-DLEVEL=7"});
    CHECK(target.linkLibs == Words{"-lm"});
    const Words flags = compileFlags(target, target.sources.back());
    CHECK(std::ranges::count(flags, "-DLEVEL=1") == 0);
    CHECK(propose({"--name", "extra"}).json["plans"][0]["entry"] == "extra_parse");
    CHECK(mentions(propose({"--name", "absent"}).errors, "extra, parts, tiny"));
}

TEST_CASE_FIXTURE(TinyProject, "a Meson project gives its library with the parts that it links")
{
    add("meson.build", R"(project('tiny', 'c')
        configure_file(input: 'config.in', output: 'config.h', copy: true)
        parts = static_library('parts', 'src/helper.c')
        library('tiny', 'src/tiny.c', include_directories: 'api', c_args: '-DLEVEL=1',
                link_with: parts, link_args: '-lm', install: true)
        install_headers('api/tiny.h'))");
    CHECK(std::ranges::count(imported().linkLibs, "-lm") == 1);
}

TEST_CASE_FIXTURE(TinyProject, "an autotools project with no configure script yet is imported")
{
    add("configure.ac", "AC_INIT([tiny], [1])\nAM_INIT_AUTOMAKE([foreign subdir-objects])\n"
                        "AC_PROG_CC\nAC_PROG_RANLIB\n"
                        "AC_CONFIG_FILES([Makefile config.h:config.in])\nAC_OUTPUT\n");
    add("Makefile.am", "lib_LIBRARIES = libtiny.a\nlibtiny_a_SOURCES = src/tiny.c src/helper.c\n"
                       "AM_CPPFLAGS = -I$(srcdir)/api -DLEVEL=1\ninclude_HEADERS = api/tiny.h\n");
    imported();
}

TEST_CASE_FIXTURE(TinyProject, "a Make project with no install rule is imported, even once built")
{
    add("Makefile", "all:\n\t$(MAKE) -C src\n");
    add("src/Makefile", "CFLAGS = -I../api -DLEVEL=1\nlibtiny.a: tiny.o helper.o\n\tar rcs $@ $^\n"
                        "tiny.o: config.h\nconfig.h:\n\tcat ../config.in >$@\n");
    add("src/helper.o", "");
    imported();
}

TEST_CASE_FIXTURE(TinyProject, "a folder with no build files, or broken ones, is bad input")
{
    CHECK(propose().json["error_id"] == "importNoBuildSystem");
    CHECK_FALSE(std::filesystem::exists(out));
    add("CMakeLists.txt", "project(x NONE)\nmessage(FATAL_ERROR \"needs libgadget\")\n");
    const Reply reply = propose();
    CHECK(reply.exitCode == 2);
    CHECK(mentions(reply.json["diagnostic"].get<std::string>(), "needs libgadget"));
}

TEST_CASE_FIXTURE(TinyProject, "a folder that strays among headers is not taken for a project")
{
    add("Makefile", "all:\n");
    const Reply reply = propose({tree() / "api/tiny.h"});
    CHECK(reply.json["error_id"] == "headerIsFolder");
    CHECK_FALSE(std::filesystem::exists(out));
}

TEST_CASE_FIXTURE(TinyProject, "a test is lifted from a project, whatever its folder is called")
{
    add("Makefile", "libextra.a: extra.o\n\tar rcs $@ $^\n");
    add("extra.c", "\xEF\xBB\xBF#include \"extra.h\"\r\n#include <string.h>\r\n"
                   "int extra_parse(const char *text) { return strlen(text); }\r\n");
    const Path test = top / "fuzzing/check.c";
    writeFile(test, "#include \"extra.h\"\nvoid check(void) { extra_parse(\"a\"); }\n");
    const Reply reply = ask({"test-lift", test, "other", "--project", tree(), "-o", out});
    CHECK(reply.json["error_id"] == "liftNoSuchRoutine");
    CHECK(ask({"test-lift", test, "check", "--project", tree(), "-o", out}).json.contains("plan"));
}

TEST_CASE_FIXTURE(TinyProject, "a link into the project leads into its copy, under any name")
{
    add("Makefile", "ifneq ($(realpath here),$(realpath .))\n$(error the link leads out)\nendif\n"
                    "libextra.a: extra.o\n\tar rcs $@ $^\n");
    std::filesystem::create_directory_symlink(tree(), tree() / "here");
    std::filesystem::create_directory_symlink(tree(), top / "alias");
    const Reply reply = ask({"propose", top / "alias", "-o", out});
    CHECK_MESSAGE(reply.exitCode == 0, reply.errors);
}

TEST_CASE("the command for a request names its project folder")
{
    CHECK(commandFor(ProposeRequest{{.projectFolder = "/a b"}}) ==
          Words{"assay", "propose", "--project", "/a b"});
}

} // namespace
} // namespace assay::test
