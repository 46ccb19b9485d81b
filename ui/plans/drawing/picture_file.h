// Writes a picture to a file, with its legend and with its violations spelled out beneath it,
// since a file has no tooltips. All formats come from the same painting.
#pragma once

#include "model/file/files.h"
#include "ui/plans/drawing/pictures/legend.h"
#include "ui/plans/drawing/pictures/picture.h"
#include "ui/widgets/picture_bytes.h"

namespace assay::ui {

// Throws Error.
void writePicture(const Path& file, PictureFormat format, const Picture& picture, DrawingKind kind,
                  const Marks& marks);

} // namespace assay::ui
