// What is wrong with a target as it was typed, field by field. It looks at the disk, so it runs
// in the background. Whether the library compiles is for the jobs to find.
#pragma once

#include "model/file/files.h"
#include "model/verdict/verdict.h"
#include "ui/target/target_guess.h"

#include <QString>

namespace assay::ui {

enum class TargetField {
    Build, // the folder of a project to import
    Headers,
    Sources,
    Binaries, // of a library that has no sources
    Jars,     // and class folders and Java sources: the library itself
    Dependencies,
    Classes,
    SourceRoots,
    Program,
    Arguments,
    Modules,
    WindowOwner,
    Includes,
    Defines,
    Flags,
    Libraries,
    CompileCommands,
    Seeds,
    Name,
    Project,
};

struct Complaint {
    TargetField field{};
    Severity severity = Severity::Block;
    QString text;
};

std::vector<Complaint> checkTarget(const TargetRequest& request, TargetKind kind,
                                   const Path& project);

} // namespace assay::ui
