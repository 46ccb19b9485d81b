#include "engine/campaign/gatherer.h"

#include "engine/build/evidence.h"
#include "model/file/digest.h"

namespace assay {
namespace {

bool isIntact(const Path& file)
{
    return digestOfFile(file) == file.filename().string();
}

} // namespace

GatheredKind kindOf(const TrialInput& input)
{
    return fromWord<GatheredKind>(Path(input.name).parent_path().string())
        .value_or(GatheredKind::Inputs);
}

std::vector<TrialInput> measuredInputs(CampaignStore& store, const CampaignTrial& trial)
{
    std::vector<TrialInput> inputs = store.inputs(trial.id);
    std::erase_if(inputs, [folder = store.trialFolder(trial)](const TrialInput& input) {
        return kindOf(input) == GatheredKind::Inputs && !isIntact(folder / input.name);
    });
    return inputs;
}

Gatherer::Gatherer(Path trialFolder, const std::vector<TrialInput>& measured)
    : m_folder(std::move(trialFolder))
{
    for (const TrialInput& input : measured)
        m_names.insert(input.name);
}

void Gatherer::take(GatheredKind kind, std::string_view bytes, double seconds, TrialSample& sample)
{
    const std::string name = Path(wordFor(kind)) / sha256(bytes);
    if (!m_names.insert(name).second)
        return;
    writeFile(m_folder / name, bytes);
    sample.newFiles.push_back({name, seconds});
}

void Gatherer::take(GatheredKind kind, const OutputFile& file, double seconds, TrialSample& sample)
{
    const std::pair stamp(file.bytes, file.written);
    if (m_seen[file.path] == stamp)
        return;

    // One that is still being written is left for the next time.
    if (const auto bytes = contentOf(file.path); bytes && std::ssize(*bytes) == file.bytes) {
        take(kind, *bytes, seconds, sample);
        m_seen[file.path] = stamp;
    }
}

void Gatherer::takeLeftovers(TrialSample& sample)
{
    for (const std::string_view kind : wordsOf(GatheredKind{})) {
        std::error_code missing;
        for (const Path& file : std::filesystem::directory_iterator(m_folder / kind, missing)) {
            const std::string name = Path(kind) / file.filename();
            if (m_names.contains(name) || !isIntact(file))
                continue;
            m_names.insert(name);
            sample.newFiles.push_back({name, sample.figures.seconds});
        }
    }
}

} // namespace assay
