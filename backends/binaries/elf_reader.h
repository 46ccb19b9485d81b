// Reads ELF files with llvm-readelf. Unlike ldd, that runs nothing of the file.
#pragma once

#include "engine/advice/binary_reader.h"

namespace assay {

class ElfReader : public BinaryReader {
public:
    DynamicLinks read(const Path& file, const std::stop_token& stop) const override;
    std::vector<Path> systemFolders() const override;
};

} // namespace assay
