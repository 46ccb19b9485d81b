// Writes a picture to a file, with its legend and with its violations spelled out beneath it,
// since a file has no tooltips. All formats come from the same painting.
#pragma once

#include "model/file/files.h"
#include "ui/plans/drawing/pictures/legend.h"
#include "ui/plans/drawing/pictures/picture.h"

namespace assay::ui {

enum class PictureFormat { Svg, Png, Pdf };
constexpr auto wordsOf(PictureFormat)
{
    return words("svg", "png", "pdf");
}

// Throws Error.
void writePicture(const Path& file, PictureFormat format, const Picture& picture, DrawingKind kind,
                  const Marks& marks);

} // namespace assay::ui
