#include "engine/comparison/campaign_report.h"

#include "engine/comparison/line_pages.h"
#include "engine/comparison/recorded_trials.h"
#include "engine/comparison/sections.h"
#include "engine/export/destination.h"
#include "engine/export/report_writer.h"
#include "engine/project/file_name.h"
#include "engine/stopping/published_csv.h"
#include "model/message/texts/study.def"
#include "model/version.h"

#include <fmt/format.h>

namespace assay {
namespace {

constexpr double chartWidth = 556;
constexpr std::size_t mostUnfolded = 6;
constexpr std::string_view frontPage = "index.html";

class Dossier {
public:
    Dossier(std::span<const CampaignHistory> campaigns, const Backends& backends)
        : m_backends(backends)
    {
        std::size_t trials = 0;
        for (const CampaignHistory& history : campaigns)
            trials += history.trials.size();
        m_report.title = campaigns.size() == 1 ? text::dossierTitle(campaigns.front().campaign.name)
                                               : text::dossierOfSeveral(campaigns.size());
        m_report.subtitle = text::dossierOrigin(trials, assayVersion());
    }

    void addSection(doc::Chapter chapter, const StudySection& section, const std::string& folder)
    {
        doc::Blocks before;
        for (const doc::Phrase& conclusion : section.conclusions)
            before.emplace_back(doc::Paragraph{{conclusion}});
        doc::Gallery gallery;
        for (const chart::Chart& each : section.charts)
            gallery.illustrations.push_back(illustrate(each, folder));
        if (section.charts.size() > mostUnfolded)
            gallery.foldedUnder = text::dossierFolded(section.charts.size());
        doc::Blocks after;
        for (const auto& [title, table] : section.tables) {
            after.emplace_back(doc::Heading{title, chapter.level + 1});
            after.emplace_back(table);
        }
        chapter.parts = {std::move(before), std::move(gallery), std::move(after)};
        m_report.chapters.push_back(std::move(chapter));
    }

    void addTarget(const TargetStudy& study, const Contest& contest)
    {
        const std::string name = safeFileName(study.target);
        m_report.chapters.push_back({verbatim(study.target), 1, "on-" + name});
        for (const auto& [topic, section] : study.topics)
            addSection({titleOf(topic), 2, fmt::format("{}-{}", name, wordFor(topic))}, section,
                       name);
        addLineCoverage(contest, name);
        for (const RecordedRun& run : recordedRunsOf(contest)) {
            if (std::optional<std::string> csv = publishedCsvOf(run.snapshots))
                m_files.push_back(
                    {Path("trials") / name / (safeFileName(run.name) + ".csv"), *csv});
        }
    }

    std::vector<ExportedFile> files() &&
    {
        m_files.insert(
            m_files.begin(),
            {{frontPage, writeIllustratedReport(m_report, ReportFormat::Html, m_backends)},
             {"tables.csv", writeIllustratedReport(m_report, ReportFormat::Csv, m_backends)}});
        return std::move(m_files);
    }

private:
    doc::Illustration illustrate(const chart::Chart& each, const std::string& folder)
    {
        doc::Illustration illustration{
            chart::layOut(each, {chartWidth, chart::heightFor(each, chartWidth)}), each.caption};
        if (!std::holds_alternative<chart::Absent>(each.content)) {
            illustration.file = fmt::format("charts/{}/{}.svg", folder, safeFileName(each.key));
            m_files.push_back({illustration.file, chart::svgOf(illustration.drawing)});
        }
        return illustration;
    }

    void addLineCoverage(const Contest& contest, const std::string& name)
    {
        const std::string anchor = name + "-lines";
        doc::Links links;
        for (const LinePage& page :
             linePagesOf(contest, fmt::format("../../{}#{}", frontPage, anchor), m_backends)) {
            const std::string address =
                fmt::format("coverage/{}/{}-{}.html", name, links.links.size() + 1,
                            safeFileName(Path(page.file).filename().string()));
            m_files.push_back(
                {address, writeIllustratedReport(page.report, ReportFormat::Html, m_backends)});
            links.links.push_back({verbatim(page.file), address, page.summary});
        }
        const doc::Part none = doc::Blocks{doc::Paragraph{{text::dossierNoLines()}}};
        m_report.chapters.push_back(
            {text::dossierLineCoverage(), 2, anchor, {links.links.empty() ? none : links}});
    }

    const Backends& m_backends;
    doc::IllustratedReport m_report;
    std::vector<ExportedFile> m_files;
};

} // namespace

std::vector<Path> writeCampaignReport(const CampaignReportRequest& request,
                                      const Backends& backends, const Job& job)
{
    job.stage(text::dossierWriting());
    const std::vector<CampaignHistory> campaigns =
        readHistories(request.campaigns, backends, OwnMetrics::Read);
    const CampaignHistory& first = campaigns.at(0);
    const CampaignStudy study = studyCampaigns(campaigns, request.options);
    const std::vector<Contest> contests = contestsOf(campaigns, request.options.yardstick);

    Dossier dossier(campaigns, backends);
    dossier.addSection({text::dossierOverview(), 1, "overview"}, study.overview, {});
    for (std::size_t index = 0; index < contests.size(); ++index) {
        job.throwIfCancelled();
        dossier.addTarget(study.targets.at(index), contests[index]);
    }
    dossier.addSection({text::dossierSetting(), 1, "setting"}, settingSection(campaigns), {});

    Path folder = request.folder;
    if (folder.empty() && campaigns.size() > 1)
        folder = "assay-comparison";
    else if (folder.empty())
        folder = pathNaming({first.project, first.campaign.id}) / "report";
    return writeExportFolder(folder, std::move(dossier).files());
}

std::vector<std::string> commandFor(const CampaignReportRequest& request)
{
    const StudyOptions& options = request.options;
    std::vector<std::string> command{"assay", "report"};
    std::ranges::transform(request.campaigns, std::back_inserter(command), pathNaming);
    if (!request.folder.empty())
        command.insert(command.end(), {"--output", absolutePath(request.folder)});
    if (options.yardstick != StudyOptions().yardstick)
        command.insert(command.end(), {"--by", std::string(wordFor(options.yardstick))});
    if (options.alpha != StudyOptions().alpha)
        command.insert(command.end(), {"--alpha", fmt::format("{}", options.alpha)});
    std::ranges::move(argumentsFor(RuleSettings{options.warmUpSeconds, options.thresholds}),
                      std::back_inserter(command));
    return command;
}

} // namespace assay
