// Has the assay-parse helper find what one source keeps from the compiler and the sanitizers.
#pragma once

#include "engine/build/toolchain.h"
#include "engine/detectors/unseen_code.h"

namespace assay {

// With the flags that the library was built with. The answer is kept in its cache folder.
UnseenCode askForUnseenCode(const BuiltLibrary& library, const std::string& source,
                            const std::stop_token& stop);

// The helper's side: it is started with this word, the file and the flags, and prints the encoding.
inline constexpr std::string_view unseenRequestWord = "--unseen";
std::string encodeUnseenCode(const UnseenCode& unseen);

} // namespace assay
