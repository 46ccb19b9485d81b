// Paints what the engine has laid out, alike on screen and in a file.
#pragma once

#include "engine/chart/drawing.h"
#include "ui/widgets/picture_bytes.h"

namespace assay::ui {

// With the window's font and language.
chart::Lettering chartLettering();

void paintDrawing(QPainter& painter, const chart::Drawing& drawing, bool dark);

// In the light colours whatever the theme, and at one width, so that a paper's figures match.
std::string chartFileBytes(const chart::Chart& chart, PictureFormat format);

} // namespace assay::ui
