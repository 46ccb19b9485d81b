#include "tests/app/cli/workspace.h"
#include "tests/support/written_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

// The program would leave a file behind if it ran.
struct LinkedProgram : Workspace {
    LinkedProgram()
    {
        addLibrary("picture", "int picture_decode(char *to) { return *to; }");
        addLibrary("sums", "int sums_add(int a) { return a + 1; }");
        addLibrary("gone", "int gone(void) { return 0; }");
        writeFile(path() / "main.c",
                  "#include <stdio.h>\nint picture_decode(char *), sums_add(int), gone(void);\n"
                  "int main(int n, char **v) { fopen(\"ran\", \"w\");\n"
                  "return sums_add(n) + gone() + picture_decode(*v); }");
        REQUIRE(execute({"gcc", "main.c", "-L.", "-lsums", "-lgone", "-lpicture",
                         "-Wl,-rpath,$ORIGIN", "-o", "viewer"})
                    .succeeded());
        std::filesystem::remove(path() / "libgone.so");
    }

    void addLibrary(const std::string& name, std::string_view source) const
    {
        writeFile(path() / "lib.c", source);
        REQUIRE(
            execute({"gcc", "-shared", "-fPIC", "lib.c", "-o", "lib" + name + ".so"}).succeeded());
    }
};

TEST_CASE_FIXTURE(LinkedProgram, "a program's decoder ranks first, and the program is not run")
{
    const Reply reply = ask({"targets", "viewer"});
    REQUIRE(reply.json["candidates"].size() == 2);
    const auto& first = reply.json["candidates"][0];
    CHECK(first["library"] == "libpicture.so");
    CHECK(isAbsoluteFile(first["path"]));
    CHECK(mentions(first["reason"].get<std::string>(), "picture_decode"));
    CHECK(itemWith(reply.json["set_aside"], "library", "libgone.so")["path"].is_null());
    CHECK_FALSE(std::filesystem::exists(path() / "ran"));

    writeFile(path() / "fuzzed.txt", "zlib\r\nlibpicture\r\n");
    const Reply rest = ask({"targets", "viewer", "--oss-fuzz-list", "fuzzed.txt"});
    CHECK(rest.json["candidates"][0]["library"] == "libsums.so");
}

TEST_CASE_FIXTURE(Workspace, "a script or a truncated program is bad input")
{
    writeFile(path() / "script", "#!/bin/sh\n");
    writeFile(path() / "cut", "\177ELF\2\1");
    CHECK(ask({"targets", "script"}).json["error_id"] == "binaryUnreadable");
    CHECK(ask({"targets", "cut"}).json["error_id"] == "binaryUnreadable");
}

TEST_CASE_FIXTURE(Workspace, "a parser ranks above a function that takes no bytes")
{
    const WrittenLibrary written("int version(void);\nint parse(const char *data, size_t size);",
                                 R"(int version(void) { return 1; }
        int parse(const char *data, size_t size) {
            int sum = 0;
            for (size_t at = 0; at < size; ++at) sum += data[at];
            return sum; })");
    const Reply reply =
        ask({"targets", written.folder() / "lib.h", "--source", written.folder() / "lib.c"});
    REQUIRE(reply.json["entries"].size() == 2);
    CHECK(reply.json["entries"][0]["function"] == "parse");
    CHECK(reply.json["entries"][0]["takes_bytes"] == true);
    CHECK(reply.json["entries"][1]["takes_bytes"] == false);
}

} // namespace
} // namespace assay::test
