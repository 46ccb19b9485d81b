// What neither the JVM's own checks nor Jazzer's sanitizers report, and the code that they do not
// see into.
#include "engine/certify/blind_spots/subjects.h"
#include "model/api/java_types.h"
#include "model/message/texts/blind_spots.def"
#include "model/message/texts/jvm_gates.def"

#include <set>

namespace assay::blind {
namespace {

// Each class once, at the first attempt that catches it.
void addCaughtExceptions(const Plan& plan, Spots& spots)
{
    std::set<std::string> seen;
    std::vector<Exhibit> caught;
    for (const Step* step : allSteps(plan.body)) {
        const auto* attempt = std::get_if<Attempt>(&step->action);
        if (attempt == nullptr)
            continue;
        for (const std::string& name : attempt->catches) {
            if (seen.insert(javaSourceName(name)).second)
                caught.push_back(
                    {.what = verbatim(javaSourceName(name)), .place = {PlaceKind::Step, step->id}});
        }
    }
    addListed(spots, "caught_exceptions", text::blindToCaught, std::move(caught));
}

void addDeadDetectors(const BuildRecord& build, Spots& spots)
{
    if (build.detectors.empty())
        spots.push_back({"detectors_unproven", text::blindIfDetectorsDead()});
    for (const DetectorCheck& check : build.detectors) {
        const bool isOfHooks = check.detector == Detector::JazzerSanitizers;
        if (check.outcome != Outcome::Pass)
            spots.push_back({isOfHooks ? "injections" : "exceptions",
                             text::blindWithoutDetector(isOfHooks ? text::defectsInjections()
                                                                  : text::defectsExceptions(),
                                                        check.account)});
    }
}

} // namespace

void addJvmLimits(const Grounds& grounds, Spots& spots)
{
    if (grounds.sight) {
        addListed(spots, "native_code", text::blindInNativeCode, grounds.sight->nativeCode);
        addListed(spots, "uninstrumented_code", text::blindInDependencies,
                  grounds.sight->unchecked);
    } else {
        spots.push_back({"native_code_unread", text::blindIfNativeCode()});
    }
    addCaughtExceptions(grounds.plan, spots);
    if (grounds.certificate.build)
        addDeadDetectors(*grounds.certificate.build, spots);
    spots.insert(spots.end(), {{"exceptions_inside", text::blindToCaughtInside()},
                               {"logic_errors", text::blindToWrongResults()},
                               {"other_sinks", text::blindAtOtherSinks()},
                               {"resource_leaks", text::blindToSlowLeaks()},
                               {"data_races", text::blindToJavaRaces()},
                               {"other_jvms", text::blindOnOtherJvms()}});
}

} // namespace assay::blind
