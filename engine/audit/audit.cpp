#include "engine/audit/audit.h"

#include "engine/api/contracts/contracts.h"
#include "engine/audit/judge.h"
#include "engine/audit/jvm/java_audit.h"
#include "engine/jobs/parallel.h"
#include "engine/jvm/jvm_target.h"
#include "engine/ordering.h"
#include "engine/target/resolve.h"
#include "engine/target/source_folder.h"
#include "model/message/texts/harness_lift.def"

#include <atomic>
#include <mutex>

namespace assay {
namespace {

namespace fs = std::filesystem;

std::set<Path> filesUnder(const std::vector<Path>& paths)
{
    std::set<Path> files;
    for (const Path& given : paths) {
        const Path path = absolutePath(given);
        std::error_code problem;
        if (!isThere(path))
            throw Error(ErrorKind::BadInput, text::harnessNotThere(given));
        if (!fs::is_directory(path, problem))
            files.insert(path);
        for (fs::recursive_directory_iterator
                 each(path, fs::directory_options::skip_permission_denied, problem),
             end;
             !problem && each != end; each.increment(problem)) {
            std::error_code ignored;
            if (each->path().filename() == ".git")
                each.disable_recursion_pending();
            else if ((isSourceFile(each->path()) || isJavaHarnessFile(each->path())) &&
                     each->is_regular_file(ignored))
                files.insert(each->path());
        }
    }
    return files;
}

SourceEncoding encodingOf(std::string_view bytes, std::string_view text)
{
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return SourceEncoding::Utf16;
    return bytes.ends_with(text) ? SourceEncoding::Utf8 : SourceEncoding::Latin1;
}

// Some projects compile their `.c` harnesses as C++.
bool isCxx(const Path& file, std::string_view text)
{
    return file.extension() != ".c" || (text.find("extern \"C\"") != std::string_view::npos &&
                                        text.find("__cplusplus") == std::string_view::npos);
}

class Auditor {
public:
    Auditor(const AuditRequest& request, const Backends& backends, const Job& job)
        : m_request(request)
    {
        TargetRequest named = isJvm(request.target) ? TargetRequest() : request.target;
        if (named.headers.empty()) {
            named.name = named.name.empty() ? "library" : named.name;
            m_library.target = resolveNamedTarget(named).target;
        } else {
            m_library = readLibrary(named, request.jobs, backends, job);
        }
    }

    HarnessAudit audit(const Path& file, HarnessSession& session, const std::stop_token& stop) const
    {
        HarnessAudit audit{.file = file};
        const auto refuse = [&](AuditStatus status, Message reason) {
            audit.status = status;
            audit.reason = std::move(reason);
            return audit;
        };
        std::error_code problem;
        if (const auto size = fs::file_size(file, problem); !problem && size > largestHarness)
            return refuse(AuditStatus::TooLarge,
                          text::harnessTooLarge(file, largestHarness / mebibyte));
        AuditStatus ifFailing = AuditStatus::Unreadable;
        try {
            const std::string bytes = readBytes(file, largestHarness);
            std::string text = decodeText(bytes);
            audit.encoding = encodingOf(bytes, text);
            if (text.find(parsed::entryName) == std::string::npos &&
                text.find("PROTO_FUZZER") == std::string::npos)
                return refuse(AuditStatus::NotAHarness, text::harnessHasNoEntry(file));
            ifFailing = AuditStatus::DoesNotParse;
            const bool cxx = isCxx(file, text);
            const parsed::File code =
                session.read({file.string(), std::move(text), cxx, m_request.usesInstalledHeaders,
                              compileFlags(m_library.target), m_library.target.publicHeaders},
                             stop);
            if (!code.firstError.empty())
                return refuse(ifFailing, text::harnessDoesNotParse(file, code.firstError));
            if (code.entry < 0)
                return refuse(AuditStatus::NotAHarness, text::harnessHasNoEntry(file));
            grade(code, cxx, audit, stop);
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::CannotRun && ifFailing != AuditStatus::Unreadable)
                throw;
            return refuse(ifFailing, error.message());
        }
        return audit;
    }

private:
    // From the declarations that the harness includes, unless the library itself was read.
    Api contractsFor(const parsed::File& code) const
    {
        Library declared{m_library.target, code.api};
        declared.target.sources.clear();
        learnContracts(declared, {});
        for (ApiFunction& each : declared.api.functions) {
            if (const ApiFunction* read = m_library.api.function(each.function.key()))
                each = *read;
        }
        return std::move(declared.api);
    }

    void grade(const parsed::File& code, bool cxx, HarnessAudit& audit,
               const std::stop_token& stop) const
    {
        HarnessLift lift = liftHarness(code, contractsFor(code), cxx, stop);
        Plan& plan = lift.plan;
        plan.name = audit.file.stem().string();
        plan.producer = "audit";
        plan.notes = inWords(text::harnessNotes(audit.file.filename()));
        plan.target = m_library.target;
        if (cxx)
            plan.target.language = Language::Cxx;
        audit.status = AuditStatus::Graded;
        audit.entryLine = code.routines[code.entry].body.line;
        audit.missingHeaders = code.missingHeaders;
        audit.notUnderstood = lift.notUnderstood;
        audit.guesses = lift.guesses;
        for (auto* notes : {&audit.notUnderstood, &audit.guesses})
            sortStably(*notes, [](const LineNote& note) { return note.location.line; });
        audit.fidelity = audit.notUnderstood.empty() ? Fidelity::High : Fidelity::Low;
        judgeLift(lift, audit);
        audit.plan = std::move(plan);
    }

    const AuditRequest& m_request;
    Library m_library;
};

std::vector<HarnessAudit> auditNative(const std::vector<Path>& files, const AuditRequest& request,
                                      const Backends& backends, const Job& job,
                                      const AuditSink& onFile)
{
    const Auditor auditor(request, backends, job);
    std::vector<HarnessAudit> audits(files.size());
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    std::mutex reporting;
    const int workers = workerCount(request.jobs);
    inParallel(workers, workers, job.stop, [&](std::size_t, const std::stop_token& stop) {
        const std::unique_ptr<HarnessSession> session = backends.harnessReader->open();
        for (std::size_t at = next++; at < files.size() && !stop.stop_requested(); at = next++) {
            audits[at] = auditor.audit(files[at], *session, stop);
            const std::scoped_lock lock(reporting);
            job.stage(text::harnessReading(files[at].filename()),
                      static_cast<double>(++done) / static_cast<double>(files.size()));
            if (onFile)
                onFile(audits[at]);
        }
    });
    job.throwIfCancelled();
    return audits;
}

} // namespace

std::vector<HarnessAudit> auditHarnesses(const AuditRequest& request, const Backends& backends,
                                         const Job& job, const AuditSink& onFile)
{
    std::vector<Path> native;
    JavaAuditRequest java{.library = {.name = "library", .language = Language::Jvm}};
    for (const Path& file : filesUnder(request.paths))
        (isJavaHarnessFile(file) ? java.files : native).push_back(file);
    std::ranges::transform(request.paths, std::back_inserter(java.named), absolutePath);
    java.needsJdk = native.empty() || isJvm(request.target);
    if (isJvm(request.target))
        java.library = resolveNamedTarget(request.target).target;

    std::vector<HarnessAudit> audits = auditNative(native, request, backends, job, onFile);
    for (HarnessAudit& each : auditJavaHarnesses(java, backends, job)) {
        if (onFile)
            onFile(each);
        audits.push_back(std::move(each));
    }
    sortStably(audits, [](const HarnessAudit& each) { return each.file; });
    return audits;
}

} // namespace assay
