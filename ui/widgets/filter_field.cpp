#include "ui/widgets/filter_field.h"

#include "ui/theme/icons.h"

#include <QAction>
#include <QKeyEvent>

namespace assay::ui {

FilterField::FilterField(const QString& purpose, QWidget* parent) : QLineEdit(parent)
{
    setPlaceholderText(purpose);
    setAccessibleName(purpose);
    addAction(themedIcon("search", Colour::Muted), LeadingPosition)->setText(purpose);

    QAction* erase = addAction(themedIcon("close", Colour::Muted), TrailingPosition);
    erase->setText(tr("Clear"));
    erase->setVisible(false);
    connect(erase, &QAction::triggered, this, &QLineEdit::clear);
    connect(this, &QLineEdit::textChanged, erase,
            [erase](const QString& text) { erase->setVisible(!text.isEmpty()); });
}

void FilterField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && !text().isEmpty())
        clear();
    else if (event->key() == Qt::Key_Down)
        focusNextChild();
    else
        QLineEdit::keyPressEvent(event);
}

} // namespace assay::ui
