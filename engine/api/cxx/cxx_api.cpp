#include "engine/api/cxx/cxx_api.h"

#include "engine/api/cxx/constructors.h"
#include "engine/api/cxx/exceptions.h"
#include "engine/api/cxx/language_facts.h"
#include "engine/api/cxx/standard_types.h"

namespace assay {
namespace {

std::set<std::string> newInstancesIn(const std::vector<Definitions>& sources,
                                     const CxxDeclarations& cxx)
{
    std::set<std::string> found;
    for (const Definitions& source : sources) {
        for (const std::string& instance : source.instances) {
            if (cxx.templates.contains(instance.substr(0, instance.find('<'))) &&
                !cxx.instances.contains(instance))
                found.insert(instance);
        }
    }
    return found;
}

} // namespace

void completeCxxApi(HeaderReading& headers, const std::vector<Definitions>& sources,
                    const Target& target, const ApiReader& reader, const std::stop_token& stop)
{
    if (target.language != Language::Cxx)
        return;
    if (const auto instances = newInstancesIn(sources, headers.cxx); !instances.empty())
        headers = reader.readHeaders(target, instances, stop);
    learnRetainedArguments(headers, sources);
    addStandardMembers(headers.api);
    learnLanguageFacts(headers.api);
    learnExceptions(headers, sources);
}

} // namespace assay
