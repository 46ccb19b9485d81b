// A pop-up that finds a function of the API and adds a call to it. What fits the selection is
// first.
#pragma once

#include "engine/edit/palette.h"
#include "model/plan/edit.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace assay::ui {

class PlanDocument;

class CallPalette : public QFrame {
    Q_OBJECT

public:
    // Shows itself over `parent`, and is deleted when it closes.
    CallPalette(PlanDocument& document, Position at, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    const PaletteEntry* currentEntry() const;
    void search();
    void showDetails();
    void addCurrent();

    PlanDocument& m_document;
    Position m_at;
    std::vector<PaletteEntry> m_entries;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QLabel* m_details;
};

} // namespace assay::ui
