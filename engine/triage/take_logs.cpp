#include "engine/triage/take_logs.h"

#include "engine/jvm/judge_exception.h"
#include "model/file/digest.h"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/triage.def"
#include "model/version.h"

#include <algorithm>

namespace assay {
namespace {

// A log is someone else's text, and may name a pipe or a device as a module.
std::string moduleHere(const std::string& module, const Path& program)
{
    std::error_code ignored;
    if (!program.empty() && Path(module).filename() == program.filename())
        return program;
    return std::filesystem::is_other(module, ignored) ? Path("/nowhere") / Path(module).filename()
                                                      : Path(module);
}

void pointAtThisMachine(Report& report, const Path& program)
{
    for (RawStack* stack : {&report.stack, &report.freedBy, &report.allocatedBy}) {
        for (CodeAddress& address : *stack) {
            if (!report.names.contains(address))
                address.module = moduleHere(address.module, program);
        }
    }
}

std::optional<SourceLocation> placeOfTop(const CrashRecord& crash)
{
    const auto top = std::ranges::find_if(
        crash.stack, [](const OwnedFrame& frame) { return frame.owner != Owner::Runtime; });
    if (top == crash.stack.end() || !top->frame.location)
        return std::nullopt;
    return SourceLocation{Path(top->frame.location->file).filename(), top->frame.location->line};
}

// UBSan often speaks of an access just before that access ends the run.
bool onlyHeralds(const CrashRecord& crash, const CrashRecord& next)
{
    return crash.reporter == Reporter::Ubsan && !crash.detail.empty() &&
           next.reporter != Reporter::Ubsan && placeOfTop(crash) &&
           placeOfTop(crash) == placeOfTop(next);
}

} // namespace

void takeLog(TriageRun& run, const GivenLog& log, const Path& program)
{
    std::vector<Report> reports = parseLog(log.text);
    const Message name = log.file.empty() ? text::logPasted() : verbatim(log.file);
    if (reports.empty()) {
        run.result.passedOver.push_back({log.file, text::logHasNoReport(name)});
        return;
    }
    for (Report& report : reports)
        pointAtThisMachine(report, program);
    std::vector<CrashRecord> records =
        CrashNamer(*run.backends.toolchain, {}, nullptr).recordsOf(reports, run.job.stop);

    std::vector<CrashingInput> crashes;
    std::set<std::string> seen;
    for (std::size_t index = 0; index < records.size(); ++index) {
        CrashRecord& crash = records[index];
        if (crash.faultClass == FaultClass::Exception && judgeException(crash).isRefusal) {
            run.remark(text::logRefused(name, judgeException(crash).why));
            continue;
        }
        FindingInput input{
            .sha256 = sha256(crash.report), .size = std::ssize(crash.report), .isLog = true};
        const bool heralds = index + 1 < records.size() && onlyHeralds(crash, records[index + 1]);
        if (heralds || !seen.insert(input.sha256).second)
            continue;
        input.kept = run.store.keepFile(crash.report);
        if (!log.file.empty())
            input.sources = {log.file};
        crashes.push_back({std::move(input), std::move(crash)});
    }
    run.file({.name = log.file.filename(),
              .file = log.file,
              .platform = log.platform,
              .assayVersion = std::string(assayVersion())},
             crashes);
}

} // namespace assay
