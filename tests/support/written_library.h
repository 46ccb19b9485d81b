// A library that a test writes out as C, for the real parser to read.
#pragma once

#include "engine/api/library.h"
#include "engine/jobs/requests.h"

namespace assay::test {

class WrittenLibrary {
public:
    // lib.h and, unless `source` is empty, lib.c. The usual standard headers are included for them.
    explicit WrittenLibrary(std::string_view header, std::string_view source = {});

    const Path& folder() const { return m_folder.path(); }
    ProposeRequest request() const;
    Library read() const;

private:
    ScratchFolder m_folder;
    bool m_hasSource;
};

} // namespace assay::test
