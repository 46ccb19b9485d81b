// Reads a CMake project through the file API's code model.
#include "backends/build_systems/configuring.h"
#include "engine/run/lines.h"
#include "engine/seeds/walk.h"
#include "engine/target/source_folder.h"
#include "model/file/shell_words.h"
#include "model/format/json/json_node.h"
#include "model/spelling.h"

namespace assay {
namespace {

using Words = std::vector<std::string>;

std::vector<JsonNode> listIn(const JsonNode& node, std::string_view key)
{
    const auto list = node.member(key);
    return list ? list->items() : std::vector<JsonNode>();
}

std::string textIn(const JsonNode& node, std::string_view key)
{
    const auto member = node.member(key);
    return member ? member->text() : "";
}

Words wordsIn(const std::vector<JsonNode>& fragments)
{
    Words all;
    for (const JsonNode& fragment : fragments)
        std::ranges::move(splitShellLine(textIn(fragment, "fragment")), std::back_inserter(all));
    return all;
}

Words flagsOf(const JsonNode& group, const BuildPlace& place)
{
    Words command = wordsIn(listIn(group, "compileCommandFragments"));
    command.insert(command.begin(), "cc");
    for (const JsonNode& define : listIn(group, "defines"))
        command.push_back("-D" + textIn(define, "define"));
    for (const JsonNode& include : listIn(group, "includes"))
        command.push_back("-I" + textIn(include, "path"));
    return meaningfulFlags(command, place.build());
}

DescribedLibrary libraryOf(const JsonNode& target, const BuildPlace& place)
{
    DescribedLibrary library{.name = textIn(target, "name"),
                             .isInstalled = target.member("install").has_value()};
    const std::vector<JsonNode> groups = listIn(target, "compileGroups");
    for (const JsonNode& source : listIn(target, "sources")) {
        const Path file = absolutePath(place.tree() / textIn(source, "path"));
        const auto group = source.member("compileGroupIndex");
        if (group && group->count() < groups.size() && isSourceFile(file) &&
            !contains(file.string(), "/CMakeFiles/"))
            library.sources[file] = flagsOf(groups[group->count()], place);
    }
    for (const JsonNode& dependency : listIn(target, "dependencies")) {
        const std::string id = textIn(dependency, "id");
        library.parts.insert(id.substr(0, id.find("::@")));
    }
    if (const auto link = target.member("link")) {
        for (const std::string& word : wordsIn(listIn(*link, "commandFragments")))
            addLinkWord(library, word, place);
    }
    return library;
}

void addInstalled(const JsonNode& directory, const BuildPlace& place, std::vector<Path>& files)
{
    for (const JsonNode& installer : listIn(directory, "installers")) {
        for (const JsonNode& entry : listIn(installer, "paths")) {
            const Path path = absolutePath(
                place.tree() / (entry.json().is_string() ? entry.text() : textIn(entry, "from")));
            files.push_back(path);
            if (textIn(installer, "type") == "directory")
                std::ranges::move(walk(path, Links::Follow, [](const Path&) { return true; }),
                                  std::back_inserter(files));
        }
    }
}

void addReply(const Path& file, const BuildPlace& place, BuildDescription& build)
{
    const std::string json = readText(file);
    const JsonDocument document(json, file);
    const JsonNode root = document.root();
    if (isAnyOf(textIn(root, "type"), words("STATIC_LIBRARY", "SHARED_LIBRARY", "OBJECT_LIBRARY")))
        build.libraries.push_back(libraryOf(root, place));
    addInstalled(root, place, build.installedFiles);
    for (const JsonNode& configuration : listIn(root, "configurations")) {
        if (const auto projects = listIn(configuration, "projects"); !projects.empty())
            build.projectName = textIn(projects.front(), "name");
    }
}

} // namespace

BuildDescription describeCMake(const Configuring& configuring)
{
    const BuildPlace& place = configuring.place();
    const Path api = place.build() / ".cmake/api/v1";
    writeFile(api / "query/codemodel-v2", "");

    // Only a shared library is told what it links with.
    configuring.run({Tool{{"cmake"}, "cmake"}.require(), "-S", place.tree(), "-B", place.build(),
                     "-GNinja", "-DCMAKE_MAKE_PROGRAM=" + ninjaTool().require().string(),
                     "-DCMAKE_BUILD_TYPE=RelWithDebInfo", "-DBUILD_SHARED_LIBS=ON",
                     "-DBUILD_TESTING=OFF", "-Wno-dev"},
                    place.work);
    BuildDescription build;
    for (const Path& file : walk(api / "reply", Links::Skip, [](const Path&) { return false; }))
        addReply(file, place, build);

    Words prerequisites;
    for (const DescribedLibrary& library : build.libraries)
        prerequisites.push_back("cmake_object_order_depends_target_" + library.name);
    configuring.generate(prerequisites);
    return build;
}

} // namespace assay
