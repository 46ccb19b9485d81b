// Points and boxes of a drawing, in pixels at actual size, with y growing downward.
#pragma once

namespace assay {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

struct Size {
    double width = 0;
    double height = 0;

    bool operator==(const Size&) const = default;
};

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
    double middle() const { return top + height / 2; }
    bool operator==(const Box&) const = default;
};

} // namespace assay
