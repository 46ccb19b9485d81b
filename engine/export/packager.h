// Writes the scripts that build harnesses on another machine. An Emitter may also be one.
#pragma once

#include "engine/emit/emitter.h"
#include "engine/export/destination.h"

#include <span>

namespace assay {

// The folders that a script finds afresh where it runs. Other paths stay as they are.
struct Relocation {
    Path root;                 // the library's; empty if it is installed
    std::vector<Path> carried; // their files travel with the export
};

// Where the files of `carried[index]` are, in an export.
Path carriedFolder(std::size_t index);

struct HarnessKit {
    std::string name; // ASCII letters, digits, `_` and `-`
    Plan plan;
    Emitted emitted;
    std::string dictionary;
    std::vector<ExportedFile> corpus;
};

class Packager {
public:
    virtual ~Packager() = default;

    // The sources, the dictionary, corpus/, build.sh and run.sh.
    virtual std::vector<ExportedFile> bundle(const HarnessKit& kit,
                                             const Relocation& relocation) const = 0;

    // A build.sh that builds the bundle in harnesses/NAME, for each kit.
    virtual ExportedFile suiteScript(std::span<const HarnessKit> kits) const = 0;

    // The script looks for the library in $SRC/`checkout`.
    virtual std::vector<ExportedFile> ossFuzzFolder(std::span<const HarnessKit> kits,
                                                    const Relocation& relocation,
                                                    const std::string& checkout) const = 0;
};

} // namespace assay
