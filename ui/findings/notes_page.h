// What people have written on the chosen finding, and a field for the next note.
#pragma once

#include "model/finding/finding.h"

#include <QWidget>

#include <map>

class QPlainTextEdit;

namespace assay::ui {

class FindingBook;
class Sheet;

class NotesPage : public QWidget {
public:
    explicit NotesPage(FindingBook& book);

    void setFinding(const Finding& finding);

private:
    void save();

    FindingBook& m_book;
    Sheet* m_notes;
    QPlainTextEdit* m_draft;
    FindingId m_id = 0;
    std::map<FindingId, QString> m_drafts; // of the findings that are not shown
};

} // namespace assay::ui
