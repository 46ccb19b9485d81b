#include "tests/support/failure.h"
#include "tests/support/written_library.h"

#include <doctest/doctest.h>

using namespace assay;
using test::WrittenLibrary;

namespace {

const Function& functionOf(const Library& library, std::string_view symbol)
{
    const ApiFunction* found = library.api.function(symbol);
    REQUIRE_MESSAGE(found != nullptr, symbol);
    return found->function;
}

} // namespace

TEST_CASE("macros around a declaration and chains of typedefs are seen through")
{
    const Library library = WrittenLibrary(R"(
        #define EXPORT(type) extern type
        #define NAMED(name) pkg_##name
        typedef unsigned char octet;
        typedef const octet *octets;
        typedef struct reader_s *reader;
        EXPORT(reader) NAMED(open)(octets const restrict bytes, size_t);
    )")
                                .read();
    const Function& open = functionOf(library, "pkg_open");
    CHECK(open.header == "lib.h");
    CHECK(open.returns.kind == TypeKind::Handle);
    CHECK(open.returns.resolved == "struct reader_s");
    CHECK(open.parameters[0].type.isBytePointer());
    CHECK(open.parameters[0].type.isConst);
    CHECK(open.parameters[0].type.resolved == "unsigned char");
    CHECK(open.parameters[1].name == "arg2");
    CHECK(library.api.record(open.returns) == nullptr);
}

TEST_CASE("typedefs of void are distinct handles, unless they only shorten a spelling")
{
    const Library library = WrittenLibrary(R"(
        typedef void *profile; typedef void transform; typedef void *voidp;
        void use(profile a, transform *b, voidp c);
    )")
                                .read();
    const std::vector<Parameter>& parameters = functionOf(library, "use").parameters;
    CHECK(parameters[0].type.base == BaseType::Record);
    CHECK(parameters[1].type.base == BaseType::Record);
    CHECK_FALSE(sameBase(parameters[0].type, parameters[1].type));
    CHECK(parameters[2].type.isBytePointer());
}

TEST_CASE("attributes give declared facts, also from behind a macro")
{
    const Library library = WrittenLibrary(R"(
        #define NEEDS(...) __attribute__((nonnull(__VA_ARGS__)))
        void second(int *a, int *b) NEEDS(2);
        void both(int *a, int *b) __attribute__((nonnull));
        void own(int *a, int *b __attribute__((nonnull)));
        void note(int level, const char *text, ...) __attribute__((format(printf, 2, 3)));
        void old(void) __attribute__((deprecated));
    )")
                                .read();
    const auto isNonNull = [&](const char* symbol, const char* parameter) {
        const Fact* fact = functionOf(library, symbol).contract.find(parameter, Property::NonNull);
        return fact != nullptr && fact->source == FactSource::Declared;
    };
    CHECK((!isNonNull("second", "a") && isNonNull("second", "b")));
    CHECK((isNonNull("both", "a") && isNonNull("both", "b")));
    CHECK((!isNonNull("own", "a") && isNonNull("own", "b")));
    CHECK(functionOf(library, "note").contract.has("text", Property::Format));
    CHECK(functionOf(library, "note").variadic);
    CHECK(library.api.function("old")->deprecated);
}

TEST_CASE("enums, integer macros and public structs are collected")
{
    const Library library = WrittenLibrary(R"(
        #define FAST (1u << 3)
        #define BROKEN {
        #define NAME "text"
        #define SLOW -2
        typedef enum { RED, BLUE = 7 } colour;
        typedef struct { int width; colour shade; } box;
        void paint(box *target);
    )")
                                .read();
    const Record* box = library.api.record(functionOf(library, "paint").parameters[0].type);
    REQUIRE(box != nullptr);
    REQUIRE(box->fields.size() == 2);
    CHECK(library.api.enumeration(box->fields[1].type)->constants.back() ==
          NamedConstant{"BLUE", 7});
    CHECK(library.api.macros ==
          std::vector<NamedConstant>{{"FAST", 8}, {"SLOW", -2}, {"RED", 0}, {"BLUE", 7}});
}

TEST_CASE("a doc comment is found above a declaration, or below it")
{
    const Library library = WrittenLibrary("/** Goes up.\n * Fast. */\nvoid up(void);\n\n"
                                           "void down(void);\n/*\n  Goes down.\n*/\n\n"
                                           "void aside(void);\n/* Goes aside. */\n\n")
                                .read();
    CHECK(library.api.function("up")->documentation == "Goes up.\nFast.");
    CHECK(library.api.function("down")->documentation == "Goes down.");
    CHECK(library.api.function("aside")->documentation == "Goes aside.");
}

TEST_CASE("a macro that forwards to a function is a function with its own parameters")
{
    const Library library = WrittenLibrary(R"(
        typedef struct { int state; } stream;
        int start_(stream *s, const char *version, int level);
        #define start(level, s) \
            start_((s), "1.0", (level))
    )")
                                .read();
    CHECK(signatureOf(functionOf(library, "start")) == "int start(int level, stream *s)");
    CHECK(functionOf(library, "start").isInline);
}

TEST_CASE("the library's own includes are its API, and the system's are not")
{
    const WrittenLibrary written("#include <stdio.h>\n#include \"part.h\"");
    writeFile(written.folder() / "part.h", "\xEF\xBB\xBFint part(FILE *file);\r\n");
    const Library library = written.read();
    REQUIRE(library.api.functions.size() == 1);
    CHECK(functionOf(library, "part").header == "lib.h");
}

TEST_CASE("a header that forgets stdio.h is given it")
{
    const Library library = WrittenLibrary("int load(FILE *file);").read();
    CHECK(library.api.functions.size() == 1);
    CHECK(std::ranges::count(library.target.publicHeaders, "stdio.h") == 1);
}

TEST_CASE("a header that does not parse is reported with the compiler's diagnostic")
{
    const WrittenLibrary written("int broken(mystery value;");
    const Error error = test::errorOf([&] { written.read(); });
    CHECK(error.kind() == ErrorKind::BadInput);
    CHECK(error.message().id == "headerDoesNotParse");
    CHECK(error.transcript().output.find("lib.h:4:") != std::string::npos);
}
