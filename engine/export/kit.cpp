#include "engine/export/kit.h"

#include "engine/certify/authored.h"
#include "engine/certify/recipe.h"
#include "engine/export/relocation.h"
#include "engine/project/file_name.h"
#include "engine/seeds/dictionary.h"
#include "engine/seeds/seeds.h"
#include "engine/seeds/walk.h"
#include "model/file/digest.h"
#include "model/message/texts/export.def"
#include "model/text/characters.h"

#include <set>

namespace assay {
namespace {

constexpr std::size_t digitsInAName = 16;

std::vector<std::string> shippedCorpus(const Path& folder)
{
    std::vector<std::string> inputs;
    if (folder.empty())
        return inputs;
    for (const Path& file : walk(folder / "corpus", Links::Skip, [](const Path&) { return true; }))
        inputs.push_back(readBytes(file));
    return inputs;
}

std::vector<std::string> corpusOf(const HarnessEvidence& harness)
{
    const std::optional<Recipe>& recipe = harness.certificate.recipe;
    if (recipe && recipe->corpus.count > 0 && !harness.project.empty()) {
        if (auto kept = keptCorpus(recipe->corpus, harness.project))
            return std::move(*kept);
    }
    return shippedCorpus(harness.shippedFolder);
}

std::vector<std::string> seedsOf(Target target, const Certificate& certificate)
{
    if (const auto& recipe = certificate.recipe)
        std::ranges::copy(recipe->validInputFolders, std::back_inserter(target.seedDirs));
    std::erase_if(target.seedDirs, [](const std::string& folder) { return !isThere(folder); });
    return findValidInputs(target, {});
}

std::vector<ExportedFile> namedByDigest(std::vector<std::string> inputs)
{
    std::vector<ExportedFile> files;
    std::set<std::string> names;
    for (std::string& input : inputs) {
        if (const std::string name = sha256(input).substr(0, digitsInAName);
            names.insert(name).second)
            files.push_back({name, std::move(input)});
    }
    return files;
}

std::string dictionaryIn(const HarnessEvidence& harness)
{
    const Path shipped =
        (harness.shippedFolder / harnessFileName(harness.plan->target)).replace_extension(".dict");
    if (!harness.shippedFolder.empty() && isThere(shipped))
        return readBytes(shipped);
    std::vector<Path> sources;
    if (const auto& build = harness.certificate.build) {
        for (const FileDigest& input : build->inputs)
            sources.emplace_back(input.path);
    }
    std::erase_if(sources, [](const Path& file) { return !isThere(file); });
    return dictionaryOf(mineInputs(harness.plan->target, sources));
}

// A header that the harness names by its whole path is found through its folder instead.
void includeByName(HarnessKit& kit)
{
    std::string& source = kit.emitted.harness.text;
    for (const Path header : kit.plan.target.publicHeaders) {
        const std::string line = "#include \"" + header.string() + "\"";
        const std::size_t at = source.find(line);
        if (header.is_absolute() && at != std::string::npos) {
            source.replace(at, line.size(), "#include \"" + header.filename().string() + "\"");
            kit.plan.target.includeDirs.push_back(header.parent_path());
        }
    }
}

HarnessKit kitFor(const HarnessEvidence& harness, const Backends& backends,
                  std::vector<Message>& warnings)
{
    const Certificate& certificate = harness.certificate;
    if (!harness.plan)
        throw Error(ErrorKind::BadInput, text::exportHoldsNoPlan(certificate.plan));
    HarnessKit kit{programName(certificate.plan), *harness.plan, {}, dictionaryIn(harness)};
    if (const auto& recipe = certificate.recipe; recipe && recipe->authoredHarness) {
        // The scripts name the harness by the language, and link as the sources need.
        if (recipe->authoredHarness->path.ends_with(".c") && !kit.plan.target.sources.empty())
            kit.plan.target.language = Language::C;
        kit.emitted = authoredSources(*recipe->authoredHarness, kit.plan.target, backends);
    } else {
        kit.emitted = emitPlan(kit.plan, backends);
        includeByName(kit);
    }
    if (certificate.build && certificate.build->harnessSha256 != sha256(kit.emitted.harness.text))
        warnings.push_back(text::exportOtherSource(certificate.plan));
    if (!certificate.faults.empty())
        warnings.push_back(text::exportKnownFaults(certificate.plan));

    std::vector<std::string> inputs = corpusOf(harness);
    if (inputs.empty()) {
        inputs = seedsOf(kit.plan.target, certificate);
        warnings.push_back(inputs.empty() ? text::exportNoCorpus(certificate.plan)
                                          : text::exportOnlySeeds(certificate.plan));
    }
    kit.corpus = namedByDigest(std::move(inputs));
    return kit;
}

} // namespace

Kits kitsFor(const ExportSubject& subject, const Backends& backends)
{
    if (subject.harnesses.empty())
        throw Error(ErrorKind::BadInput, text::exportEmptySuite(subject.suite->target));
    Kits all;
    std::set<std::string> names;
    for (const HarnessEvidence& harness : subject.harnesses) {
        HarnessKit& kit = all.kits.emplace_back(kitFor(harness, backends, all.warnings));
        while (!names.insert(kit.name).second)
            kit.name += "_";
    }
    all.relocation = relocationFor(subject, all.kits);
    all.carried = carriedFiles(subject, all.relocation);
    return all;
}

std::string programName(std::string_view name)
{
    std::string safe = safeFileName(name);
    std::ranges::replace_if(
        safe, [](char letter) { return !isWordCharacter(letter) && letter != '-'; }, '_');
    return safe.starts_with('-') ? "_" + safe : safe;
}

} // namespace assay
