// Places the boxes of a graph: sizes go in and coordinates come out. It knows nothing of plans,
// fonts or windows.
#pragma once

#include "engine/draw/geometry.h"

#include <cstddef>
#include <stop_token>
#include <vector>

namespace assay {

struct LinkEnd {
    std::size_t box = 0;
    double offset = 0; // down from the box's top

    bool operator==(const LinkEnd&) const = default;
};

// Joins a box to one in the next column, and is kept as level as the other boxes allow.
struct Link {
    LinkEnd left;
    LinkEnd right;

    bool operator==(const Link&) const = default;
};

struct LayoutRequest {
    std::vector<Size> boxes;
    std::vector<std::vector<std::size_t>> columns; // left to right, each from top to bottom
    std::vector<Link> links;
    double gap = 0; // the least room between two boxes of a column

    bool operator==(const LayoutRequest&) const = default;
};

class GraphLayout {
public:
    virtual ~GraphLayout() = default;

    // The top left corner of each box; the same for the same request. Throws Error or Cancelled.
    virtual std::vector<Point> place(const LayoutRequest& request,
                                     const std::stop_token& stop) const = 0;
};

} // namespace assay
