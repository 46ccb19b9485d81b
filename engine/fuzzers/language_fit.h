// A fuzzer takes either native harnesses or the JVM's.
#pragma once

#include "engine/fuzzers/definition.h"
#include "engine/jvm/jvm_backends.h"
#include "model/message/texts/fuzzers.def"

namespace assay {

inline std::optional<Message> whyUnfit(const FuzzerDefinition& fuzzer, const Target& target)
{
    if (fuzzer.isForJvm == isJvm(target))
        return std::nullopt;
    return fuzzer.isForJvm ? text::fuzzerOnlyForJava(fuzzer.title, target.name)
                           : text::fuzzerNotForJava(fuzzer.title, target.name);
}

} // namespace assay
