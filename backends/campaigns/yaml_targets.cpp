#include "backends/campaigns/yaml_targets.h"

#include "engine/campaign/targets.h"
#include "model/message/error.h"
#include "model/message/texts/campaign_file.def"

#include <cmath>

namespace assay {
namespace {

constexpr double longestTimeout = 3600;

using Given = const YamlValue&;

std::vector<YamlKey> libraryKeys(CampaignTarget& target)
{
    TargetRequest& library = target.library;
    return {{"headers", [&](Given value) { library.headers = value.paths(); }},
            {"sources", [&](Given value) { library.sources = value.paths(); }},
            {"include", [&](Given value) { library.includeDirs = value.paths(); }},
            {"define", [&](Given value) { library.defines = value.texts(); }},
            {"cflags", [&](Given value) { library.cflags = value.texts(); }},
            {"link",
             [&](Given value) {
                 for (const YamlValue& item : value.items()) {
                     const std::string word = item.text();
                     const bool isFile = !word.starts_with('-') && isThere(value.folder() / word) &&
                                         Path(word).has_extension();
                     library.linkLibs.push_back(isFile ? item.path() : word);
                 }
             }},
            {"classpath", [&](Given value) { library.classPath = value.paths(); }},
            {"java_classes", [&](Given value) { library.javaClasses = value.texts(); }},
            {"seeds", [&](Given value) { library.seedDirs = value.paths(); }},
            {"compile_commands", [&](Given value) { library.compileCommands = value.path(); }},
            {"project", [&](Given value) { library.projectFolder = value.path(); }},
            {"name", [&](Given value) { library.name = value.text(); }},
            {"lang", [&](Given value) {
                 library.language = static_cast<Language>(value.wordAmong(wordsOf(Language())));
             }}};
}

void readKeys(Given mapping, CampaignTarget& target)
{
    const auto readFile = [&](Given value) {
        if (!target.file.empty())
            value.fail(text::campaignPlanAndHarness());
        target.file = value.path();
    };
    std::vector<YamlKey> keys{
        {"id", [&](Given value) { target.name = value.text(); }},
        {"plan", readFile},
        {"harness", readFile},
        {"dictionary", [&](Given value) { target.dictionary = value.path(); }},
        {"timeout_s",
         [&](Given value) {
             target.timeoutSeconds =
                 static_cast<int>(std::ceil(value.number(0.001, longestTimeout)));
         }},
        {"input_mode", [](Given value) { value.passOver(text::campaignAlwaysInProcess()); }},
        {"fuzzers", [](Given value) { value.passOver(text::campaignNoTargetFuzzers()); }}};
    std::ranges::move(libraryKeys(target), std::back_inserter(keys));
    mapping.read(keys);
}

// `benchmarks/NAME/benchmark.yaml`, beside the campaign's file or beside its folder.
void readBenchmark(Given entry, CampaignTarget& target)
{
    const std::size_t colon = target.name.find(':');
    const Path inner = Path("benchmarks") / target.name.substr(0, colon) / "benchmark.yaml";
    const Path file =
        (isThere(entry.folder() / inner) ? entry.folder() : entry.folder().parent_path()) / inner;
    if (colon == std::string::npos || !isThere(file))
        return;

    YamlReading reading{file.parent_path()};
    const auto readOwn = [&](Given targets) {
        for (const YamlValue& each : targets.members()) {
            if (each.key() == target.name.substr(colon + 1))
                readKeys(each, target);
        }
    };
    try {
        YamlValue::parse(readText(file, largestCampaignFile), reading)
            .read({{"benchmark", [](Given value) { value.text(); }}, {"fuzz_targets", readOwn}});
    } catch (const Error& error) {
        entry.fail(error.message());
    }
    for (const CampaignMistake& mistake : reading.mistakes)
        entry.fail(text::campaignMistakeAt(file, mistake.line, mistake.what));
    for (const Message& remark : reading.remarks)
        entry.remark(text::campaignMistakeIn(file, remark));
}

} // namespace

CampaignTarget readTarget(Given entry)
{
    CampaignTarget target;
    if (entry.isMapping()) {
        readKeys(entry, target);
        if (target.name.empty() && target.file.empty())
            entry.fail(text::campaignTargetNeedsFile());
        else if (target.name.empty() && namesCompiledHarness(target))
            target.name = Path(target.file).filename();
        else if (target.name.empty())
            target.name = targetNamed(target.file, {}).name;
        return target;
    }
    const std::string typed = entry.text();
    target = targetNamed(typed.starts_with("~/") ? entry.path() : typed, entry.folder());
    if (target.file.empty())
        readBenchmark(entry, target);
    return target;
}

} // namespace assay
