// What kind of text a stream can show.
#pragma once

#include "model/text/page.h"

#include <cstdio>

namespace assay::cli {

// Colour and wrapping only on a terminal, and no colour under NO_COLOR.
PageStyle styleOf(std::FILE* stream);

// False if the stream did not take all of it.
bool write(std::FILE* stream, std::string_view text);

} // namespace assay::cli
