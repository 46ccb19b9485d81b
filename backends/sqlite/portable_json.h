// Keeps the project's own path out of stored JSON, so that paths inside the folder follow a move.
#pragma once

#include "model/file/files.h"

namespace assay::sqlite {

// Replaces the folder wherever it starts a path: "FOLDER/a.c", "-IFOLDER", "--sysroot=FOLDER/x".
std::string toPortableJson(std::string_view json, const Path& folder);
std::string fromPortableJson(std::string_view stored, const Path& folder);

} // namespace assay::sqlite
