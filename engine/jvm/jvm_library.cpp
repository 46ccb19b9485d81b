#include "engine/jvm/jvm_library.h"

#include "engine/jvm/class_reader.h"
#include "engine/jvm/java_contracts.h"
#include "engine/jvm/jvm_backends.h"
#include "engine/jvm/jvm_reach.h"
#include "engine/jvm/jvm_target.h"
#include "model/api/java_types.h"
#include "model/message/texts/java_api.def"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay {
namespace {

constexpr std::size_t missingClassesNamed = 5;

// One class of each package, which is enough to find the jar by.
Message missingInWords(const std::vector<std::string>& classes)
{
    std::set<std::string> packages;
    std::vector<std::string> named;
    for (const std::string& name : classes) {
        if (named.size() < missingClassesNamed && packages.insert(javaPackageOf(name)).second)
            named.push_back(name);
    }
    const std::string list = fmt::format("{}", fmt::join(named, ", "));
    return named.size() == classes.size() ? verbatim(list)
                                          : text::javaAndMore(list, classes.size() - named.size());
}

void reportMissing(const Library& library, const std::vector<std::string>& missing, const Job& job)
{
    if (missing.empty())
        return;
    int leftOut = 0;
    bool hasEntry = false;
    for (const ApiFunction& each : library.api.functions) {
        if (!isUnderTest(each.function, library.target))
            continue;
        if (!each.uncallable)
            hasEntry = hasEntry || javaInputParameterOf(each.function) != nullptr;
        else if (each.uncallable->id == text::javaUncallableMissing("").id)
            ++leftOut;
    }
    const std::string& name = library.target.name;
    if (!hasEntry && leftOut > 0)
        throw Error(ErrorKind::BadInput,
                    text::javaDependencyMissing(name, missingInWords(missing)));
    job.report(
        progress::Note{text::javaDependencyPartlyMissing(name, missingInWords(missing), leftOut)});
}

void requireChosenClasses(const Library& library)
{
    const auto offers = [&](const std::vector<std::string>& selection) {
        return std::ranges::any_of(library.api.functions, [&](const ApiFunction& each) {
            const std::string& owner = each.function.header;
            return !isJdkClass(owner) && isSelectedClass(owner, selection);
        });
    };
    for (const std::string& chosen : library.target.publicHeaders) {
        if (!offers({chosen}))
            throw Error(ErrorKind::BadInput, text::javaClassUnknown(chosen));
    }
    if (!offers({}))
        throw Error(ErrorKind::BadInput, text::javaNothingPublic(library.target.name));
}

} // namespace

Library readJvmLibrary(Target target, const Backends& backends, const Job& job)
{
    job.stage(text::javaReadingClasses());
    ClassReading reading = backends.jvm->classReader->read(target, job.stop);
    Library library{std::move(target), std::move(reading.api)};
    library.code = std::move(reading.code);
    requireChosenClasses(library);
    reportMissing(library, reading.missingClasses, job);
    addJvmReach(library, reading.bodies, job);
    return library;
}

} // namespace assay
