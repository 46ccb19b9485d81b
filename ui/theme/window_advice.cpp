#include "ui/theme/window_advice.h"

#include "model/message/texts/batch.def"
#include "model/message/texts/build.def"
#include "model/message/texts/dynamic_gates.def"
#include "model/message/texts/process.def"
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
         tr("%1 declares a %2 API, and Assay proposes harnesses only for C. If it is a C header, "
            "tick “Read the headers as C” in Edit target.")},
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
