#include "backends/jvm/toolchain/jvm_program.h"

#include "engine/build/evidence.h"
#include "model/append.h"
#include "model/file/is_file.h"
#include "model/message/texts/java_tools.def"

#include <nlohmann/json.hpp>

namespace assay {
namespace {

Path descriptionBeside(const Path& launcher)
{
    return launcher.string() + ".json";
}

} // namespace

std::vector<Path> LibraryClassPath::whole() const
{
    std::vector<Path> entries = underTest;
    append(entries, dependencies);
    return entries;
}

LibraryClassPath classPathOf(const BuiltLibrary& library)
{
    LibraryClassPath classPath;
    if (library.archive)
        classPath.underTest.push_back(*library.archive);
    for (const Path source : library.target.sources) {
        if (source.extension() != ".java")
            classPath.underTest.push_back(absolutePath(source));
    }
    for (const std::string& dependency : library.target.linkLibs)
        classPath.dependencies.push_back(absolutePath(dependency));
    return classPath;
}

Path cacheOf(const BuiltLibrary& library)
{
    std::vector<std::string> settings{library.compiler};
    for (const std::string& source : library.target.sources)
        settings.push_back(Path(source).filename());
    return library.cacheFolder / "java" / keyOf(settings, library.inputs).substr(0, 24);
}

std::vector<Path> JvmProgram::classPath() const
{
    std::vector<Path> entries{classes};
    append(entries, library.whole());
    return entries;
}

void writeJvmProgram(const JvmProgram& program, const Path& launcher)
{
    const nlohmann::json description{{"harness_class", program.harnessClass},
                                     {"classes", program.classes},
                                     {"under_test", program.library.underTest},
                                     {"dependencies", program.library.dependencies},
                                     {"library_cache", program.libraryCache}};
    writeFile(descriptionBeside(launcher), description.dump(2));
}

JvmProgram readJvmProgram(const Path& launcher)
{
    const Path file = descriptionBeside(launcher);
    try {
        const auto description = nlohmann::json::parse(isFile(file) ? readBytes(file) : "");
        return {description.at("harness_class").get<std::string>(),
                description.at("classes").get<Path>(),
                {description.at("under_test").get<std::vector<Path>>(),
                 description.at("dependencies").get<std::vector<Path>>()},
                description.at("library_cache").get<Path>()};
    } catch (const nlohmann::json::exception&) {
        throw Error(ErrorKind::BadInput, text::notAJavaProgram(launcher));
    }
}

} // namespace assay
