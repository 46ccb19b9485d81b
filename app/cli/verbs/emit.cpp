#include "app/cli/syntax/request_arguments.h"
#include "app/cli/verbs/verb.h"
#include "engine/emit/emitter.h"
#include "model/message/texts/cli.def"
#include "model/message/texts/cli_help.def"

namespace assay::cli {

Answer runEmit(const Invocation& invocation, const Backends& backends, const Job& /*job*/)
{
    Path file;
    std::string backend;
    const RunOptions options = invocation.parse(
        {{planOperand(file)}, {{"--backend", "NAME", text::helpBackend(), into(backend)}}});
    const Plan plan = readPlanOperand(invocation, file);
    const std::vector<Path> files =
        writeEmitted(emitPlan(plan, backends, backend), options.project);

    Page page;
    page.heading(text::cliEmittedHeading(plan.name));
    for (const Path& written : files)
        page.paragraph({written.string()}, 2);
    page.gap();
    page.paragraph({text::cliEmitRunsNoGate(), Tone::Faint});

    return {Exit::Yes,
            {{"harness", pathJson(files.front())}, {"files", arrayOf(files, pathJson)}},
            page};
}

} // namespace assay::cli
