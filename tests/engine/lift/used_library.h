// A small decoder whose calls must come in order, with tests that a test writes for it.
#pragma once

#include "tests/support/written_library.h"

namespace assay::test {

class UsedLibrary : public WrittenLibrary {
public:
    UsedLibrary();

    // The library's header and the usual standard ones are included for it.
    Path add(const Path& name, std::string_view source) const;
    Library learn(const Job& job = {}) const;
};

} // namespace assay::test
