// What D10 and D11 share: a sample of inputs, and the edges that each takes, named so that two
// processes or two programs can be compared.
#pragma once

#include "engine/dynamic_gates/edges.h"
#include "engine/run/fuzzer.h"

#include <unordered_map>

namespace assay {

struct CodeMap;
struct HarnessTrial;

struct InputSample {
    std::vector<std::string> inputs; // shortest first; the harness has run each with no crash
    Seconds time{};                  // for all of them
    std::optional<Message> whyUnusable;
};

// A few dozen quick inputs from all over the corpus. It picks them the first time that it is asked.
const InputSample& sampleOf(HarnessTrial& trial);

// 0, 1, ... count - 1.
std::vector<std::size_t> inOrder(std::size_t count);

// The first of each pair is a warm-up: it pays for whatever the input sets up lazily.
std::vector<std::size_t> eachTwice(const std::vector<std::size_t>& order);

const std::string& symbolOf(const Function& function);

// On the harness's own build, or on the JVM on the planted copy. Its faults go into the log.
TrackedRun trackHarness(HarnessTrial& trial, const Itinerary& itinerary);

// The edges of each execution of one process.
using EdgeTrail = std::vector<EdgeSet>;
using EdgeBag = std::set<EdgeSet::value_type>;

void addDifference(const EdgeSet& left, const EdgeSet& right, EdgeBag& into);

// Execution by execution, as far as both go.
void addDifference(const EdgeTrail& left, const EdgeTrail& right, EdgeBag& into);

EdgeBag without(const EdgeBag& edges, const EdgeBag& excused);

// A library's last error, a pool or the alignment of a buffer moves a few edges, and no more.
bool isMuchOf(std::size_t differing, std::size_t covered);

class EdgeNumbers {
public:
    explicit EdgeNumbers(const HarnessTrial& trial);

    // For comparing programs, which may each run another copy of one function: the object's own,
    // which counts no edges, or another variant of a destructor.
    void leaveOutCopiesIn(const Program& program, const Plan& plan);

    EdgeTrail trailOf(const TrackedRun& track, const Path& program);

    // The symbol of the function that starts with this edge, if one does.
    std::optional<std::string> functionEnteredBy(EdgeSet::value_type edge) const;

    // The functions that hold these edges, each as a failed exhibit.
    ExhibitList functionsOf(const EdgeBag& edges, Message title) const;

private:
    struct Numbered {
        std::string symbol;
        CodeAddress address;
    };
    using ByOffset = std::unordered_map<std::int64_t, std::uint32_t>;
    const ByOffset& functionsIn(const Path& program);
    void numberModuleFunctions(const TrackedRun& track);
    void numberJavaMethods(const TrackedRun& track);
    std::vector<Frame> framesOf(const std::vector<Numbered>& functions) const;

    const Toolchain& m_toolchain;
    std::vector<Path> m_modules; // of a library with no source
    ByOffset m_inModules;        // or Java's methods: what is numbered alike in every program
    std::shared_ptr<const CodeMap> m_code; // of a library on the JVM
    std::stop_token m_stop;
    std::set<std::string> m_leftOut;
    bool m_leavesOutDestructors = false;
    std::vector<Numbered> m_functions;
    std::unordered_map<std::string, std::uint32_t> m_bySymbol;
    std::map<Path, ByOffset> m_programs;
};

} // namespace assay
