// How much of a library the compiler and the detectors see, as its objects and sources show it.
#pragma once

#include "model/verdict/verdict.h"

namespace assay {

struct LibrarySight {
    bool isPrebuilt = false;        // not so one that is all in its headers
    std::vector<Exhibit> unchecked; // code that a live sanitizer was not compiled into
    std::vector<Exhibit> overrides; // the library's own settings of a live detector
    std::vector<Exhibit> compiledOut;
    std::optional<Message> whyUnread;   // what was compiled out or exempted is not wholly known
    std::optional<Message> foreignCode; // which MemorySanitizer could not follow
    std::vector<Exhibit> nativeCode;    // on the JVM: JNI methods, and bundled libraries
};

} // namespace assay
