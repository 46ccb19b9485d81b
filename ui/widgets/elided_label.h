// One line of plain text that gives way when it is short of room, and has the rest in its tooltip.
#pragma once

#include "ui/theme/theme.h"

#include <QLabel>

namespace assay::ui {

class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Colour ink = Colour::Muted);

    void setLine(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Colour m_ink;
};

} // namespace assay::ui
