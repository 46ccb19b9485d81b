// The classes of defect that no live detector reports, and the code that the live ones do not see.
#include "engine/certify/blind_spots/subjects.h"
#include "engine/detectors/canary.h"
#include "engine/run/knobs_in_force.h"
#include "model/message/texts/binary_library.def"
#include "model/message/texts/blind_spots.def"
#include "model/message/texts/certificate.def"
#include "model/message/texts/detectors.def"
#include "model/verdict/wording.h"

#include <algorithm>
#include <fmt/format.h>

namespace assay::blind {
namespace {

struct DefectClass {
    std::string_view id;
    Detector detector;
    Sentence<0> name;
    Sentence<0> whenOff;
};

constexpr std::array defectClasses{
    DefectClass{"memory_errors", Detector::Address, text::defectsMemoryErrors,
                text::blindToMemoryErrors},
    DefectClass{"leaks", Detector::Leak, text::defectsLeaks, text::blindToLeaks},
    DefectClass{"uninitialised_reads", Detector::Memory, text::defectsUninitialisedReads,
                text::blindToUninitialisedReads},
    DefectClass{"undefined_behaviour", Detector::Undefined, text::defectsUndefinedBehaviour,
                text::blindToUndefinedBehaviour}};

const DetectorCheck* checkOf(Detector detector, const Certificate& certificate)
{
    if (!certificate.build)
        return nullptr;
    const std::vector<DetectorCheck>& checks = certificate.build->detectors;
    const auto found = std::ranges::find(checks, detector, &DetectorCheck::detector);
    return found == checks.end() ? nullptr : &*found;
}

// Where no canary was tried the knobs decide, and another entry says so.
bool isLive(Detector detector, const Grounds& grounds)
{
    const DetectorCheck* check = checkOf(detector, grounds.certificate);
    return check ? check->outcome == Outcome::Pass : isAskedFor(detector, grounds.plan.knobs);
}

bool isOff(Detector detector, const Grounds& grounds)
{
    const DetectorCheck* check = checkOf(detector, grounds.certificate);
    return check ? check->account.id == text::detectorOff.id
                 : !isAskedFor(detector, grounds.plan.knobs);
}

// None if it was tried already, or is being.
std::optional<Remedy> runWith(Detector profile, const Grounds& grounds)
{
    if (!isOff(profile, grounds))
        return std::nullopt;
    return Remedy{.advice = text::remedyProfile(wording::of(profile)), .profiles = {profile}};
}

bool valgrindReports(Detector sanitizer, const Knobs& knobs)
{
    return sanitizer == Detector::Memory || (sanitizer == Detector::Leak && knobs.detectLeaks);
}

std::optional<Remedy> remedyFor(Detector sanitizer, const Grounds& grounds)
{
    const bool wouldMislead =
        sanitizer == Detector::Memory && grounds.sight && grounds.sight->foreignCode;
    if (isOff(sanitizer, grounds) && !wouldMislead)
        return runWith(sanitizer, grounds);
    if (sanitizer == Detector::Address || valgrindReports(sanitizer, grounds.plan.knobs))
        return runWith(Detector::Valgrind, grounds);
    return std::nullopt;
}

void addDefectClass(const DefectClass& defects, const Grounds& grounds, Spots& spots)
{
    const Detector sanitizer = defects.detector;
    const bool hasValgrind = isLive(Detector::Valgrind, grounds);
    if (isLive(sanitizer, grounds) ||
        (hasValgrind && valgrindReports(sanitizer, grounds.plan.knobs)))
        return;
    BlindSpot spot{.id = std::string(defects.id),
                   .text = defects.whenOff(),
                   .remedy = remedyFor(sanitizer, grounds)};
    if (hasValgrind && sanitizer == Detector::Address)
        spot.text = text::blindOutsideHeap();
    else if (!isOff(sanitizer, grounds))
        spot.text = text::blindWithoutDetector(defects.name(),
                                               checkOf(sanitizer, grounds.certificate)->account);
    spots.push_back(std::move(spot));
}

void addPointerChecks(Knobs knobs, Spots& spots)
{
    const std::string leftOut = undefinedChecksLeftOut(knobs);
    if (leftOut.empty())
        return;
    knobs.sanitizers.push_back(leftOut);
    spots.push_back({.id = "pointer_checks",
                     .text = text::blindToPointerChecks(leftOut),
                     .remedy = Remedy{text::remedyPointerChecks(), knobs}});
}

void addProfiles(const Grounds& grounds, Spots& spots)
{
    for (const Detector detector : nativeDetectors()) {
        const DetectorCheck* check = checkOf(detector, grounds.certificate);
        if (check && check->inputsRun)
            spots.push_back({"profile_inputs." + std::string(wordFor(detector)),
                             text::blindBeyondProfile(wording::of(detector), *check->inputsRun)});
    }
}

void addBinaryLibrary(const std::vector<std::string>& modules, const Grounds& grounds, Spots& spots)
{
    Message unseen = usesSanitizer(grounds.plan.knobs, "address") ? text::blindInFencedBinary()
                                                                  : text::blindInUnfencedBinary();
    if (isLive(Detector::Valgrind, grounds))
        unseen = text::blindButForValgrind(unseen);
    spots.push_back(
        {.id = "prebuilt_library", .text = unseen, .remedy = runWith(Detector::Valgrind, grounds)});
    spots.push_back(
        {"binary_coverage", text::blindBetweenBlocks(fmt::format("{}", fmt::join(modules, ", ")))});
    spots.push_back({"shipped_without_feedback", text::blindAsShipped()});
}

void addUnwatchedCode(const Grounds& grounds, Spots& spots)
{
    const std::optional<LibrarySight>& sight = grounds.sight;
    const std::optional<Remedy> valgrind = runWith(Detector::Valgrind, grounds);
    const std::optional<BuildRecord>& build = grounds.certificate.build;
    if (build && !build->measuredModules.empty())
        addBinaryLibrary(build->measuredModules, grounds, spots);
    else if (sight ? sight->isPrebuilt : grounds.plan.target.sources.empty())
        spots.push_back({.id = "prebuilt_library",
                         .text = isLive(Detector::Valgrind, grounds)
                                     ? text::blindInPrebuiltButHeap()
                                     : text::blindInPrebuilt(),
                         .remedy = valgrind});
    if (sight) {
        addListed(spots, "uninstrumented_code", text::blindInUncheckedCode, sight->unchecked,
                  valgrind);
        addListed(spots, "detector_settings", text::blindByOverrides, sight->overrides);
    } else if (grounds.certificate.build) {
        spots.push_back({"detectors_unproven", text::blindIfDetectorsDead()});
    }
}

} // namespace

void addDetectorLimits(const Grounds& grounds, Spots& spots)
{
    for (const DefectClass& defects : defectClasses)
        addDefectClass(defects, grounds, spots);
    addPointerChecks(grounds.plan.knobs, spots);
    if (!usesSanitizer(grounds.plan.knobs, "thread"))
        spots.push_back({"data_races", text::blindToRaces()});
    addProfiles(grounds, spots);
    addUnwatchedCode(grounds, spots);
}

} // namespace assay::blind
