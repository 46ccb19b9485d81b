// Writes a plan as source for one language and fuzzer.
#pragma once

#include "engine/backends.h"
#include "model/message/error.h"
#include "model/plan/place.h"
#include "model/plan/plan.h"

namespace assay {

class Packager;

struct SourceFile {
    std::string name;
    std::string text;
    bool executable = false;
};

// The lines of the harness, from 1 and inclusive, that a part of the plan became.
struct LineSpan {
    Place place;
    int first = 0;
    int last = 0;
};

struct Emitted {
    SourceFile harness;      // self-contained: harness.c, harness.cc or Harness.java
    SourceFile replayDriver; // driver.c or Replay.java
    SourceFile buildScript;  // build.sh
    std::vector<LineSpan> spans;
    std::vector<SourceFile> extras; // for the library's own build, such as a Maven snippet

    // The innermost part of the plan at a line of the harness.
    std::optional<Place> placeAt(int line) const;
};

// The same harness, reporting each call on standard output as engine/explain/trace.h describes.
struct Traced {
    Emitted emitted;
    SourceFile tracer; // is linked beside the replay driver
};

// The emitter cannot express this plan: EMIT.REFUSED.
class EmitRefused : public Error {
public:
    EmitRefused(Message why, Place place)
        : Error(ErrorKind::BadInput, std::move(why)), m_place(std::move(place))
    {
    }

    const Place& place() const { return m_place; }

private:
    Place m_place;
};

class Emitter {
public:
    virtual ~Emitter() = default;

    virtual std::string_view name() const = 0; // for --backend
    virtual bool writes(Language language) const = 0;

    // Pure and quick. It runs no gate, and throws only EmitRefused, however wrong the plan is.
    virtual Emitted emitPlan(const Plan& plan) const = 0;
    virtual Traced emitTraced(const Plan& plan) const = 0;

    // Null if its harnesses cannot be packed for export.
    virtual const Packager* packager() const { return nullptr; }
};

// harness.c, harness.cc for C++, or Harness.java.
std::string harnessFileName(const Target& target);

// The named emitter, or the first that writes the plan's language. Throws EmitRefused if there is
// none for the language, and Error if there is none of that name.
const Emitter& emitterFor(const Plan& plan, const Backends& backends,
                          std::string_view backend = {});

Emitted emitPlan(const Plan& plan, const Backends& backends, std::string_view backend = {});

// Returns the files' absolute paths, the harness first and the script last.
std::vector<Path> writeEmitted(const Emitted& emitted, const Path& folder);

} // namespace assay
