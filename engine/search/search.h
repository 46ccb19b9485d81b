// A coverage-guided search over plans, on the interpreter. It makes a few wide harnesses out of the
// composer's moves, and proposes them: the gates still decide. docs/search.md has the method.
#pragma once

#include "engine/search/crash.h"
#include "engine/search/setting.h"

namespace assay::search {

struct WideHarness {
    Plan plan;
    std::vector<std::string> corpus; // it holds the inputs of the findings, too
};

// The first of the crashes of one kind that one function or field led to.
struct KeptCrash {
    Plan plan;
    Cause cause{};
    Message why;
    Fault fault; // with no input
    std::string input;
    bool inputRepeatsIt = true; // or else it needs other draws than the input's own
};

class Search {
public:
    // Links the interpreter, and throws as that does.
    Search(Setting setting, const BuiltLibrary& built, const Backends& backends, const Job& job);
    ~Search();
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    // Only tries each opening, which needs no edges.
    void probe(Seconds time);

    // It ends sooner if it runs out of things to try.
    void run(Seconds time);

    std::size_t harnessCount() const;

    // None if nothing is left of it.
    std::optional<WideHarness> harness(std::size_t index) const;

    // Some that the harnesses' main paths read with no refusal. Only on the JVM is that plain.
    std::vector<std::string> acceptedInputs() const;

    // Judges what the gates found in that harness. True if it had to be changed.
    bool mend(std::size_t index, const Certificate& certificate, const Path& project);

    // Those that no earlier call has given.
    std::vector<KeptCrash> takeCrashes();

    void teach(Api& api) const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace assay::search
