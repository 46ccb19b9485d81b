#include "ui/theme/window_advice.h"

#include "model/message/texts/batch.def"
#include "model/message/texts/build.def"
#include "model/message/texts/closed.def"
#include "model/message/texts/desktop_runs.def"
#include "model/message/texts/devices.def"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/import.def"
#include "model/message/texts/interpret.def"
#include "model/message/texts/java_api.def"
#include "model/message/texts/jvm_findings.def"
#include "model/message/texts/mobile.def"
#include "model/message/texts/patch.def"
#include "model/message/texts/platforms.def"
#include "model/message/texts/process.def"
#include "model/message/texts/statistics.def"
#include "model/message/texts/target.def"

#include <QCoreApplication>

#include <map>

namespace assay::ui {
namespace {

struct Advice {
    Q_DECLARE_TR_FUNCTIONS(Advice)

public:
    static std::map<std::string_view, QString> patterns();
    static std::map<std::string_view, QString> patternsOnPrograms();
    static std::map<std::string_view, QString> patternsOnDevices();
    static std::map<std::string_view, QString> patternsOnPatches();
};

std::map<std::string_view, QString> Advice::patterns()
{
    return {
        {text::noCampaignFitted.id, tr("It got no campaign. Run for longer, or certify it.")},
        {text::stopFuzzerUnknown.id,
         tr("The rules were published for AFL++, and a CSV file does not name its fuzzer.")},
        {text::saturationNoTrials.id, tr("There is no trial with samples to try the rules on.")},
        {text::javaHarnessNoLibrary.id,
         tr("No library was named for %1. Open a project whose target is its jar.")},
        {text::toolFailed.id, tr("%1 failed. Check the tools under Target > This machine.")},
        {text::notASource.id,
         tr("Compiling %1 gave no object file. In Edit target, name only C, C++ and assembly files "
            "as sources, and the rest under Link libraries.")},
        {text::sourceDoesNotCompile.id,
         tr("%1 does not compile. In Edit target, give it the include folders, defines or compile "
            "commands that it needs, or leave it out.")},
        {text::harnessDoesNotStart.id,
         tr("The harness ended before it ran any input. Check that its shared libraries can be "
            "found, and look under Target > This machine.")},
        {text::validInputNone.id,
         tr("No valid input was given, and none was found beside the library. In Edit target, name "
            "a folder of them under Seeds.")},
        {text::campaignPrebuiltFix.id, tr("Give the library's sources in Edit target")},
        {text::faultOfLibraryFix.id,
         tr("Read the report in the certificate, and choose Run > Try the Fault's Input")},
        {text::processNoResources.id, tr("No process can be started: %1. Close other programs.")},
        {text::headerIsFolder.id, tr("%1 is a folder. Name the library's public header inside it, "
                                     "and give the folder under Sources.")},
        {text::javaNoLibrary.id,
         tr("No Java library was named. Name its jar, its folder of classes or its .java files.")},
        {text::importNoBuildSystem.id,
         tr("%1 has no CMakeLists.txt, meson.build, configure script or Makefile. Import the "
            "folder that has one, or name the library's header and give the folder under "
            "Sources.")},
        {text::importTooLarge.id,
         tr("%1 holds more than %2 files or %3 MB, which is too much to copy. Clear Import from, "
            "and name the library's Headers and Sources.")},
        {text::importFailed.id,
         tr("%2 could not configure %1. Install what its output asks for, or configure it yourself "
            "and give its Headers and Compile commands instead.")},
        {text::importTimedOut.id, tr("%2 took more than %3 seconds on %1. Configure it yourself, "
                                     "and give its Headers and Compile commands instead.")},
        {text::importNoLibrary.id, tr("%2 compiles no C or C++ library in %1. Clear Import from, "
                                      "and name the library's Headers and any Sources.")},
        {text::importUnknownLibrary.id,
         tr("%1 builds no library named %2. Give the target one of these as its Name: %3.")},
        {text::importNoHeader.id,
         tr("No public header of the library %2 was found in %1. Name it under Headers.")},
        {text::importOthers.id,
         tr("The project also builds %1. To take one, make a new target with that Name.")},
        {text::interpreterFailed.id,
         tr("The interpreter for %1 ended before its work was done. Check the free memory and "
            "space, and look under Target > This machine.")},
        {text::interpretUnknownPart.id,
         tr("The plan refers to “%1”, which it does not have, or which is of the wrong kind. Look "
            "in its Problems panel.")},
        {text::interpretMismatch.id,
         tr("A value does not suit the place that it goes to. Look in the plan's Problems panel.")},
        {text::headerDoesNotParse.id,
         tr("The header %1 does not parse. Mend it, or give the include folders and defines that "
            "it needs in Edit target.")},
        {text::sourceDoesNotParse.id,
         tr("The source %1 does not compile. Mend it, or give the include folders and defines that "
            "it needs in Edit target.")},
    };
}

std::map<std::string_view, QString> Advice::patternsOnPrograms()
{
    return {
        {text::programNeedsSeeds.id, tr("%1 has no seeds. Under Seeds, name a folder with at least "
                                        "one file that the program accepts, of 1 byte to 1 MiB.")},
        {text::programNameIsLibrarys.id,
         tr("The project already has a library named %1. Give the program another Name.")},
        {text::closedHasNoWindow.id, tr("Handing over an input by %1 needs a window. Make it a "
                                        "Desktop program in Edit target.")},
        {text::closedSeedsFaultFix.id,
         tr("Give those seeds to Run > Triage Crashes, and fuzz from others")},
        {text::closedSeedsHangFix.id, tr("Raise the timeout under Run > Fuzz the Program with "
                                         "Options, or give arguments with which the program ends")},
        {text::desktopOpaqueFix.id, tr("Use a build on a toolkit that has AT-SPI, or make it a "
                                       "Program without source in Edit target")},
        {text::desktopWindowFix.id, tr("Check its arguments and its window's owner in Edit target, "
                                       "or make it a Program without source if it has no window")},
        {text::desktopModuleFix.id,
         tr("In Edit target, name the library that reads these files under Modules")},
        {text::desktopVariesFix.id,
         tr("Give each input more time, or set how long each run lasts in Edit target")},
    };
}

std::map<std::string_view, QString> Advice::patternsOnDevices()
{
    return {
        {text::deviceBadName.id,
         tr("%1 is not the name of a device. Choose one under Run on, or write ssh:HOST, "
            "adb:SERIAL, simctl:UDID@HOST or slurm:PARTITION.")},
        {text::deviceOtherPlatform.id,
         tr("%1 is %2, and this work needs a device like this machine, which is %3. To run a plan "
            "there, choose Run > Certify on Other Platforms.")},
        {text::mobileAttachOne.id, tr("Attach one; the Devices view shows what is seen.")},
        {text::mobileSeveralReady.id,
         tr("Several devices are ready: %1. Choose one under Run on.")},
        {text::deviceRunNoInputs.id,
         tr("There are no inputs for the plan “%1”. Name some under Inputs.")},
        // A row is cut short, so the long name of the input comes last.
        {text::differenceExhibit.id, tr("%2, but on %3 %4. This points to %5. The input is %1.")},
        {text::platformUnknown.id,
         tr("Assay knows no platform “%1”. Devices > Platforms lists them.")},
        {text::differentialBlocked.id,
         tr("The plan “%1” is blocked, and cannot be built. Its Problems panel says why.")},
    };
}

std::map<std::string_view, QString> Advice::patternsOnPatches()
{
    return {
        {text::patchAlreadyApplied.id,
         tr("%1 is already applied to %2, or is reversed. Tick “The root has the patch already”, "
            "or choose the unpatched tree.")},
        {text::patchNotYetApplied.id,
         tr("%1 is not yet applied to %2. Untick “The root has the patch already”.")},
    };
}

} // namespace

QString windowPatternFor(const Message& message)
{
    static const auto patterns = [] {
        auto all = Advice::patterns();
        all.merge(Advice::patternsOnPrograms());
        all.merge(Advice::patternsOnDevices());
        all.merge(Advice::patternsOnPatches());
        return all;
    }();
    const auto found = patterns.find(message.id);
    return found == patterns.end() ? QString() : found->second;
}

} // namespace assay::ui
