// Reads one harness after another, with or without their libraries' headers.
#pragma once

#include "backends/libclang/harness/harness_unit.h"

namespace assay::libclang {

class HarnessFiles {
public:
    // The precompiled headers go into the folder.
    explicit HarnessFiles(Path folder) : m_folder(std::move(folder)) {}

    parsed::File read(const HarnessSource& source);

private:
    const StandardHeaders& standardFor(const HarnessSource& source);

    Path m_folder;
    std::map<std::pair<bool, std::vector<std::string>>, StandardHeaders> m_standard;
};

} // namespace assay::libclang
