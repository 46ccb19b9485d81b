// The builds of one subject that the gates replay inputs on, and the names of what they report.
#pragma once

#include "engine/triage/cause.h"
#include "engine/triage/crash_namer.h"
#include "engine/triage/subject.h"
#include "model/api/api.h"

namespace assay {

// A program that is ready to run.
struct LadderBuild {
    const SubjectProgram& program;
    ReplayTarget target;
    CrashNamer& namer;
};

// Several threads may use it at once. Whatever cannot be built throws Error, with the reason.
class LadderRig {
public:
    LadderRig(TriageSubject& subject, IgnoredFrames ignored);

    TriageSubject& subject() const { return m_subject; }
    const Backends& backends() const { return m_subject.backends(); }
    bool isBuiltByAssay() const { return m_subject.harness() != nullptr; }
    bool hasSanitizer(std::string_view name) const;
    bool isSame(const CrashRecord& one, const CrashRecord& other) const;

    // The one that the crashes were found in.
    LadderBuild first(const Job& job);

    // A flavour with no sanitizer has none, even if the target's own flags ask for one.
    LadderBuild build(const Flavour& flavour, const Job& job,
                      const std::optional<Driver>& driver = {},
                      const std::optional<SourceFile>& harness = {});

    // The fork server, with one of Assay's instruments and any more source in the same file.
    Driver driverWith(Instrument instrument, std::string_view more = {}) const;

    // What these headers declare, with contracts from the library's sources. Null if they do not
    // parse.
    const Api* apiOf(const std::vector<std::string>& headers, const Job& job);

private:
    LadderBuild ready(TriageSubject& subject, const SubjectProgram& program);
    TriageSubject& withoutSanitizerFlags(const Job& job);

    TriageSubject& m_subject;
    IgnoredFrames m_ignored;

    std::mutex m_mutex;
    std::unique_ptr<TriageSubject> m_bare;
    std::map<const SubjectProgram*, CrashNamer> m_namers;
    std::mutex m_apisMutex;
    std::map<std::vector<std::string>, std::optional<Api>> m_apis;
};

Flavour plainFlavour(std::string optimisation, std::vector<std::string> moreFlags = {});

} // namespace assay
