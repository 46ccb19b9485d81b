// Assay's own Java code, under resources/jvm: compiled when it is first needed, and run.
#pragma once

#include "backends/jvm/jdk.h"
#include "backends/jvm/pinned_jars.h"
#include "engine/run/command.h"

namespace assay {

// The sources in resources/jvm/<name>, which are the package assay.<name>.
struct JavaPart {
    std::string name;
    std::vector<Jar> jars;       // that it imports from
    std::vector<JavaPart> parts; // likewise
};

// Its classes, then all that they need. They are compiled once for each content, into
// javaCacheFolder(), which other programs may be filling at the same time. Throws Error(CannotRun)
// if the JDK or a jar cannot be had.
std::vector<Path> classPathOf(const JavaPart& part, const std::stop_token& stop);

std::string joinedClassPath(const std::vector<Path>& entries);

// `java`, with the options that suit a short run, then `options`, the class path and the class.
// Standard streams, arguments and file names are UTF-8.
Command javaCommand(const std::vector<Path>& classPath, const std::string& mainClass,
                    const std::vector<std::string>& arguments,
                    const std::vector<std::string>& options = {});

// Runs assay.<part>.<mainClass> outside any sandbox, so it must not load the library's classes.
RunResult runJavaPart(const JavaPart& part, const std::string& mainClass,
                      const std::vector<std::string>& arguments, const std::stop_token& stop);

// `javac`, for release 17 and UTF-8, with debugging information and no annotation processors.
// `folder` gets the classes. Sources on the class path are not compiled.
Command javacCommand(const std::vector<Path>& sources, const std::vector<Path>& classPath,
                     const Path& folder);

} // namespace assay
