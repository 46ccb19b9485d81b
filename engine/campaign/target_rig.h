// What the trials of one target share: its builds, its starting inputs, and its triage. Once its
// fuzzers are built, several threads may use it at once.
#pragma once

#include "engine/campaign/campaign_store.h"
#include "engine/coverage/coverage_meter.h"
#include "engine/fuzzers/build.h"
#include "engine/seeds/starting_inputs.h"
#include "engine/triage/triage_run.h"

namespace assay {

class BlockMeter;
class ProgramRunner;
struct Stint;

Flavour countingFlavour();

// In that flavour. Of a program nothing is built, and its inputs are its file and its modules.
BuiltLibrary countedLibraryOf(const Target& target, const Path& cacheFolder, int workers,
                              const Backends& backends, const Job& job);
std::string sourcesKeyOf(const BuiltLibrary& library);

// So that a trial that starts days later starts from the same ones.
void keepStartingInputs(const StartingInputs& inputs, const Path& campaignFolder,
                        const std::string& target);

FuzzerSubject fuzzerSubjectOf(const FindingOrigin& origin, const Backends& backends,
                              const Path& cacheFolder);

class TargetRig {
public:
    // Builds for coverage. Throws Error if that fails, or the sources are not those that the
    // campaign began with.
    TargetRig(const CampaignSubject& subject, const StoredCampaign& campaign, CampaignStore& store,
              const Backends& backends, const Job& job);

    void build(const FuzzerDefinition& definition, const CampaignFuzzer& variant, const Job& job);
    const BuiltFuzzer& fuzzer(const std::string& id) const { return m_fuzzers.at(id); }
    void fuzz(const BuiltFuzzer& fuzzer, const Stint& stint, const Device& device,
              const std::stop_token& stop) const;

    // Null if coverage is of sources, which `replay` and `countsIn` then measure.
    const BlockMeter* blockMeter() const { return m_blockMeter.get(); }

    const StartingInputs& startingInputs() const { return m_starting; }
    const Path& scratchFolder() const { return m_scratch.path(); }

    // The counts of the inputs add to those in `folder`. Gives the ones that did not run through.
    std::vector<std::size_t> replay(std::span<const Path> inputs, const Path& folder) const;
    Counts countsIn(const Path& folder) const;

    // A file of those counts, with Assay's copy of it and no lines yet.
    CoveredFile sourceAt(const std::string& path) const;

    // For each file, which is named by its digest, the bug that it shows, if any.
    std::vector<std::optional<TrialBug>> triageFaults(const std::vector<Path>& files);

private:
    void keepSources();
    std::optional<FindingId> findingOf(const std::string& digest);

    FindingOrigin m_origin;
    Backends m_backends;
    Path m_cacheFolder;
    int m_workers;
    ScratchFolder m_scratch;
    FuzzerSubject m_subject;
    StartingInputs m_starting;
    std::map<std::string, BuiltFuzzer> m_fuzzers;

    std::shared_ptr<const ProgramRunner> m_runner; // null for a library
    std::shared_ptr<const BlockMeter> m_blockMeter;

    BuiltLibrary m_library;
    Program m_counting;
    std::vector<FileDigest> m_ownFiles;
    mutable std::mutex m_sourcesMutex;
    mutable std::map<std::string, std::string> m_keptSources;

    std::mutex m_triageMutex;
    std::shared_ptr<FindingStore> m_findings;
    Job m_quietJob;
    TriageRun m_triage;
};

} // namespace assay
