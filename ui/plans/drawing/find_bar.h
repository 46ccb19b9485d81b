// Finds nodes and ports by any of their words. It marks all that match, and Enter goes to the next.
#pragma once

#include "model/plan/place.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace assay::ui {

class Canvas;

class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(Canvas& canvas);

    void start();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search();
    void goTo(std::ptrdiff_t match);
    void showCount();
    void finish();

    Canvas& m_canvas;
    QLineEdit* m_field;
    QLabel* m_count;
    std::vector<Place> m_matches; // from top to bottom
    std::ptrdiff_t m_current = 0;
};

} // namespace assay::ui
