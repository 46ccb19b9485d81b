// The JDK's methods with which a plan drains and fills the library's streams and iterators.
#pragma once

#include "model/api/function.h"

namespace assay {

enum class JdkCall {
    ReadBytes,
    ReadChars,
    WriteBytes,
    WriteText,
    Iterate,
    HasNext,
    Next,
    HasMoreElements,
    NextElement,
    BytesOfSink,
    TextOfSink,
    StreamOverBytes,
    BytesOfFile,
    PathOfFile,
};

const Function& jdkFunction(JdkCall call);

// Whether that is a method of objects of this type.
bool offers(const Type& type, JdkCall call);

} // namespace assay
