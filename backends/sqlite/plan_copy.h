// The readable copy of a stored plan. People may edit it, so bytes that Assay did not write are
// never destroyed: they move to NAME.edited-DIGEST.json beside it.
#pragma once

#include "model/file/files.h"

#include <optional>

namespace assay::sqlite {

struct PlanCopy {
    Path file;
    std::string writtenSha256; // of what Assay last wrote there; empty if it never did

    static Path pathFor(const Path& project, std::string_view target, std::string_view plan);

    bool exists() const;
    std::optional<std::string> handEdit() const; // its bytes, if they are not what Assay wrote
    void write(std::string_view json);
    void remove() const;
};

} // namespace assay::sqlite
