// What a triage runs its inputs on: a plan, a harness source, or a program that the user built.
#pragma once

#include "engine/run/replayer.h"
#include "model/finding/origin.h"

#include <mutex>

namespace assay {

class Builds;
class ExceptionRulings;

// A program of the subject's that is ready to be given inputs.
struct SubjectProgram {
    Program program; // of one that the user built, only the file is known
    Feeding feeding = Feeding::ForkServer;
    const BuiltLibrary* library = nullptr; // null if the user built it
    const ReplayTarget* abroad = nullptr;  // how it is run, if it is another platform's
};

// The program, which lives as long as its subject, or why there can be none.
using ProgramOrWhyNot = std::variant<const SubjectProgram*, Message>;

// Builds nothing until it is asked, and nothing twice. Several threads may use it at once.
class TriageSubject {
public:
    // To replay a finding, pass its origin; to try other sources, change that origin's target.
    // Throws Error if the plan cannot be read or emitted.
    TriageSubject(FindingOrigin origin, Backends backends, const Path& cacheFolder, int workers);
    ~TriageSubject();

    const FindingOrigin& origin() const { return m_origin; }
    const Backends& backends() const { return m_backends; }
    const Path& scratchParent() const { return m_scratchParent; }

    const Plan* plan() const;          // null unless it is a plan
    const Emitted* emitted() const;    // likewise
    const SourceFile* harness() const; // null unless Assay builds it

    ExceptionRulings& rulings() const { return *m_rulings; } // on faults of Java code

    // The one that crashes are first replayed in: the knobs' sanitizers, and no edges counted.
    Flavour flavour() const;

    // In that flavour, or the user's own program. Throws Error if it does not build, or is a log.
    const SubjectProgram& program(const Job& job);

    // Linked with the fork server, unless another driver is given. Another harness may stand in for
    // the subject's. A build that fails, or a missing tool, is a reason; only Cancelled is thrown.
    ProgramOrWhyNot programIn(const Flavour& flavour, const Job& job,
                              const std::optional<Driver>& driver = {},
                              const std::optional<SourceFile>& harness = {});

    // For Replayer::open. The knobs' sanitizers are those that the program was built with.
    ReplayTarget replayTarget(const SubjectProgram& program) const;

    // The origin, with a record of the build that program() made.
    FindingOrigin recordedOrigin(const Job& job);

private:
    struct Slot;

    const SubjectProgram& build(const Flavour& flavour, const Driver& driver,
                                const SourceFile& harness, const Job& job);

    FindingOrigin m_origin;
    Backends m_backends;
    std::optional<Plan> m_plan;
    std::optional<Emitted> m_emitted;
    std::optional<SourceFile> m_harness;
    SubjectProgram m_usersOwn;
    std::unique_ptr<Builds> m_builds;
    Path m_scratchParent;
    std::unique_ptr<ExceptionRulings> m_rulings;

    std::mutex m_mutex;
    std::map<std::string, std::unique_ptr<Slot>> m_slots;
};

} // namespace assay
