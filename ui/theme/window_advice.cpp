#include "ui/theme/window_advice.h"

#include "model/message/texts/batch.def"
#include "model/message/texts/build.def"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/import.def"
#include "model/message/texts/interpret.def"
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
};

std::map<std::string_view, QString> Advice::patterns()
{
    return {
        {text::noCampaignFitted.id, tr("It got no campaign. Run for longer, or certify it.")},
        {text::stopFuzzerUnknown.id,
         tr("The rules were published for AFL++, and a CSV file does not name its fuzzer.")},
        {text::saturationNoTrials.id, tr("There is no trial with samples to try the rules on.")},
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
        {text::languageUnsupported.id,
         tr("%1 declares a %2 API, and Assay proposes harnesses only for C and C++. If it is in "
            "one of those, choose its Language in Edit target.")},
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

} // namespace

QString windowPatternFor(const Message& message)
{
    static const auto patterns = Advice::patterns();
    const auto found = patterns.find(message.id);
    return found == patterns.end() ? QString() : found->second;
}

} // namespace assay::ui
