// A reader of bytecode, asked to lift Jazzer harnesses into plans. It loads none of their classes.
#pragma once

#include "engine/audit/harness_lift.h"

namespace assay {

struct CatchClause {
    SourceLocation location;
    bool isSelective = false; // it may throw or report what it caught
};

// One `fuzzerTestOneInput` or `@FuzzTest` method, with its set-up and its helpers.
struct LiftedEntry {
    Plan plan; // with no name or target. The ids of its resources are the source's names, if known
    SourceLocation location;
    std::vector<LineNote> notUnderstood;
    std::vector<LineNote> guesses;
    Arrival arrival = Arrival::Never;
    std::set<std::string> fedCalls; // steps that are given input, or an object that has seen some
    std::set<std::string> handedOn; // resources that something else may close
    std::map<std::pair<std::string, std::string>, CatchClause> clauses; // by attempt and class
};

struct LiftedClass {
    std::string className;
    Path file;      // the one that was named; in a jar, `x.jar!/a/b/C.class`
    Path classPath; // the jar or folder that holds it; empty if it came as source
    std::vector<LiftedEntry> entries;
    std::vector<std::string> missingClasses; // whose methods it calls
};

struct LiftedFile {
    std::vector<LiftedClass> harnesses;
    std::optional<Message> failure;
};

class CompiledHarnessReader {
public:
    virtual ~CompiledHarnessReader() = default;

    // One result for each class file, jar or .java file. `library` may have no sources. Throws
    // Error(CannotRun) with no JDK, and Error(BadInput) if the library cannot be read.
    virtual std::vector<LiftedFile> read(const std::vector<Path>& files, const Target& library,
                                         const std::stop_token& stop) const = 0;
};

} // namespace assay
