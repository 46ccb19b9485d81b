// Asks a project's own build system what it would compile, and how.
#pragma once

#include "engine/jobs/job.h"
#include "engine/target/compile_commands.h"

#include <set>

namespace assay {

class Device;

struct DescribedLibrary {
    std::string name;                  // without `lib` and an extension
    FlagsBySource sources;             // its own
    std::set<std::string> parts;       // the project's other libraries that it is linked from
    std::vector<std::string> linkLibs; // from outside the project, as linker words
    bool isInstalled = false;
    bool isProgram = false; // all that is compiled, where nothing is linked into a library
};

// Every path in it is absolute.
struct BuildDescription {
    std::string system; // `CMake`
    std::string projectName;
    std::vector<DescribedLibrary> libraries;
    std::vector<Path> installedFiles; // where they are before they are installed
};

// Where a project is configured. Its scripts may write anywhere under `work`.
struct BuildPlace {
    Path original;
    Path work;

    Path tree() const { return work / "tree"; } // a copy of the original
    Path build() const { return work / "build"; }
};

class BuildSystems {
public:
    virtual ~BuildSystems() = default;

    // Throws Error(BadInput) if the folder has no build files. It runs and writes nothing.
    virtual void requireProject(const Path& folder) const = 0;

    // Runs the project's scripts on the device, and has them generate what the sources include.
    // Throws Error(BadInput) with their output if they fail, and CannotRun if a tool is missing.
    virtual BuildDescription describe(const BuildPlace& place, const Device& device,
                                      const Job& job) const = 0;
};

} // namespace assay
