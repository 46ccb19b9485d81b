#include "ui/session/source_text.h"

#include "engine/jvm/class_reader.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/error.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

constexpr std::size_t largestShownSource = 16 * mebibyte;

struct SourceText {
    Q_DECLARE_TR_FUNCTIONS(SourceText)
};

} // namespace

std::string sourceBytes(const std::string& file, const Target& library, const Backends& backends)
{
    if (!isJavaFile(file) || (file.ends_with(".java") && Path(file).is_absolute()))
        return readBytes(file, largestShownSource);
    if (auto text = backends.jvm->classReader->sourceText(library, file))
        return std::move(*text);
    const QString advice = SourceText::tr("Assay has only the bytecode of %1. To read it, name "
                                          "the library's sources in Edit target.")
                               .arg(pathText(Path(file).filename()));
    throw Error(ErrorKind::BadInput, verbatim(advice.toStdString()));
}

} // namespace assay::ui
