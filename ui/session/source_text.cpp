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

// A count places a source inside the jar or the folder that has its classes.
std::string byPackage(const std::string& file, const Target& library)
{
    for (const std::string& entry : library.sources) {
        if (file.starts_with(entry + '/'))
            return file.substr(entry.size() + 1);
    }
    return file;
}

} // namespace

bool isBytecodeFile(const std::string& file)
{
    return isJavaFile(file) && !file.ends_with(".java");
}

std::string sourceBytes(const std::string& file, const Target& library, const Backends& backends)
{
    if (!isJavaFile(file) || (file.ends_with(".java") && Path(file).is_absolute() && isThere(file)))
        return readBytes(file, largestShownSource);
    if (auto text = backends.jvm->classReader->sourceText(library, byPackage(file, library)))
        return std::move(*text);
    const QString advice = SourceText::tr("Assay has only the bytecode of %1. To read it, name "
                                          "the library's sources in Edit target.")
                               .arg(pathText(Path(file).filename()));
    throw Error(ErrorKind::BadInput, verbatim(advice.toStdString()));
}

} // namespace assay::ui
