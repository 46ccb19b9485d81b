#include "engine/doctor/doctor.h"

#include "app/cli/output/tool_json.h"
#include "app/cli/verbs/verb.h"
#include "model/message/texts/cli.def"

namespace assay::cli {
namespace {

Row toolRow(const ToolStatus& tool)
{
    if (tool.present)
        return {Span(tool.name), {text::cliPresent(), Tone::Good}, Span(tool.version)};
    return {Span(tool.name),
            {text::cliMissing(), tool.required ? Tone::Bad : Tone::Caution},
            tool.package.empty() ? tool.costIfAbsent
                                 : text::cliCostAndPackage(tool.costIfAbsent, tool.package)};
}

} // namespace

Answer runDoctor(const Invocation& invocation, const Backends& backends, const Job& job)
{
    invocation.parse();
    const Diagnosis diagnosis = doctor(backends, job);

    std::vector<Row> rows;
    std::ranges::transform(diagnosis.tools, std::back_inserter(rows), toolRow);
    Page page;
    page.heading(text::cliToolsHeading(diagnosis.platform));
    page.table({{}, {}, {}}, std::move(rows), 2);
    page.gap();
    page.paragraph(diagnosis.canCertify() ? Span(text::cliCanCertify(), Tone::Good)
                                          : Span(text::cliCannotCertify(), Tone::Bad));

    return {yesIf(diagnosis.canCertify()),
            {{"platform", diagnosis.platform},
             {"can_certify", diagnosis.canCertify()},
             {"tools", arrayOf(diagnosis.tools, toolJson)}},
            page};
}

} // namespace assay::cli
