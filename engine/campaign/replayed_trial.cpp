// Rebuilds the timeline of a fuzzer's output folder from its files' times, and measures it.
#include "engine/campaign/recorder.h"

#include <cmath>

namespace assay {
namespace {

// The files of one kind, handed out as their times come.
class Timeline {
public:
    Timeline(GatheredKind kind, std::vector<OutputFile> files)
        : m_kind(kind), m_files(std::move(files))
    {
        std::ranges::sort(m_files, {}, &OutputFile::foundAfter);
    }

    void advanceTo(double seconds, Gatherer& gatherer, TrialSample& sample)
    {
        for (; !isOver() && m_files[m_next].foundAfter.count() <= seconds; ++m_next) {
            const OutputFile& file = m_files[m_next];
            gatherer.take(m_kind, file, file.foundAfter.count(), sample);
            m_bytes += file.bytes;
        }
    }

    bool isOver() const { return m_next == m_files.size(); }
    std::int64_t files() const { return static_cast<std::int64_t>(m_next); }
    std::int64_t bytes() const { return m_bytes; }

private:
    GatheredKind m_kind;
    std::vector<OutputFile> m_files;
    std::size_t m_next = 0;
    std::int64_t m_bytes = 0;
};

} // namespace

void replayTrial(CampaignTrial& trial, const TrialSetting& setting)
{
    const FuzzerOutput output = readOutputFolder(setting.definition, trial.replayedFrom);
    Timeline corpus(GatheredKind::Inputs, output.corpus);
    Timeline crashes(GatheredKind::Crashes, output.crashes);
    Timeline hangs(GatheredKind::Hangs, output.hangs);
    Gatherer gatherer(setting.store.trialFolder(trial), measuredInputs(setting.store, trial));
    TrialRecorder recorder(trial, setting);

    const double whole = setting.spec.seconds;
    const double every = setting.spec.snapshotSeconds;
    const auto lastTick = std::llround(std::ceil(whole / every));
    for (auto tick = std::llround(std::floor(trial.secondsRun() / every));
         tick <= lastTick && !recorder.ruleHolds(); ++tick) {
        if (setting.halt.stop_requested()) {
            recorder.exportCoverage();
            throw Cancelled();
        }
        const double seconds =
            std::clamp(static_cast<double>(tick) * every, trial.secondsRun(), whole);
        TrialSample sample{{.seconds = seconds}};
        for (Timeline* timeline : {&corpus, &crashes, &hangs})
            timeline->advanceTo(seconds, gatherer, sample);
        sample.figures.corpusFiles = corpus.files();
        sample.figures.corpusBytes = corpus.bytes();
        sample.figures.crashes = crashes.files();
        sample.figures.hangs = hangs.files();

        // The fuzzer's own figures are of its end alone.
        if (tick == lastTick && corpus.isOver() && crashes.isOver() && hangs.isOver()) {
            sample.figures.executions = output.figures.executions;
            sample.figures.edges = output.figures.edges;
            sample.figures.diskBytes = output.figures.diskBytes;
            sample.metrics = output.metrics;
        }
        recorder.record(std::move(sample));
    }
    recorder.exportCoverage();
}

} // namespace assay
