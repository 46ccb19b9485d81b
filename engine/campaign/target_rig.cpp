#include "engine/campaign/target_rig.h"

#include "engine/binary_library/harness_block_meter.h"
#include "engine/build/evidence.h"
#include "engine/coverage/tally.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/program/program_runner.h"
#include "engine/project/file_name.h"
#include "engine/run/lines.h"
#include "engine/triage/take_inputs.h"
#include "model/file/is_file.h"
#include "model/message/texts/campaign.def"

namespace assay {
namespace {

Path startFolder(const Path& campaignFolder, const std::string& target)
{
    return campaignFolder / "targets" / safeFileName(target);
}

StartingInputs keptStartingInputs(const Path& folder, std::int64_t seeds)
{
    StartingInputs inputs;
    for (std::int64_t index = 0; index < seeds; ++index)
        inputs.seeds.push_back({readBytes(folder / "seeds" / std::to_string(index))});
    for (std::string& entry : readDictionary(folder / "dictionary"))
        inputs.entries.push_back({std::move(entry)});
    return inputs;
}

bool isBinary(const Path& file)
{
    return file.extension() == ".a" || file.extension() == ".o" ||
           contains(file.filename().string(), ".so");
}

// A harness with no library holds all the code that there is.
bool standsAlone(const FindingOrigin& origin)
{
    return origin.kind == SubjectKind::Harness && origin.target.sources.empty() &&
           origin.target.linkLibs.empty();
}

} // namespace

Flavour countingFlavour()
{
    return {.countsEdges = false, .countsRegions = true};
}

BuiltLibrary countedLibraryOf(const Target& target, const Path& cacheFolder, int workers,
                              const Backends& backends, const Job& job)
{
    if (!target.program)
        return backendsFor(backends, target)
            .toolchain->buildLibrary(target, countingFlavour(), cacheFolder, workers, job);
    const auto runner = runnerFor({target, {}, backends, cacheFolder}, job);
    return {.target = target, .inputs = filesOfProgram(target, runner->modules())};
}

// Folders are left out, so that another checkout of the same sources has the same key.
std::string sourcesKeyOf(const BuiltLibrary& library)
{
    std::vector<std::string> flags = library.target.cflags;
    std::erase_if(flags, [](const std::string& flag) {
        return contains(flag, "/") || flag.starts_with("-i");
    });
    return keyOf(flags, library.inputs);
}

void keepStartingInputs(const StartingInputs& inputs, const Path& campaignFolder,
                        const std::string& target)
{
    const Path folder = startFolder(campaignFolder, target);
    for (std::size_t index = 0; index < inputs.seeds.size(); ++index)
        writeFile(folder / "seeds" / std::to_string(index), inputs.seeds[index].bytes);
    std::string dictionary;
    for (const StartingInput& entry : inputs.entries)
        dictionary += '"' + escapedEntry(entry.bytes) + "\"\n";
    writeFile(folder / "dictionary", dictionary);
}

FuzzerSubject fuzzerSubjectOf(const FindingOrigin& origin, const Backends& backends,
                              const Path& cacheFolder)
{
    const TriageSubject subject(origin, backends, cacheFolder, 1);
    if (subject.harness() == nullptr)
        throw Error(ErrorKind::BadInput, text::campaignNothingToBuild(origin.name));
    return {origin.target, origin.knobs, *subject.harness()};
}

TargetRig::TargetRig(const CampaignSubject& subject, const StoredCampaign& campaign,
                     CampaignStore& store, const Backends& backends, const Job& job)
    : m_origin(subject.origin),
      m_backends(backendsFor(backends, subject.origin.target)),
      m_cacheFolder(store.folder() / "cache"),
      m_workers(workerCount(campaign.spec.jobs)),
      m_scratch(m_cacheFolder),
      m_subject(m_origin.target.program ? FuzzerSubject()
                                        : fuzzerSubjectOf(m_origin, backends, m_cacheFolder)),
      m_starting(keptStartingInputs(startFolder(store.campaignFolder(campaign.id), subject.name),
                                    subject.seeds.count)),
      m_library(countedLibraryOf(m_origin.target, m_cacheFolder, m_workers, backends, job)),
      m_findings(backends.openFindings(store.folder(), OpenMode::Existing)),
      m_triage(*m_findings, backends, m_quietJob, m_cacheFolder, 1, {})
{
    if (sourcesKeyOf(m_library) != subject.sourcesKey)
        throw Error(ErrorKind::BadInput, text::campaignSourcesChanged(subject.name));
    m_origin.campaignSeconds = campaign.spec.seconds;
    // Under another limit, an input that ran out of memory would not do so again in triage.
    if (const auto& bytes = campaign.spec.memoryBytes)
        m_origin.knobs.rssLimitMb = static_cast<int>(std::max<std::int64_t>(1, *bytes >> 20));
    if (m_origin.target.program) {
        m_runner = runnerFor({m_origin.target, m_origin.knobs, backends, m_cacheFolder}, job);
        m_blockMeter = m_runner;
        return;
    }
    m_blockMeter =
        blockMeterFor(m_subject, {m_scratch / "blocks", m_cacheFolder, m_workers}, backends, job);
    if (m_blockMeter)
        return;
    m_counting = m_backends.toolchain->buildProgram(m_library, m_subject.harness,
                                                    m_backends.coverageMeter->driver(m_library),
                                                    m_scratch / "counting", job.stop);
    if (!isJvm(m_origin.target))
        keepSources();
}

void TargetRig::keepSources()
{
    m_ownFiles = m_library.inputs;
    m_ownFiles.insert(m_ownFiles.end(), m_counting.inputs.begin(), m_counting.inputs.end());
    if (standsAlone(m_origin))
        m_ownFiles.push_back({m_counting.harnessSource});
    for (const FileDigest& file : m_ownFiles) {
        if (!isBinary(file.path))
            m_keptSources[absolutePath(file.path)] = m_findings->keepFile(readBytes(file.path));
    }
}

void TargetRig::build(const FuzzerDefinition& definition, const CampaignFuzzer& variant,
                      const Job& job)
{
    if (m_fuzzers.contains(variant.id))
        return;
    const FuzzerBuildPlace place{m_scratch / std::to_string(m_fuzzers.size()), m_cacheFolder,
                                 m_workers};
    m_fuzzers.emplace(variant.id, m_runner ? m_runner->buildFuzzer(definition, variant, place, job)
                                           : buildForFuzzer(definition, variant, m_subject, place,
                                                            m_backends, job));
}

void TargetRig::fuzz(const BuiltFuzzer& fuzzer, const Stint& stint, const Device& device,
                     const std::stop_token& stop) const
{
    if (m_runner)
        m_runner->fuzz(fuzzer, stint, device, stop);
    else
        runStint(fuzzer, stint, device, stop);
}

std::vector<std::size_t> TargetRig::replay(std::span<const Path> inputs, const Path& folder) const
{
    const Seconds timeEach(m_origin.knobs.timeoutSeconds);
    return m_backends.coverageMeter
        ->replay(*m_backends.device, m_counting, inputs, folder, timeEach, {})
        .cutShort;
}

Counts TargetRig::countsIn(const Path& folder) const
{
    const std::array replays{Replay{m_counting, folder}};
    return ownCounts(m_backends.coverageMeter->read(m_library, replays, {}), m_ownFiles);
}

CoveredFile TargetRig::sourceAt(const std::string& path) const
{
    const std::scoped_lock lock(m_sourcesMutex);
    // A jar's sources are known only once it has been measured.
    if (isJvm(m_origin.target) && !m_keptSources.contains(path) && isFile(path))
        m_keptSources[path] = m_findings->keepFile(readBytes(path));
    const auto found = m_keptSources.find(path);
    return {path == m_counting.harnessSource ? m_origin.file : path,
            found == m_keptSources.end() ? std::string() : found->second};
}

// The same bytes may be a crash of another target's too.
std::optional<FindingId> TargetRig::findingOf(const std::string& digest)
{
    for (const Sighting& sighting : m_findings->sightingsOfInput(digest)) {
        const FindingOrigin seenIn = m_findings->origin(sighting.originKey);
        if (seenIn.text == m_origin.text && seenIn.target == m_origin.target)
            return sighting.finding;
    }
    return std::nullopt;
}

std::vector<std::optional<TrialBug>> TargetRig::triageFaults(const std::vector<Path>& files)
{
    const std::scoped_lock lock(m_triageMutex);
    takeInputs(m_triage, files, m_origin, {});
    m_triage.result = {};

    std::map<FindingId, TrialBug> known;
    std::vector<std::optional<TrialBug>> bugs;
    for (const Path& file : files) {
        const auto id = findingOf(file.filename());
        if (id && !known.contains(*id)) {
            const Finding finding = m_findings->finding(*id).value_or(Finding());
            known[*id] = {0, *id, finding.signature, finding.crash.kind, finding.crash.topFrame};
        }
        bugs.push_back(id ? std::optional(known[*id]) : std::nullopt);
    }
    return bugs;
}

} // namespace assay
