#include "ui/widgets/confirmation.h"

#include <QMessageBox>
#include <QPushButton>

namespace assay::ui {

void askToConfirm(QWidget* window, const Confirmation& asked, std::function<void()> confirmed)
{
    auto* box = new QMessageBox(QMessageBox::Warning, asked.title, asked.question,
                                QMessageBox::Cancel, window);
    box->setTextFormat(Qt::PlainText);
    box->setInformativeText(asked.consequence);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* yes = box->addButton(asked.yes, QMessageBox::DestructiveRole);
    yes->setAccessibleName(asked.yes);
    if (!asked.no.isEmpty())
        box->button(QMessageBox::Cancel)->setText(asked.no);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(yes, &QPushButton::clicked, window, std::move(confirmed));
    box->open();
}

} // namespace assay::ui
