// A chart or a table in its box, with the menu that writes it to a file.
#pragma once

#include "engine/comparison/study.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

class ChartView;
class PhraseTable;
class Session;

class ChartCard : public Card {
public:
    explicit ChartCard(Session& session);

    void present(const chart::Chart& chart);
    ChartView& view() { return *m_view; }

private:
    ChartView* m_view;
    QLabel* m_caption;
    QToolButton* m_export;
};

class TableCard : public Card {
public:
    explicit TableCard(Session& session);

    void present(const TitledTable& table);

private:
    Message m_title;
    QLabel* m_heading;
    PhraseTable* m_table;
    QToolButton* m_export;
};

} // namespace assay::ui
