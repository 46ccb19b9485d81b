// A first draft of a target from the files and folders that the user dropped or named. It is only
// shown in the dialog, for the user to correct. These look at the disk.
#pragma once

#include "model/file/files.h"
#include "model/target/target.h"

namespace assay::ui {

enum class TargetKind { Library, BinaryLibrary, Java, Closed, Desktop };
constexpr auto wordsOf(TargetKind)
{
    return words("library", "binary_library", "java", "closed", "desktop");
}

bool isProgram(TargetKind kind);
TargetKind kindOf(const TargetRequest& request);
bool isSharedLibraryPath(const std::string& word); // by its name

// A folder, a header, a source, a compile_commands.json, a shared library, a jar or a program.
bool isPartOfTarget(const Path& path);

// `kind` is what the user has chosen so far.
TargetRequest guessTarget(const std::vector<Path>& paths, TargetKind kind = TargetKind::Library);

} // namespace assay::ui
