// One painting as a file in any format, so that it looks alike on screen, in SVG and in PDF.
#pragma once

#include "model/spelling.h"

#include <QSize>

#include <functional>
#include <string>

class QPainter;

namespace assay::ui {

enum class PictureFormat { Svg, Png, Pdf };
constexpr auto wordsOf(PictureFormat)
{
    return words("svg", "png", "pdf");
}

// `paint` fills all of `size`. It uses no widget, so it may be called on a background thread.
std::string pictureBytes(PictureFormat format, QSize size,
                         const std::function<void(QPainter&)>& paint);

} // namespace assay::ui
