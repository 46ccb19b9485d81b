#include "engine/audit/jvm/java_audit.h"

#include "engine/audit/audit.h"
#include "engine/audit/jvm/judge_compiled.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/run/lines.h"
#include "model/message/texts/harness_lift.def"
#include "model/message/texts/java_audit.def"

namespace assay {
namespace {

class JavaAuditor {
public:
    explicit JavaAuditor(const JavaAuditRequest& request) : m_request(request) {}

    std::vector<HarnessAudit> run(const Backends& backends, const Job& job)
    {
        const std::vector<Path> files = candidates();
        if (files.empty())
            return std::move(m_audits);
        job.stage(text::javaAuditing(files.size()));
        std::vector<LiftedFile> read;
        try {
            read = backends.jvm->compiledHarnessReader->read(files, m_request.library, job.stop);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::CannotRun || m_request.needsJdk)
                throw;
            for (const Path& file : files)
                refuse(file, AuditStatus::Unreadable, error.message());
        }
        for (std::size_t index = 0; index < read.size(); ++index) {
            job.throwIfCancelled();
            grade(files[index], std::move(read[index]));
        }
        return std::move(m_audits);
    }

private:
    bool wasNamed(const Path& file) const { return std::ranges::count(m_request.named, file) > 0; }

    // A class file has the entry point's name in plain text, but a jar only the names of its files.
    // Among C and C++ a stray jar, such as a build tool's, is not worth starting Java for.
    bool mayHoldEntry(const Path& file) const
    {
        if (file.extension() == ".jar")
            return m_request.needsJdk || containsAny(readBytes(file), words("Fuzzer", "FuzzTest"));
        return containsAny(readBytes(file, largestHarness),
                           words("fuzzerTestOneInput", "FuzzTest"));
    }

    void refuse(const Path& file, AuditStatus status, Message reason)
    {
        if (status != AuditStatus::NotAHarness || wasNamed(file))
            m_audits.push_back({file, status, std::move(reason)});
    }

    std::vector<Path> candidates()
    {
        std::vector<Path> files;
        std::set<Path> compiled;
        for (const Path& file : m_request.files) {
            std::error_code problem;
            const auto size = std::filesystem::file_size(file, problem);
            try {
                if (!problem && size > largestHarness && file.extension() != ".jar")
                    refuse(file, AuditStatus::TooLarge,
                           text::harnessTooLarge(file, largestHarness / mebibyte));
                else if (wasNamed(file) || mayHoldEntry(file))
                    files.push_back(file);
            } catch (const Error& error) {
                refuse(file, AuditStatus::Unreadable, error.message());
            }
        }
        for (const Path& file : files) {
            if (file.extension() == ".class")
                compiled.insert(file.stem());
        }
        std::erase_if(files, [&](const Path& file) {
            return file.extension() == ".java" && !wasNamed(file) && compiled.contains(file.stem());
        });
        return files;
    }

    void grade(const Path& file, LiftedFile read)
    {
        if (read.failure)
            refuse(file, AuditStatus::DoesNotParse, *read.failure);
        else if (read.harnesses.empty())
            refuse(file, AuditStatus::NotAHarness, text::javaHarnessHasNoEntry(file));
        for (LiftedClass& harness : read.harnesses)
            m_audits.push_back(judgeCompiled(std::move(harness), m_request.library));
    }

    const JavaAuditRequest& m_request;
    std::vector<HarnessAudit> m_audits;
};

} // namespace

bool isJavaHarnessFile(const Path& file)
{
    return isAnyOf(file.extension().string(), words(".class", ".jar", ".java"));
}

std::vector<HarnessAudit> auditJavaHarnesses(const JavaAuditRequest& request,
                                             const Backends& backends, const Job& job)
{
    return JavaAuditor(request).run(backends, job);
}

} // namespace assay
