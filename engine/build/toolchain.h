// Compiles a library once, links harnesses against it, and reads the programs that come out.
#pragma once

#include "engine/doctor/doctor.h"
#include "engine/emit/emitter.h"
#include "engine/jobs/job.h"
#include "model/certificate/certificate.h"

namespace assay {

// The function that every harness defines.
inline constexpr std::string_view entryPoint = "LLVMFuzzerTestOneInput";

// One way to compile a library. Each is cached apart from the others.
struct Flavour {
    std::vector<std::string> sanitizers; // words of -fsanitize=
    std::string optimisation = "-O1";
    bool countsEdges = true;
    bool countsRegions = false; // of its sources, for a CoverageMeter
    std::vector<std::string> moreFlags;

    static Flavour of(const Knobs& knobs) { return {knobs.sanitizers, knobs.optimisation}; }
    auto operator<=>(const Flavour&) const = default;
};

struct BuiltLibrary {
    Target target;
    Flavour flavour;
    Path cacheFolder;
    std::optional<Path> archive; // of its sources' objects; a prebuilt library has none
    std::string compiler;        // its version line
    std::vector<std::string> flags;
    std::vector<FileDigest> inputs; // sources, headers and linked files, but not the system's own
};

// What calls the harness: a replay driver's main, or a fuzzer's runtime. It is not instrumented.
struct Driver {
    std::vector<SourceFile> sources;
    std::vector<std::string> linkFlags;
    std::string canaries; // a source, both C and C++, that alone takes the library's sanitizers
};

struct Program {
    Path file;
    Path harnessSource; // as stack frames name it
    Path harnessObject;
    std::vector<FileDigest> inputs; // the headers that the harness read
};

struct Symbol {
    std::string name;
    std::optional<std::uint64_t> address; // none: the file only refers to it
    std::uint64_t size = 0;
};

struct CodeAddress {
    std::string module; // a program or shared library
    std::uint64_t offset = 0;

    auto operator<=>(const CodeAddress&) const = default;
};

// Every call throws Error(CannotRun), naming the package, if a tool that it needs is missing.
class Toolchain {
public:
    virtual ~Toolchain() = default;

    // Compiles only what `cacheFolder` lacks, which other programs may be filling at the same time.
    // A source that does not compile is Error(BadInput), with the diagnostic in its transcript.
    virtual BuiltLibrary buildLibrary(const Target& target, const Flavour& flavour,
                                      const Path& cacheFolder, int workers,
                                      const Job& job) const = 0;

    // Builds in `folder`, which the caller owns. A harness that does not compile or link is
    // Error(BadInput), likewise. Only the library counts edges, unless it has no sources.
    virtual Program buildProgram(const BuiltLibrary& library, const SourceFile& harness,
                                 const Driver& driver, const Path& folder,
                                 const std::stop_token& stop) const = 0;

    // Of an object or a program, in the order of their addresses.
    virtual std::vector<Symbol> symbols(const Path& file, const std::stop_token& stop) const = 0;

    // Those of each of the library's sources, in the target's order.
    virtual std::vector<std::vector<Symbol>> symbolsBySource(const BuiltLibrary& library,
                                                             const std::stop_token& stop) const = 0;

    // For each address its frames, innermost first: several where calls were inlined.
    virtual std::vector<std::vector<Frame>> symbolise(const std::vector<CodeAddress>& addresses,
                                                      const std::stop_token& stop) const = 0;

    // For doctor. It throws nothing for a missing tool.
    virtual std::vector<ToolStatus> tools(const std::stop_token& stop) const = 0;
};

} // namespace assay
