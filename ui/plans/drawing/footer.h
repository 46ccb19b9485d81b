// The line under a canvas. It guides the gesture under way, or says what is wrong with the
// selection, or else is the legend.
#pragma once

#include "model/verdict/verdict.h"
#include "ui/plans/drawing/pictures/legend.h"

#include <QWidget>

namespace assay::ui {

class Canvas;

class Footer : public QWidget {
    Q_OBJECT

public:
    Footer(const Canvas& canvas, DrawingKind kind);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    const Canvas& m_canvas;
    DrawingKind m_kind;
    QString m_text;
    std::optional<Severity> m_severity;
};

} // namespace assay::ui
