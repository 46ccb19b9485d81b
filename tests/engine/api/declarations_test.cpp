#include "engine/api/special_types.h"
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

TEST_CASE("callbacks keep their parameters' names, and fields their comments and oddities")
{
    const Library library = WrittenLibrary(R"(
        #include <stdarg.h>
        typedef size_t (*source)(void *into, size_t room);
        typedef char label[8];
        struct options {
            /* how deep */
            int depth;
            unsigned strict : 1; /* refuses more */
            label name;
            union { int small; long large; };
            struct { void (*say)(const char *what); } hooks;
        };
        void use(struct options *options, source read, va_list rest);
    )")
                                .read();
    const std::vector<Parameter>& parameters = functionOf(library, "use").parameters;
    const Function* source = library.api.callback(parameters[1].type);
    REQUIRE(source != nullptr);
    CHECK(declarationOf(source->parameters[1].type, source->parameters[1].name) == "size_t room");
    CHECK(isVaList(parameters[2].type));

    const Record& options = *library.api.record(parameters[0].type);
    CHECK(options.documentation ==
          std::map<std::string, std::string>{{"depth", "how deep"}, {"strict", "refuses more"}});
    REQUIRE(options.fields.size() == 6);
    CHECK(isBitField(options.fields[1].type));
    CHECK(isArrayMember(options.fields[2].type));
    CHECK(options.fields[4].name == "large");
    const Record* hooks = library.api.record(options.fields[5].type);
    REQUIRE(hooks != nullptr);
    CHECK(library.api.callback(hooks->fields[0].type)->parameters[0].name == "what");
}

TEST_CASE("macros give wide numbers, texts, measures of a struct and the names of functions")
{
    const Library library = WrittenLibrary(R"(
        #define BIT(n, m) ((uint64_t)1 << (n + m))
        #define HIGH BIT(30, 10)
        #define HALF 0.5
        #define VERSION "1." "2"
        #define ROW(image) ((image).width * 4u)
        #define SIZE(image) (ROW(image) * (image).height)
        #define SUFFIXED(name) name##_8
        #define load SUFFIXED(load)
        typedef struct { unsigned width, height; } picture;
        int load(picture *into);
          /* Fills it. */

        int other(void);
    )",
                                           "int load(picture *into) { return into->width; }")
                                .read();
    CHECK(library.api.macros == std::vector<NamedConstant>{{"HIGH", std::int64_t{1} << 40}});
    CHECK(library.api.texts == std::vector<NamedText>{{"VERSION", "1.2"}});
    CHECK(signatureOf(functionOf(library, "SIZE")) == "unsigned int SIZE(picture image)");
    CHECK(functionOf(library, "load").linkName == "load_8");
    CHECK(library.bodies.contains("load"));
    CHECK(library.api.function("load")->documentation == "Fills it.");
    CHECK(library.api.function("other")->documentation.empty());
}
