#include "backends/jvm/classes/asm_harness_reader.h"

#include "backends/jvm/classes/bytecode_reading.h"
#include "backends/jvm/classes/lift_answer.h"
#include "engine/jvm/class_path.h"

namespace assay {
namespace {

class AsmHarnessReader final : public CompiledHarnessReader {
public:
    std::vector<LiftedFile> read(const std::vector<Path>& files, const Target& library,
                                 const std::stop_token& stop) const override
    {
        const ScratchFolder scratch;
        BytecodeQuestion question{{"scratch", scratch.path()}};
        for (const Path& entry : compiledEntriesOf(library, scratch / "library", stop))
            question.emplace_back("classes", entry);
        for (const std::string& entry : library.linkLibs)
            question.emplace_back("classes", entry);
        for (const std::string& root : library.includeDirs)
            question.emplace_back("sources", root);
        bool hasSource = false;
        for (const Path& file : files) {
            const bool isSource = file.extension() == ".java";
            question.emplace_back("file", file);
            question.emplace_back("root", isSource ? readJavaSourceFile(file).root : Path());
            hasSource = hasSource || isSource;
        }
        if (hasSource) {
            findJdk(); // without one, nothing is worth fetching
            for (const FoundJar& jar : requireJars({Jar::JazzerApi, Jar::Jazzer}, stop))
                question.emplace_back("jazzer", jar.file);
        }
        const JavaPart part{"audit", {}, {apiReaderPart()}};
        return parseLiftAnswer(askBytecodeReader(part, question, files.at(0), stop), files,
                               library);
    }
};

} // namespace

std::shared_ptr<CompiledHarnessReader> makeAsmHarnessReader()
{
    return std::make_shared<AsmHarnessReader>();
}

} // namespace assay
