// The library under test: what the user named, and the files and flags that it comes to.
#pragma once

#include "model/target/program.h"

#include <map>

namespace assay {

enum class Language { C, Cxx, Jvm };
constexpr auto wordsOf(Language)
{
    return words("c", "c++", "java");
}

// As typed on the command line or in the new-target dialog.
struct TargetRequest {
    std::string name; // empty: the first header's stem
    std::vector<std::string> headers;
    std::vector<std::string> sources; // files or folders
    std::vector<std::string> includeDirs;
    std::vector<std::string> defines; // NAME or NAME=VALUE
    std::vector<std::string> cflags;
    std::vector<std::string> linkLibs; // `m`, `-lm` or a path
    std::vector<std::string> seedDirs;
    std::string compileCommands;
    std::optional<Language> language;
    std::string projectFolder;            // whose build system says what the fields above leave out
    std::optional<ProgramTarget> program; // in place of headers and sources
    std::vector<std::string> classPath;   // jars and class folders: the library, then what it needs
    std::vector<std::string> javaClasses; // the classes or packages to harness; empty for all

    bool operator==(const TargetRequest&) const = default;
};

// Enough to build the library. Every plan carries one, so a plan file stands alone.
struct Target {
    std::string name;
    std::string version;
    std::string commit;
    Lenient<Language> language = Language::C;
    std::vector<std::string> publicHeaders; // as an #include spells them, or absolute
    std::vector<std::string> includeDirs;
    std::vector<std::string> sources;
    std::vector<std::string> cflags;                             // for library and harness
    std::map<std::string, std::vector<std::string>> sourceFlags; // further flags of one source
    std::vector<std::string> linkLibs;                           // whole linker words
    std::vector<std::string> seedDirs;
    std::optional<ProgramTarget> program; // its plan has no steps

    bool operator==(const Target&) const = default;
};

// The -I words and cflags, which every compile of the library or a harness takes.
std::vector<std::string> compileFlags(const Target& target);
std::vector<std::string> compileFlags(const Target& target, const std::string& source);

} // namespace assay
