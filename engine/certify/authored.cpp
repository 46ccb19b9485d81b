#include "engine/certify/authored.h"

#include "engine/audit/audit.h"
#include "engine/build/evidence.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/project/import_plan.h"
#include "model/file/digest.h"
#include "model/message/texts/auditing.def"
#include "model/message/texts/java_audit.def"

#include <algorithm>

namespace assay {
namespace {

// A copy of the file is compiled, and must still find the headers beside it.
Target targetAround(Target target, const Path& file)
{
    std::erase(target.sources, file.string());
    if (isJvm(target))
        return target;
    if (std::ranges::count(target.includeDirs, file.parent_path().string()) == 0)
        target.includeDirs.push_back(file.parent_path());
    if (file.extension() != ".c")
        target.language = Language::Cxx;
    return target;
}

HarnessAudit liftOf(const Path& file, const Target& target, int jobs, const Backends& backends,
                    const Job& job)
{
    TargetRequest library = requestFor(target);
    std::erase_if(library.headers, [](const std::string& header) { return !isThere(header); });
    if (!isJvm(target))
        library.language.reset(); // the file's own may not be the library's
    std::vector<HarnessAudit> audits = auditHarnesses({{file}, library, jobs}, backends, job);
    if (audits.size() != 1 || audits.front().file != file)
        throw Error(ErrorKind::BadInput, text::authoredNotOneFile(file));
    if (audits.front().status != AuditStatus::Graded)
        throw Error(ErrorKind::BadInput, text::authoredNotGraded(file, audits.front().reason));
    return std::move(audits.front());
}

// A stack names only a line, so one with several calls is left without a step.
std::vector<LineSpan> spansOf(const Plan& lift, const Path& file)
{
    std::multimap<int, std::string> calls;
    for (const Step* step : lift.calls()) {
        if (step->location && step->location->file == file)
            calls.emplace(step->location->line, step->id);
    }
    std::vector<LineSpan> spans;
    for (const auto& [line, id] : calls) {
        if (calls.count(line) == 1)
            spans.push_back({{PlaceKind::Step, id}, line, line});
    }
    return spans;
}

} // namespace

std::map<Gate, Verdict> AuthoredHarness::gatesSettled() const
{
    std::map<Gate, Verdict> settled{{Gate::D11, NotApplicable{text::authoredOneRendering()}}};
    if (!isFaithful)
        settled[Gate::D1] = NotRun{text::authoredCallsUnknown()};
    return settled;
}

void AuthoredHarness::withholdBlame(GateResults& gates) const
{
    for (GateResult& result : gates) {
        if (!isFaithful && result.gate == Gate::D9 && result.outcome() == Outcome::Pass)
            result.verdict = NotRun{text::authoredBlameUnknown()};
    }
}

void AuthoredHarness::nameFileIn(std::vector<Fault>& faults, const Path& copy) const
{
    for (Fault& fault : faults) {
        for (Frame& frame : fault.stack) {
            if (frame.location && frame.location->file == copy)
                frame.location->file = file.path;
        }
    }
}

AuthoredHarness readAuthoredHarness(const Path& given, const Plan& settings, int jobs,
                                    const Backends& backends, const Job& job)
{
    const Path file = absolutePath(given);
    if (isJvm(settings.target) && file.extension() != ".java")
        throw Error(ErrorKind::BadInput, text::authoredNeedsJavaSource(file));
    const std::string bytes = readBytes(file, largestHarness);
    const Target target = targetAround(settings.target, file);
    HarnessAudit audit = liftOf(file, target, jobs, backends, job);
    AuthoredHarness authored{.file = {file, sha256(bytes)},
                             .lift = std::move(audit.plan),
                             .emitted = {.harness = {file.filename(), bytes}},
                             .staticGates = std::move(audit.gates),
                             .isFaithful = audit.isTrusted()};
    Plan& lift = authored.lift;
    lift.name = settings.name;
    lift.target = target;
    lift.platforms = settings.platforms;
    lift.knobs = settings.knobs;
    if (authored.isFaithful)
        authored.emitted.spans = spansOf(lift, file);
    authored.staticGates.push_back({Gate::Emit, NotApplicable{text::authoredNotEmitted()}});
    return authored;
}

Emitted authoredSources(const FileDigest& file, const Target& target, const Backends& backends)
{
    if (digestOfFile(file.path) != file.sha256)
        throw Error(ErrorKind::BadInput, text::authoredChanged(file.path));
    Emitted emitted = emitPlan({.name = "authored", .target = target}, backends);
    emitted.harness.text = readBytes(file.path);
    if (isJvm(target))
        emitted.harness.name = Path(file.path).filename(); // as its class is named
    emitted.spans.clear();
    return emitted;
}

} // namespace assay
