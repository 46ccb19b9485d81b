// Tells which of a project's headers are the API of one of its libraries.
#pragma once

#include "engine/target/build_systems.h"

namespace assay {

// Of the headers that the library's sources include, the first of these that there are any of: the
// installed ones, those under an `include` folder, the one named as the library, and those named as
// a source. Left out are those that declare no function, or that another of them includes.
std::vector<Path> publicHeadersOf(const DescribedLibrary& library, const BuildDescription& build,
                                  const BuildPlace& place);

} // namespace assay
