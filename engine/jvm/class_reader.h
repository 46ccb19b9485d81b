// A reader of bytecode, asked what a library on the JVM offers and what its methods do. It loads
// none of the library's classes, so none of its code runs.
#pragma once

#include "engine/jvm/code_map.h"
#include "model/api/api.h"
#include "model/target/target.h"

#include <memory>
#include <stop_token>

namespace assay {

struct ClassReading {
    // As model/api/java_types.h describes it, with contracts and roles. Besides the
    // library's own functions it has those that a caller needs of the JDK's types and of classes
    // that were not selected, to make arguments and to use results: see isUnderTest.
    Api api;
    std::vector<int> bodies; // of each function, its method in `code`; -1 if that is outside

    // Classes that the library mentions and the class path lacks, by binary name.
    std::vector<std::string> missingClasses;
    std::shared_ptr<const CodeMap> code;
};

// Readings throw Error(BadInput) for a corrupt jar, too new a class or sources that do not compile,
// and Error(CannotRun) with no JDK. What was
// read is kept by content, so to ask again is cheap.
class ClassReader {
public:
    virtual ~ClassReader() = default;

    virtual ClassReading read(const Target& target, const std::stop_token& stop) const = 0;
    virtual std::shared_ptr<const CodeMap> readCode(const Target& target,
                                                    const std::stop_token& stop) const = 0;

    // The text of a file such as `a/b/C.java`, from the target's sources, source roots or source
    // jars; none if they lack it. It needs no JDK.
    virtual std::optional<std::string> sourceText(const Target& target,
                                                  const std::string& file) const = 0;
};

} // namespace assay
