// Builds for the JVM with javac. A library's classes are instrumented only as they are run, so its
// Flavour makes no difference, and one Program serves to fuzz, to replay and to measure.
#pragma once

#include "engine/build/toolchain.h"

namespace assay {

class JvmToolchain : public Toolchain {
public:
    // `native` names the frames of JNI code.
    explicit JvmToolchain(std::shared_ptr<const Toolchain> native) : m_native(std::move(native)) {}

    BuiltLibrary buildLibrary(const Target& target, const Flavour& flavour, const Path& cacheFolder,
                              int workers, const Job& job) const override;

    // A harness whose name does not end in `.java` is a class on the target's class path. A source
    // is compiled with those that it names in the folder after `-sourcepath` in the target's flags.
    // The first of a driver's sources has the program's main; with none, the program is Jazzer.
    Program buildProgram(const BuiltLibrary& library, const SourceFile& harness,
                         const Driver& driver, const Path& folder,
                         const std::stop_token& stop) const override;

    std::vector<Symbol> symbols(const Path& file, const std::stop_token& stop) const override;
    std::vector<std::vector<Symbol>> symbolsBySource(const BuiltLibrary& library,
                                                     const std::stop_token& stop) const override;
    std::vector<std::vector<Frame>> symbolise(const std::vector<CodeAddress>& addresses,
                                              const std::stop_token& stop) const override;

    // It fetches nothing.
    std::vector<ToolStatus> tools(const std::stop_token& stop) const override;

private:
    std::shared_ptr<const Toolchain> m_native;
};

} // namespace assay
