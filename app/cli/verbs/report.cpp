#include "app/cli/syntax/study_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/comparison/campaign_report.h"
#include "engine/project/file_name.h"
#include "model/message/texts/statistics.def"

namespace assay::cli {

Answer runReport(const Invocation& invocation, const Backends& backends, const Job& job)
{
    CampaignReportRequest request;
    std::vector<Path> sources;
    Syntax syntax{{{"DIR", text::helpReportCampaigns(), intoPaths(sources), Repeats::Yes}},
                  {{"--output", "DIR", text::helpReportOutput(), into(request.folder)}}};
    syntax.add(comparisonFlags(request.options));
    syntax.add(ruleFlags(request.options.warmUpSeconds, request.options.thresholds));
    const Path out = invocation.parse(syntax).project;

    // Beside a DIR, --out is where the report goes, as it is for FuzzMeter.
    if (sources.empty())
        sources.push_back(out);
    else if (request.folder.empty() && out != RunOptions().project &&
             !isThere(out / projectFileName))
        request.folder = out;
    std::ranges::transform(sources, std::back_inserter(request.campaigns), placeNamedBy);

    const std::vector<Path> files = writeCampaignReport(request, backends, job);
    Page page;
    page.paragraph(text::campaignReportWritten(files.front()));
    return {Exit::Yes,
            {{"report", pathJson(files.front())}, {"files", arrayOf(files, pathJson)}},
            page};
}

} // namespace assay::cli
