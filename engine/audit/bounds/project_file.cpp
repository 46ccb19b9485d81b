// The sanitizers that an OSS-Fuzz project.yaml leaves out.
#include "engine/audit/bounds/build_files.h"
#include "engine/audit/harness_reader.h"
#include "engine/run/lines.h"
#include "model/message/texts/build_bounds.def"
#include "model/spelling.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace assay::bounds {

Bounds inProjectFile(const ProjectYaml& project)
{
    // Other languages have no choice of sanitizers to speak of.
    if (project.sanitizersLine == 0 || !isAnyOf(project.language, words("", "c", "c++")))
        return {};
    Message hidden;
    for (const auto& [name, what] : {std::pair("address", text::hidesWithoutAddress()),
                                     std::pair("undefined", text::hidesWithoutUndefined()),
                                     std::pair("memory", text::hidesWithoutMemory())}) {
        if (std::ranges::count(project.sanitizers, name) == 0)
            hidden = hidden.empty() ? what : text::hidesBoth(hidden, what);
    }
    if (hidden.empty())
        return {};
    const std::string listed = fmt::to_string(fmt::join(project.sanitizers, ","));
    return {{"sanitizers", listed, {"", project.sanitizersLine}, hidden}};
}

} // namespace assay::bounds
