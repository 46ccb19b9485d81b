// Reads a Meson project from its introspection files. Those do not say what a library is linked
// from, so that comes from the Ninja file.
#include "backends/build_systems/configuring.h"
#include "engine/run/lines.h"
#include "engine/seeds/walk.h"
#include "engine/target/source_folder.h"
#include "model/file/shell_words.h"
#include "model/format/json/json_node.h"

namespace assay {
namespace {

using Words = std::vector<std::string>;

Words textsIn(const JsonNode& node, std::string_view key)
{
    Words texts;
    if (const auto list = node.member(key)) {
        for (const JsonNode& item : list->items())
            texts.push_back(item.text());
    }
    return texts;
}

void readInfo(const BuildPlace& place, const std::string& topic,
              const std::function<void(const JsonNode&)>& read)
{
    const Path file = place.build() / "meson-info" / ("intro-" + topic + ".json");
    const std::string json = readText(file);
    read(JsonDocument(json, file).root());
}

void addSources(DescribedLibrary& library, const JsonNode& group, const BuildPlace& place)
{
    Words command = textsIn(group, "parameters");
    command.insert(command.begin(), "cc");
    for (const char* key : {"sources", "generated_sources"}) {
        for (const std::string& source : textsIn(group, key)) {
            if (isSourceFile(source))
                library.sources[absolutePath(source)] = meaningfulFlags(command, place.build());
        }
    }
}

// The statement that links `file` names its inputs, and the line after it the linker's words.
void addLinks(DescribedLibrary& library, const Path& file, std::string_view ninjaFile,
              const BuildPlace& place)
{
    const std::string start = "\nbuild " + file.lexically_relative(place.build()).string() + ":";
    const std::string_view rest = textAfter(ninjaFile, start).value_or("");
    for (const std::string& word : splitShellLine(rest.substr(0, rest.find("\n\n")))) {
        addLinkWord(library, word, place);
        for (const Path& part : Path(word)) {
            if (!word.starts_with('/') && part.string().starts_with("lib") && part.has_extension())
                library.parts.insert(libraryNameOf(part));
        }
    }
}

void addTargets(const JsonNode& targets, const Configuring& configuring, BuildDescription& build)
{
    const BuildPlace& place = configuring.place();
    const std::string ninjaFile = readText(place.build() / "build.ninja");
    Words generated;
    for (const JsonNode& target : targets.items()) {
        const Words files = textsIn(target, "filename");
        for (const Path file : files) {
            if (isHeaderFile(file) || isSourceFile(file))
                generated.push_back(file.lexically_relative(place.build()));
        }
        const auto type = target.member("type");
        const auto groups = target.member("target_sources");
        if (files.empty() || !groups || !type || !type->text().ends_with(" library"))
            continue;
        DescribedLibrary library{.name = libraryNameOf(files.front()),
                                 .isInstalled = target.member("install_filename").has_value()};
        for (const JsonNode& group : groups->items()) {
            addSources(library, group, place);
            for (const Path file : textsIn(group, "generated_sources"))
                generated.push_back(file.lexically_relative(place.build()));
        }
        addLinks(library, files.front(), ninjaFile, place);
        build.libraries.push_back(std::move(library));
    }
    configuring.generate(generated);
}

} // namespace

BuildDescription describeMeson(const Configuring& configuring)
{
    const BuildPlace& place = configuring.place();
    ninjaTool().require();
    configuring.run({Tool{{"meson"}, "meson"}.require(), "setup", "--buildtype=plain",
                     "--wrap-mode=nodownload", place.build(), place.tree()},
                    place.work);
    BuildDescription build;
    readInfo(place, "targets", [&](const JsonNode& all) { addTargets(all, configuring, build); });
    readInfo(place, "projectinfo", [&](const JsonNode& project) {
        if (const auto name = project.member("descriptive_name"))
            build.projectName = name->text();
    });
    readInfo(place, "installed", [&](const JsonNode& installed) {
        for (const auto& [path, destination] : installed.members()) {
            build.installedFiles.push_back(absolutePath(path));
            std::ranges::move(walk(path, Links::Follow, [](const Path&) { return true; }),
                              std::back_inserter(build.installedFiles));
        }
    });
    return build;
}

} // namespace assay
