// Puts an export where the user asked, and harms nothing else of theirs.
#pragma once

#include "model/file/files.h"

#include <vector>

namespace assay {

struct ExportedFile {
    Path name; // relative to the export's folder
    std::string bytes;
    bool executable = false;
};

// Throws Error if `file` is a folder, or one of the files that the export is made from.
void checkExportFile(const Path& file, const std::vector<Path>& madeFrom);

// Replaces `file`, once it has passed that check.
void writeExportFile(const Path& file, std::string_view bytes, const std::vector<Path>& madeFrom);

// Writes the files and a list of their digests. What an earlier export left there is replaced or
// removed if nobody has changed it. Any other file in the way is an Error, and nothing is written.
std::vector<Path> writeExportFolder(const Path& folder, const std::vector<ExportedFile>& files);

} // namespace assay
