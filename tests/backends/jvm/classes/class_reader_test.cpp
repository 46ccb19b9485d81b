#include "app/wiring/wiring.h"
#include "backends/archives/zip.h"
#include "engine/advice/entry_advice.h"
#include "engine/api/library.h"
#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_target.h"
#include "model/api/java_types.h"
#include "model/format/api_file.h"
#include "tests/support/failure.h"
#include "tests/support/planted_jar.h"
#include "tests/support/shelf_library.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using ClassNames = std::vector<std::string>;

const std::string shelfClass = "org.example.shelf.Shelf";

Library readClasses(const TargetRequest& request, const Job& job = {})
{
    return readLibrary(request, 1, wireBackends(), job);
}

const Library& shelf()
{
    const ShelfLibrary& built = ShelfLibrary::get();
    static const Library library = readClasses(
        {.includeDirs = {built.sources()}, .classPath = {built.jar(), built.dependency()}});
    return library;
}

const ApiFunction& member(const std::string& key, const Library& library = shelf())
{
    const ApiFunction* found = library.api.function(shelfClass + "." + key);
    REQUIRE_MESSAGE(found, key);
    return *found;
}

std::string sourceOfFact(const std::string& key, const Claim& claim)
{
    const Fact* fact = member(key).function.contract.find(claim);
    return fact ? std::string(wordFor(fact->source)) : "unknown";
}

std::string classFile(const std::string& name)
{
    return readBytes(ShelfLibrary::get().classes() / name);
}

TEST_SUITE("Java API" * doctest::skip(!hasJava()))
{

    TEST_CASE("reading a jar runs none of its code")
    {
        CHECK(member("parse(byte[])").reach > 0);
        CHECK_FALSE(isThere(ShelfLibrary::get().witness()));
    }

    TEST_CASE("constructors, factories, builders and constants are ways to make an object")
    {
        CHECK(member("Shelf()").function.form == CallForm::Constructor);
        CHECK(member("parse(byte[])").function.role == Role::Create);
        CHECK(member("parse(java.lang.String)").function.form == CallForm::Free);
        CHECK(isFluent(member("Builder.order(org.example.shelf.Shelf.Order)").function));
        CHECK(member("Builder.build()").function.header == shelfClass + "$Builder");
        CHECK(isJavaField(member("EMPTY").function));
        CHECK(shelf().api.macros == std::vector<NamedConstant>{{shelfClass + ".LIMIT", 12}});
        CHECK(shelf().api.texts == std::vector<NamedText>{{shelfClass + ".MAGIC", "SHELF\t1"}});
    }

    TEST_CASE("an interface has the concrete classes that implement it")
    {
        const Type& wanted =
            member("drain(org.example.shelf.Shelf.Source)").function.parameters[0].type;
        CHECK(isJavaAssignable(member("Scanner.Scanner(java.io.InputStream)").function.returns,
                               wanted));
        CHECK_FALSE(isJavaAssignable(member("Shelf()").function.returns, wanted));
    }

    TEST_CASE("generics keep their arguments and bounds, and variable arguments may be left out")
    {
        const Function& sorted =
            member("sorted(java.util.Map, org.example.shelf.Shelf.Order[])").function;
        CHECK(sorted.returns.name == "java.util.List<? extends org.example.shelf.Shelf.Book>");
        CHECK(sorted.parameters[1].name == "books");
        CHECK(sorted.parameters[2].hasDefault);
        CHECK(shelf().api.enumeration(javaEnumType(shelfClass + ".Order"))->constants.at(1) ==
              NamedConstant{shelfClass + ".Order.BY_SIZE", 1});
        CHECK(shelf().api.function("java.util.HashMap.HashMap()"));
    }

    TEST_CASE(
        "a method of a hidden class or a dependency is listed on the public class that inherits it")
    {
        CHECK(member("measure(java.lang.String)").reach > 0);
        CHECK(isFluent(member("Builder.named(java.lang.String)").function));
        CHECK_FALSE(shelf().api.function(shelfClass + ".wobble()"));
        CHECK_FALSE(shelf().api.function("org.example.shelf.Furniture.measure(java.lang.String)"));
    }

    TEST_CASE("declared, documented and the library's own exceptions are refusals")
    {
        CHECK(member("parse(byte[])").function.declaredExceptions ==
              ClassNames{shelfClass + "$Refused", shelfClass + "$Torn"});
        CHECK(member("parse(java.lang.String)").function.declaredExceptions ==
              ClassNames{"java.lang.NumberFormatException", shelfClass + "$Torn"});
        CHECK(member("tryParse(java.lang.String)").function.declaredExceptions.empty());

        const ClassNames bases{"java.lang.RuntimeException", "java.lang.Exception",
                               "java.lang.Throwable"};
        CHECK(sourceOfFact("tryParse(java.lang.String)",
                           claim::Throws{"java.lang.IllegalArgumentException", bases}) ==
              "inferred");
        CHECK(sourceOfFact("parse(java.lang.String)",
                           claim::Throws{"java.lang.NullPointerException", bases}) == "documented");
        CHECK(member("parse(java.lang.String)").documentation == "Reads a Shelf.");
    }

    TEST_CASE("what may be null is known from annotations, checks and uses")
    {
        const std::string annotate =
            "annotate(java.lang.String, java.lang.String, java.lang.String)";
        CHECK(sourceOfFact(annotate, claim::Has{"first", Property::Nullable}) == "declared");
        CHECK(sourceOfFact(annotate, claim::Has{"second", Property::NonNull}) == "declared");
        CHECK(sourceOfFact(annotate, claim::Has{"third", Property::Nullable}) == "inferred");
        CHECK(sourceOfFact("open(java.io.InputStream)", claim::Has{"in", Property::NonNull}) ==
              "inferred");
        CHECK(sourceOfFact("measure(java.lang.String)", claim::Has{"unit", Property::NonNull}) ==
              "inferred");
        CHECK(sourceOfFact("Scanner.next()", claim::FailsWith{Failure::Null}) == "inferred");
    }

    TEST_CASE(
        "an array with an offset and a length, and a text that is a whole path, are recognised")
    {
        const std::string read = "Scanner.read(byte[], int, int)";
        CHECK(sourceOfFact(read, claim::Offset{"into", "from"}) == "inferred");
        CHECK(sourceOfFact(read, claim::Capacity{"into", "most"}) == "inferred");
        CHECK(sourceOfFact("load(java.lang.String)", claim::Has{"where", Property::FilePath}) ==
              "inferred");
        CHECK(sourceOfFact("has(java.lang.String)", claim::Has{"fileName", Property::FilePath}) ==
              "unknown");
    }

    TEST_CASE(
        "a new object that can be closed is the caller's to close, and one that is held is not")
    {
        const Function& close = member("Scanner.close()").function;
        CHECK(close.role == Role::Destroy);
        CHECK(sourceOfFact("open(java.io.InputStream)", claim::ReturnsOwned{close.key()}) ==
              "inferred");
        CHECK(sourceOfFact("Scanner.stream()", claim::ReturnsBorrowed{}) == "inferred");
        CHECK_FALSE(member("Shelf()").function.contract.first<claim::ReturnsOwned>());
    }

    TEST_CASE("what no harness should call is marked, with the reason")
    {
        CHECK(inWords(member("run(java.lang.String)").uncallable.value()) ==
              Mentioning("java.lang.System.exit"));
        CHECK(member("Label.Label(org.example.shelf.Shelf, java.lang.String)").uncallable);
        CHECK_FALSE(member("glued(byte[])").uncallable);
        CHECK(member("dust()").deprecated);
        CHECK(shelf()
                  .api.function("org.example.shelf.internal.Nails.Nails()")
                  ->function.contract.first<claim::Internal>());
        CHECK(parseApi(apiToJson(shelf().api), "stored") == shelf().api);
    }

    TEST_CASE("the code map follows virtual calls, and has lines, constants and native code")
    {
        const CodeMap& code = *shelf().code;
        const int drain =
            code.find(member("drain(org.example.shelf.Shelf.Source)").function.linkName).value();
        const int next = code.find(member("Scanner.next()").function.linkName).value();
        CHECK(std::ranges::binary_search(code.reachableFrom({drain}), next));
        CHECK(code.methodsAt(member("Scanner.next()").definedAt.value()) == std::vector{next});
        CHECK(code.methods[next].numbers == std::vector<std::int64_t>{0x7f});
        CHECK(code.methods[code.find("org/example/shelf/Shelf.weigh([B)I").value()].isNative);
        CHECK(code.nativeLoads().at(0).library == "scales");
        CHECK(member("parse(byte[])").reach > member("parse(java.lang.String)").reach);

        int statements = 0;
        for (const int group : shelf().bodyOf(member("parse(byte[])").function)->reaches)
            statements += shelf().statements.at(group);
        CHECK(statements == member("parse(byte[])").reach);
    }

    TEST_CASE("the advice ranks a parser first, and none of the JDK's members")
    {
        const std::vector<EntryAdvice> ranked = adviseOnEntries(shelf());
        const std::set<std::string> waysToParse{shelfClass + ".parse(byte[])",
                                                shelfClass + ".parse(java.lang.String)",
                                                shelfClass + ".tryParse(java.lang.String)"};
        CHECK(waysToParse.contains(ranked.front().function));
        CHECK(ranked.front().takesBytes);
        CHECK(std::ranges::none_of(
            ranked, [](const EntryAdvice& each) { return isJdkClass(each.function); }));
    }

    TEST_CASE("sources are read like their classes, and only a chosen class is under test")
    {
        const ShelfLibrary& built = ShelfLibrary::get();
        const Library library = readClasses({.sources = {built.sources()},
                                             .classPath = {built.dependency()},
                                             .javaClasses = {shelfClass + ".Scanner"}});
        CHECK(member("parse(java.lang.String)", library) == member("parse(java.lang.String)"));
        CHECK(isUnderTest(member("Scanner.next()", library).function, library.target));
        CHECK_FALSE(isUnderTest(member("Shelf()", library).function, library.target));
        CHECK(wireBackends()
                  .jvm->classReader->sourceText(library.target, "org/example/shelf/Shelf.java")
                  .value() == Mentioning("class Furniture"));
    }

    TEST_CASE("a missing dependency is named, and what needs it is left out")
    {
        std::string notes;
        const Job job{.sink = [&](const Progress& progress) {
            if (const auto* note = std::get_if<progress::Note>(&progress))
                notes += inWords(note->text);
        }};
        const Path jar = ShelfLibrary::get().jar();
        const Library library = readClasses({.classPath = {jar}}, job);
        CHECK(notes == Mentioning("org.example.glue.Glue, which the class path lacks"));
        CHECK(member("gluedInTurn(byte[])", library).uncallable);
        CHECK_FALSE(member("parse(byte[])", library).uncallable);
        CHECK(failureOf([&] {
                  readClasses({.classPath = {jar}, .javaClasses = {shelfClass + ".Builder"}});
              }) == Mentioning("it needs org.example.glue.Glue"));
    }

    TEST_CASE(
        "a multi-release jar is read as this JDK would load it, and a module says what is internal")
    {
        const ScratchFolder folder;
        buildJar(folder / "old", "old", {{"a/Old.java", "package a; public class Old {}"}});
        buildJar(folder / "new", "new",
                 {{"a/Old.java", "package a; public class Old { public void added() {} }"},
                  {"b/Hidden.java", "package b; public class Hidden {}"},
                  {"module-info.java", "module m { exports a; }"}});
        const auto built = [&](const std::string& file) { return readBytes(folder / file); };
        writeFile(
            folder / "both.jar",
            zipOf(
                {{"META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\nMulti-Release: true\r\n\r\n"},
                 {"a/Old.class", built("old/classes/a/Old.class")},
                 {"b/Hidden.class", built("new/classes/b/Hidden.class")},
                 {"META-INF/versions/11/a/Old.class", built("new/classes/a/Old.class")},
                 {"META-INF/versions/11/module-info.class", built("new/classes/module-info.class")},
                 {"META-INF/versions/999/a/Old.class", "not for this JDK"},
                 {"native/libscales.so", ""}}));
        const Library library = readClasses({.classPath = {folder / "both.jar"}});
        REQUIRE(library.api.function("a.Old.added()"));
        CHECK_FALSE(
            library.api.function("a.Old.added()")->function.contract.first<claim::Internal>());
        CHECK(
            library.api.function("b.Hidden.Hidden()")->function.contract.first<claim::Internal>());
        CHECK(library.code->nativeFiles == ClassNames{"native/libscales.so"});
    }

    TEST_CASE("a jar that cannot be read is refused, with the file and the cause")
    {
        const ScratchFolder folder;
        const std::string name = "org/example/shelf/Shelf$Book.class";
        const auto failureWith = [&](const std::string& jar) {
            writeFile(folder / "bad é.jar", jar);
            const Error error =
                errorOf([&] { readClasses({.classPath = {folder / "bad é.jar"}}); });
            CHECK(error.kind() == ErrorKind::BadInput);
            CHECK(std::string(error.what()) == Mentioning("bad é.jar"));
            return std::string(error.what());
        };
        std::string future = classFile(name);
        future[7] = 44 + 80;
        CHECK(failureWith(zipOf({{name, future}})) == Mentioning("that of Java 80"));
        CHECK(failureWith(readBytes(ShelfLibrary::get().jar()).substr(0, 900)) ==
              Mentioning("is corrupt, or is not a jar"));
        CHECK(failureWith(zipOf({{name, classFile(name).substr(0, 60)}})) ==
              Mentioning("is not a class file"));
        CHECK(failureWith(zipOf({{name, std::string(17 * mebibyte, '\0')}})) ==
              Mentioning("more than 16 MB"));
        CHECK(failureWith(zipOf({{"WEB-INF/classes/" + name, classFile(name)}})) ==
              Mentioning("holds no class"));
    }
}

} // namespace
} // namespace assay::test
