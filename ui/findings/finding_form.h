// A small dialog whose deed changes the findings, or starts a job on them.
#pragma once

#include "ui/findings/finding_book.h"
#include "ui/widgets/form_dialog.h"

namespace assay::ui {

class FindingForm : public FormDialog {
public:
    FindingForm(FindingBook& book, QWidget* parent, const QString& title, const QString& purpose);

    void change(FindingBook::Change work); // and close, or say why it failed
    void start(JobSpec spec);              // and close

private:
    FindingBook& m_book;
};

} // namespace assay::ui
