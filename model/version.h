// This release of Assay, as certificates and --version name it.
#pragma once

#include <string_view>

namespace assay {

std::string_view assayVersion();

} // namespace assay
