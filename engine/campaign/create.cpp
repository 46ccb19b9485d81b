#include "engine/campaign/create.h"

#include "engine/binary_library/binary_modules.h"
#include "engine/campaign/pairing.h"
#include "engine/campaign/target_rig.h"
#include "engine/campaign/targets.h"
#include "engine/campaign/trial_list.h"
#include "engine/campaign/venue.h"
#include "engine/fuzzers/catalogue.h"
#include "engine/fuzzers/output.h"
#include "engine/jobs/parallel.h"
#include "engine/seeds/code_constants.h"
#include "model/file/digest.h"
#include "model/format/plan_file.h"
#include "model/message/texts/campaign.def"
#include "model/message/texts/closed.def"
#include "model/version.h"

#include <cmath>

namespace assay {
namespace {

constexpr double ticksOfAReplay = 50;

double spanOf(const FuzzerOutput& output)
{
    Seconds span{1};
    for (const auto* files : {&output.corpus, &output.crashes, &output.hangs}) {
        for (const OutputFile& file : *files)
            span = std::max(span, file.foundAfter);
    }
    return std::ceil(span.count());
}

// Gives the time of the longest folder that is to be replayed.
double checkFuzzersAndFolders(StoredCampaign& campaign, const Backends& backends)
{
    const CampaignSpec& spec = campaign.spec;
    const auto known = backends.fuzzerCatalogue->fuzzers(spec.fuzzerFolders);
    double longest = 0;
    for (const CampaignFuzzer& fuzzer : spec.fuzzers) {
        const FuzzerDefinition& definition = requireFuzzer(known, fuzzer.base());
        if (const auto why = definition.whyUnavailable(); why && fuzzer.replayTrials.empty())
            throw Error(ErrorKind::CannotRun, *why);
        for (const auto& [target, folders] : fuzzer.replayTrials) {
            for (const std::string& folder : folders) {
                const double span = spanOf(readOutputFolder(definition, folder));
                if (spec.seconds > 0 && span > spec.seconds)
                    campaign.remarks.push_back(text::campaignReplayCut(folder, std::llround(span)));
                longest = std::max(longest, span);
            }
        }
    }
    return longest;
}

StoredCampaign campaignFor(const CampaignRequest& request, const Backends& backends)
{
    StoredCampaign campaign{.createdAt = timeNow(),
                            .spec = request.file.spec,
                            .seed = request.options.seed,
                            .remarks = request.file.remarks};
    CampaignSpec& spec = campaign.spec;
    if (!request.label.empty())
        spec.labels.insert(spec.labels.begin(), request.label);
    if (request.options.jobs > 0)
        spec.jobs = request.options.jobs;
    if (!request.options.device.empty())
        spec.device = request.options.device;
    if (const double longest = checkFuzzersAndFolders(campaign, backends); spec.seconds == 0) {
        spec.seconds = longest;
        if (spec.snapshotSeconds == CampaignSpec().snapshotSeconds)
            spec.snapshotSeconds = std::ceil(longest / ticksOfAReplay);
    }

    campaign.name = campaign.createdAt;
    std::erase_if(campaign.name, [](char letter) { return letter == ':' || letter == 'Z'; });
    std::ranges::replace(campaign.name, 'T', '_');
    if (!spec.labels.empty())
        campaign.name += "-" + spec.labels.front();
    return campaign;
}

void describeMachine(StoredCampaign& campaign, const Backends& backends, const Job& job)
{
    auto& environment = campaign.environment;
    environment["assay"] = assayVersion();
    environment["platform"] = backends.device->platform();
    environment["sandbox"] = backends.device->sandboxed() ? "on" : "off";
    environment["cores"] = std::to_string(workerCount(0));
    for (const ToolStatus& tool : backends.fuzzerCatalogue->tools(job.stop)) {
        if (tool.present)
            environment[tool.name] = tool.version;
    }
}

// The fuzzers see no more of a seed than this, so no more of it is measured.
StartingInputs inputsWithin(const Knobs& knobs, StartingInputs inputs)
{
    for (StartingInput& seed : inputs.seeds) {
        if (knobs.maxLength > 0 && seed.bytes.size() > knobs.maxLength)
            seed.bytes.resize(knobs.maxLength);
    }
    return inputs;
}

std::vector<std::string> digestsOf(const std::vector<StartingInput>& inputs)
{
    std::vector<std::string> digests;
    digests.reserve(inputs.size());
    for (const StartingInput& input : inputs)
        digests.push_back(sha256(input.bytes));
    std::ranges::sort(digests);
    return digests;
}

CampaignSubject subjectOf(const std::string& name, const FindingOrigin& origin,
                          const BuiltLibrary& library, const StartingInputs& inputs)
{
    CampaignSubject subject{
        .name = name,
        .origin = origin,
        .sourcesKey = sourcesKeyOf(library),
        .seeds = {std::ssize(inputs.seeds), 0, sha256OfParts(digestsOf(inputs.seeds))},
        .dictionarySha256 = sha256OfParts(digestsOf(inputs.entries))};
    for (const StartingInput& seed : inputs.seeds)
        subject.seeds.bytes += std::ssize(seed.bytes);
    if (origin.kind == SubjectKind::Plan || origin.target.program)
        subject.planSha256 = planDigest(parsePlan(origin.text, origin.name));
    return subject;
}

} // namespace

CampaignId createCampaign(const CampaignRequest& request, const Backends& backends, const Job& job)
{
    refuseMistakes(request, backends);
    StoredCampaign campaign = campaignFor(request, backends);
    describeMachine(campaign, backends, job);
    describeVenue(campaign, backends, job);

    const auto project = backends.openProject(request.options.project, OpenMode::CreateIfMissing);
    std::vector<StartingInputs> inputs;
    for (const CampaignTarget& target : campaign.spec.targets) {
        job.stage(text::campaignPreparing(target.name));
        const FindingOrigin origin = originOfTarget(target, request, *project, backends, job);
        const BuiltLibrary library = countedLibraryOf(
            origin.target, project->cacheFolder(), workerCount(campaign.spec.jobs), backends, job);
        inputs.push_back(inputsWithin(
            origin.knobs, startingInputs(origin.target, project->folder(), target.dictionary)));
        for (std::string& constant : constantsInCompiledCode(origin.target, backends, job.stop)) {
            if (std::ranges::count(inputs.back().entries, constant, &StartingInput::bytes) == 0)
                inputs.back().entries.push_back({std::move(constant), InputOrigin::Mined});
        }
        campaign.subjects.push_back(subjectOf(target.name, origin, library, inputs.back()));
        if (!origin.target.program)
            campaign.environment["compiler"] = library.compiler;
        if (origin.target.program || isBinaryLibrary(origin.target)) {
            campaign.environment["coverage"] = "blocks";
            campaign.remarks.push_back(text::coverageIsOfBlocks(target.name));
        } else if (origin.target.sources.empty() && !origin.target.linkLibs.empty()) {
            campaign.remarks.push_back(text::campaignNoSources(target.name));
        }
    }
    pairFuzzersWithSubjects(campaign,
                            backends.fuzzerCatalogue->fuzzers(campaign.spec.fuzzerFolders));

    const auto store = backends.openCampaigns(project->folder(), OpenMode::Existing);
    store->inOneTransaction([&] {
        campaign.id = store->addCampaign(campaign);
        const Path folder = store->campaignFolder(campaign.id);
        writeFile(folder / "campaign.yaml", backends.campaignFileReader->write(campaign.spec));
        for (std::size_t index = 0; index < inputs.size(); ++index)
            keepStartingInputs(inputs[index], folder, campaign.subjects[index].name);
        std::uint64_t seed = campaign.seed;
        for (CampaignTrial& trial : trialsOf(campaign.spec)) {
            trial.campaign = campaign.id;
            trial.seed = ++seed;
            store->addTrial(trial);
        }
    });
    return campaign.id;
}

CampaignSpec replaySpec(const CampaignTarget& target, const std::vector<Path>& folders,
                        const std::string& fuzzer, const Backends& backends)
{
    const auto known = backends.fuzzerCatalogue->fuzzers({});
    CampaignSpec spec{.labels = {"replay"}, .targets = {target}, .seconds = 0};
    for (const Path& folder : folders) {
        const std::string name = fuzzer.empty() ? fuzzerThatWrote(known, folder).name : fuzzer;
        const auto found = std::ranges::find(spec.fuzzers, name, &CampaignFuzzer::id);
        CampaignFuzzer& entry =
            found == spec.fuzzers.end() ? spec.fuzzers.emplace_back(CampaignFuzzer{name}) : *found;
        entry.replayTrials[target.name].push_back(absolutePath(folder));
    }
    return spec;
}

} // namespace assay
