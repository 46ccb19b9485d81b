#include "tests/support/checkout.h"

#include <iostream>

namespace assay::test {

Path checkout()
{
    return ASSAY_CHECKOUT;
}

std::optional<Path> sharedMaterial(const Path& relative)
{
    const Path path = checkout().parent_path() / "shared" / relative;
    if (std::filesystem::exists(path))
        return path;
    std::cout << "Skipped: this test needs " << path << ", which is not part of the project.\n";
    return std::nullopt;
}

} // namespace assay::test
