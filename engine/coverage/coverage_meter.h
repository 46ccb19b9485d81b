// Counts how often each part of a library's sources runs.
#pragma once

#include "engine/build/toolchain.h"
#include "engine/run/device.h"

#include <span>

namespace assay {

struct TextPoint { // both from 1
    int line = 0;
    int column = 0;

    auto operator<=>(const TextPoint&) const = default;
};

struct CountedRegion {
    TextPoint start;
    TextPoint end; // just past it
    std::uint64_t count = 0;
    bool isArm = false;   // control comes to it by a branch: a body, or what follows an early exit
    bool inMacro = false; // it is then placed where the macro is used
};

// JaCoCo tells how many of a line's ways were taken, and not which. They come in pairs, and the odd
// one of a switch has only `timesTrue`.
enum class Ways { TrueAndFalse, TwoUnnamed, One };

struct CountedBranch {
    TextPoint start; // of its condition or case label
    TextPoint end;
    std::uint64_t timesTrue = 0;
    std::uint64_t timesFalse = 0;
    bool inMacro = false;
    Ways ways = Ways::TrueAndFalse;
};

// One of several at the same place, if it is an instance of a template.
struct CountedFunction {
    std::string name; // demangled
    std::string linkName;
    std::string file;
    TextPoint start; // of its body
    TextPoint end;
    std::uint64_t calls = 0;
    std::vector<CountedRegion> regions;
    std::vector<CountedBranch> branches;
};

using LineCounts = std::map<int, std::uint64_t>; // of the lines that hold code

struct Counts {
    std::vector<CountedFunction> functions;
    std::map<std::string, LineCounts> lines; // by file
    bool onlyOfLibrary = false; // so every file counts, even one whose source is not at hand
};

struct Replay {
    Program program;
    Path folder;                       // where it ran, and left its counts
    std::vector<std::size_t> cutShort; // the inputs that crashed, hung or ended the process
};

// Throws Error(CannotRun), naming the package, if a tool is missing.
class CoverageMeter {
public:
    virtual ~CoverageMeter() = default;

    // For a library that was built with Flavour::countsRegions. It checks for the tools, too.
    virtual Driver driver(const BuiltLibrary& library) const = 0;

    // In `folder`, which the caller owns, adding to the counts that are there. What an input ran
    // before it crashed is counted.
    virtual Replay replay(const Device& device, const Program& program,
                          std::span<const Path> inputs, const Path& folder, Seconds timeEach,
                          const std::stop_token& stop) const = 0;

    // Summed over the replays, for all of the library's sources, linked or not.
    virtual Counts read(const BuiltLibrary& library, std::span<const Replay> replays,
                        const std::stop_token& stop) const = 0;
};

} // namespace assay
