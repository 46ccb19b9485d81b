// The part of the harness reader that needs yaml-cpp and no compiler.
#include "backends/clang/clang_harness_reader.h"
#include "model/message/texts/build_bounds.def"

#include <yaml-cpp/yaml.h>

namespace assay {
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

} // namespace

ProjectYaml ClangHarnessReader::readProjectYaml(const std::string& text, const Path& file) const
{
    try {
        const YAML::Node document = YAML::Load(text);
        if (!document.IsMap())
            return {};
        ProjectYaml project{document["language"].as<std::string>("")};
        for (const auto& entry : document) {
            if (entry.first.Scalar() == "sanitizers" && entry.second.IsSequence()) {
                project.sanitizers = listedIn(entry.second);
                project.sanitizersLine = entry.first.Mark().line + 1;
            }
        }
        return project;
    } catch (const YAML::Exception& problem) {
        throw Error(ErrorKind::BadInput,
                    text::boundsNotYaml(file, problem.mark.line + 1, problem.msg));
    }
}

} // namespace assay
