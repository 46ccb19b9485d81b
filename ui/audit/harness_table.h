// The audited files as a sortable table, which grows as results come.
#pragma once

#include <QTableView>

class QSortFilterProxyModel;

namespace assay {
struct ScoredHarness;
} // namespace assay

namespace assay::ui {

class AuditBook;

class HarnessTable : public QTableView {
    Q_OBJECT

public:
    enum Column { File, Lift, Errors, Warnings, Certificate, ColumnCount };

    explicit HarnessTable(AuditBook& book);

    const ScoredHarness* chosen() const; // null if none is; valid until the book next changes
    void choose(const std::string& file);
    void setFilter(const QString& text); // of a path, or the code of a violation

Q_SIGNALS:
    void choiceChanged();

private:
    AuditBook& m_book;
    QSortFilterProxyModel* m_sorted;
};

} // namespace assay::ui
