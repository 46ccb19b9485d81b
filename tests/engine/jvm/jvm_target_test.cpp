#include "engine/jvm/jvm_target.h"

#include "backends/archives/zip.h"
#include "engine/project/import_plan.h"
#include "engine/target/resolve.h"
#include "model/format/api_file.h"
#include "tests/support/failure.h"

#include <doctest/doctest.h>

namespace assay::test {
namespace {

using Entries = std::vector<std::string>;

// Nothing here reads a class, so empty files do.
struct JarShelf {
    ScratchFolder scratch;
    Path folder = scratch / "mes bibliothèques";
    std::string notes = jar("notes-1.2.0.jar", "org/example/notes/Notes$Page.class");
    std::string text = jar("text.jar", "org/example/text/Lines.class");

    std::string jar(const std::string& name, const std::string& member) const
    {
        writeFile(folder / name, zipOf({{member, ""}}));
        return folder / name;
    }

    std::string source(const std::string& file, const std::string& content) const
    {
        writeFile(folder / file, content);
        return folder / file;
    }
};

TEST_CASE_FIXTURE(JarShelf, "the first entry of a class path is the library, and names the target")
{
    const Target target = resolveTarget({.classPath = {notes + "::" + text}}).target;
    CHECK(target.language == Language::Jvm);
    CHECK(target.sources == Entries{notes});
    CHECK(target.linkLibs == Entries{text});
    CHECK(target.name == "notes");
    CHECK(target.version == "1.2.0");
    CHECK(resolveTarget({.headers = {notes}, .classPath = {text}}).target == target);
    CHECK(resolveTarget({.classPath = {folder / "*"}}).target == target);
}

TEST_CASE_FIXTURE(JarShelf, "a chosen class or package makes the entry that holds it the library")
{
    for (const char* name : {"org.example.notes.Notes.Page", "org.example.notes.*"}) {
        const Target target = resolveJvmTarget({.classPath = {text, notes}, .javaClasses = {name}});
        CHECK(target.sources == Entries{notes});
        CHECK(target.linkLibs == Entries{text});
    }
}

TEST_CASE_FIXTURE(JarShelf,
                  "a jar of sources beside the library is found, and is not on its class path")
{
    const std::string sources = jar("notes-1.2.0-sources.jar", "org/example/notes/Notes.java");
    CHECK(resolveJvmTarget({.classPath = {notes}}).includeDirs == Entries{sources});
    CHECK(resolveJvmTarget({.classPath = {folder / "*"}}).sources == Entries{notes});
}

TEST_CASE_FIXTURE(JarShelf, "a project's sources are the library, without its tests")
{
    const std::string main =
        source("diary/src/main/java/org/example/test/Day.java",
               "\xEF\xBB\xBF// package not.this;\r\npackage org.example.test;\r\n");
    source("diary/src/test/java/DayTest.java", "class DayTest {}");
    const Target target = resolveJvmTarget(
        {.sources = {folder / "diary"}, .language = Language::Jvm, .classPath = {text}});
    CHECK(target.sources == Entries{main});
    CHECK(target.includeDirs == Entries{folder / "diary/src/main/java"});
    CHECK(target.linkLibs == Entries{text});
    CHECK(target.name == "diary");
}

TEST_CASE_FIXTURE(JarShelf, "sources of the jar that is named only document it")
{
    source("src/org/example/text/Lines.java", "package org.example.text;");
    const Target target = resolveJvmTarget({.sources = {folder / "src"}, .classPath = {text}});
    CHECK(target.sources == Entries{text});
    CHECK(target.includeDirs == Entries{folder / "src"});
}

TEST_CASE_FIXTURE(JarShelf, "a Java target and its request survive being stored")
{
    const TargetRequest request{.classPath = {text, notes}, .javaClasses = {"org.example.notes"}};
    const Target target = resolveJvmTarget(request);
    CHECK(parseTargetRequest(targetRequestToJson(request), "stored") == request);
    CHECK(resolveTarget(requestFor(target)).target.sources == target.sources);
    CHECK(resolveTarget(requestFor(target)).target.linkLibs == target.linkLibs);
    CHECK(resolveTarget(requestFor(target)).target.publicHeaders == target.publicHeaders);
}

TEST_CASE_FIXTURE(JarShelf, "what cannot be a Java library is refused, with the cause")
{
    const auto idFor = [](const TargetRequest& request) {
        return errorOf([&] { resolveTarget(request); }).message().id;
    };
    CHECK(idFor({.language = Language::Jvm}) == "javaNoLibrary");
    CHECK(idFor({.classPath = {notes, folder / "gone.jar"}}) == "javaEntryMissing");
    CHECK(idFor({.classPath = {source("A.class", "")}}) == "javaLoneClass");
    CHECK(idFor({.headers = {source("a.h", "")}, .classPath = {notes}}) == "javaNotForJvm");
    CHECK(idFor({.language = Language::C, .classPath = {notes}}) == "javaWrongLanguage");
    CHECK(idFor({.classPath = {scratch / "*"}}) == "javaNoJarsIn");
}

} // namespace
} // namespace assay::test
