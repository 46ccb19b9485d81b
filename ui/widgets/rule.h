// A thin horizontal line between two parts of a page.
#pragma once

#include "ui/theme/theme.h"

#include <QPainter>
#include <QWidget>

namespace assay::ui {

class Rule : public QWidget {
public:
    Rule() { setFixedHeight(1); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter(this).fillRect(rect(), colour(Colour::Border));
    }
};

} // namespace assay::ui
