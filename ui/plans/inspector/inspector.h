// Shows and edits the selected part of the open plan, or the plan itself when none is selected.
#pragma once

#include "model/plan/place.h"

#include <QWidget>

class QLabel;

namespace assay::ui {

class Banner;
class FormView;
class PlanDocument;

class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(PlanDocument& document, QWidget* parent = nullptr);

    void focusSelection(); // the selected argument's field, or else the first
    void focusName();

    QSize minimumSizeHint() const override { return {326, 120}; }

private:
    void refresh();

    PlanDocument& m_document;
    QLabel* m_subject;
    Banner* m_objection;
    FormView* m_form;
    Place m_shown;
};

} // namespace assay::ui
