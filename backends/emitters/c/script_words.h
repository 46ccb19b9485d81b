// A target's flags and files as shell text, for each script that builds it.
#pragma once

#include "engine/export/packager.h"

namespace assay::source {

// Each piece starts with a space, or is empty. A relocated path is spelled from `$source_root` or
// `$here`, and all else is quoted.
class ScriptWords {
public:
    ScriptWords(const Target& target, const Relocation& relocation)
        : m_target(target), m_relocation(relocation)
    {
    }

    std::string sharedFlags() const; // what every compile takes
    std::string harnessFlags() const;
    std::string driverFlags() const;
    std::string libraries() const; // what follows the objects in a link

    // The flags that only this source takes, and then its path.
    std::string sourceWords(const std::string& source) const;

    std::string archiveLine() const; // gathers "$objects"/library*.o

private:
    std::string quoted(const std::string& word) const;
    std::string more(const std::vector<std::string>& words) const;

    const Target& m_target;
    const Relocation& m_relocation;
};

// libFuzzer's flags for the plan's limits, as names and values.
std::vector<std::pair<std::string, std::string>> fuzzerLimits(const Knobs& knobs);

} // namespace assay::source
