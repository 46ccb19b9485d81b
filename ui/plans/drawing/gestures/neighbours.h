// Where an arrow key leads in a picture. Each gives null if there is nowhere to go.
#pragma once

#include "ui/plans/drawing/pictures/picture.h"

namespace assay::ui {

enum class Stops { All, Wholes }; // with ports or without

// Up and down stay in a column. Left and right follow the spot's wire if it leads that way.
const Spot* neighbourOf(const Picture& picture, const Spot& from, const QPoint& direction,
                        Stops stops);

const Spot* firstStep(const Picture& picture);
const Spot* lastStep(const Picture& picture);

} // namespace assay::ui
