// The sanitizers that an OSS-Fuzz project.yaml leaves out.
#include "engine/audit/bounds/build_files.h"
#include "engine/run/lines.h"
#include "model/message/texts/build_bounds.def"
#include "model/spelling.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

namespace assay::bounds {
namespace {

// One with settings of its own is a map.
std::vector<std::string> listedIn(const YAML::Node& sanitizers)
{
    std::vector<std::string> names;
    for (const YAML::Node& entry : sanitizers) {
        if (entry.IsScalar())
            names.push_back(entry.Scalar());
        else if (entry.IsMap() && entry.size() > 0)
            names.push_back(entry.begin()->first.Scalar());
    }
    return names;
}

Bounds leftOutOf(const YAML::Node& list, int line)
{
    const std::vector<std::string> listed = listedIn(list);
    Message hidden;
    for (const auto& [name, what] : {std::pair("address", text::hidesWithoutAddress()),
                                     std::pair("undefined", text::hidesWithoutUndefined()),
                                     std::pair("memory", text::hidesWithoutMemory())}) {
        if (std::ranges::count(listed, name) == 0)
            hidden = hidden.empty() ? what : text::hidesBoth(hidden, what);
    }
    if (hidden.empty())
        return {};
    return {{"sanitizers", fmt::to_string(fmt::join(listed, ",")), {"", line}, hidden}};
}

} // namespace

Bounds inProjectFile(const std::string& text, const Path& file)
{
    try {
        const YAML::Node project = YAML::Load(text);
        // Other languages have no choice of sanitizers to speak of.
        if (!project.IsMap() ||
            !isAnyOf(project["language"].as<std::string>("c"), words("c", "c++")))
            return {};
        for (const auto& entry : project) {
            if (entry.first.Scalar() == "sanitizers" && entry.second.IsSequence())
                return leftOutOf(entry.second, entry.first.Mark().line + 1);
        }
        return {};
    } catch (const YAML::Exception& problem) {
        throw Error(ErrorKind::BadInput,
                    text::boundsNotYaml(file, problem.mark.line + 1, problem.msg));
    }
}

} // namespace assay::bounds
