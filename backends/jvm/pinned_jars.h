// The outside jars that Assay drives, each of one version and one SHA-256.
#pragma once

#include "model/file/files.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace assay {

enum class Jar { Jazzer, JazzerApi, Asm, AsmTree, AsmAnalysis, AsmCommons, Jacoco };

std::vector<Jar> allJars();

struct JarPin {
    std::string_view group;
    std::string_view artifact;
    std::string_view version;
    std::string_view sha256;

    std::string fileName() const;
    std::string coordinates() const; // as Maven writes them
};

const JarPin& pinOf(Jar jar);

struct FoundJar {
    Path file;
    std::string sha256;
    std::string version; // for a copy of the user's that is not the pinned one, its name and digest
};

// The copy that the user names, or the pinned one in ASSAY_JARS_DIR, Assay's cache or the local
// Maven repository. It fetches nothing. Throws Error(CannotRun) if a file has the wrong digest, or
// a variable names none.
std::optional<FoundJar> lookForJar(Jar jar);

// Likewise, in the order asked, but what is missing is fetched through `mvn`, unless ASSAY_OFFLINE
// is set. Throws Error(CannotRun) if that fails.
std::vector<FoundJar> requireJars(const std::vector<Jar>& jars, const std::stop_token& stop);

} // namespace assay
