#include "engine/jvm/jvm_target.h"

#include "model/api/java_types.h"

namespace assay {

bool isJvm(const TargetRequest& request)
{
    const auto isJava = [](const std::string& path) {
        return path.ends_with(".jar") || path.ends_with(".java");
    };
    return request.language == Language::Jvm || !request.classPath.empty() ||
           !request.javaClasses.empty() || std::ranges::any_of(request.headers, isJava) ||
           std::ranges::any_of(request.sources, isJava);
}

bool isUnderTest(const Function& function, const Target& target)
{
    return !isJdkClass(function.header) && isSelectedClass(function.header, target.publicHeaders);
}

} // namespace assay
