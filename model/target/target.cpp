#include "model/target/target.h"

namespace assay {

std::vector<std::string> compileFlags(const Target& target)
{
    std::vector<std::string> flags;
    flags.reserve(target.includeDirs.size() + target.cflags.size());
    for (const std::string& folder : target.includeDirs)
        flags.push_back("-I" + folder);
    flags.insert(flags.end(), target.cflags.begin(), target.cflags.end());
    return flags;
}

std::vector<std::string> compileFlags(const Target& target, const std::string& source)
{
    // A source's own flags come first, so that its private headers win the search.
    const auto own = target.sourceFlags.find(source);
    auto flags = own == target.sourceFlags.end() ? std::vector<std::string>() : own->second;
    const std::vector<std::string> shared = compileFlags(target);
    flags.insert(flags.end(), shared.begin(), shared.end());
    return flags;
}

} // namespace assay
