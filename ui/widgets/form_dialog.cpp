#include "ui/widgets/form_dialog.h"

#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/fields.h"

#include <QFormLayout>
#include <QPlainTextEdit>

namespace assay::ui {
namespace {

constexpr int formWidth = 640;

} // namespace

FormDialog::FormDialog(Session& session, QWidget* parent, const QString& title,
                       const QString& purpose)
    : QDialog(parent),
      m_problem(new Banner),
      m_fields(new QFormLayout),
      m_buttons(makeRow({nullptr, makeButton(QDialog::tr("Cancel"), [this] { reject(); })}))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_fields->setSpacing(spacing::normal);
    QVBoxLayout* column = makeColumn({makeParagraph(purpose, TextStyle::Muted), m_problem},
                                     spacing::wide, spacing::wide);
    column->addLayout(m_fields, 1);
    column->addLayout(m_buttons);
    setLayout(column);
    connect(&session, &Session::projectChanged, this, &QDialog::reject);
}

void FormDialog::addField(const QString& name, QWidget* field)
{
    m_rows[field] = m_fields->rowCount();
    addLevelRow(*m_fields, name, field);
}

void FormDialog::addFields(const std::vector<std::pair<QString, QWidget*>>& fields)
{
    QHBoxLayout* row = makeRow({});
    for (const auto& [name, field] : fields) {
        if (row->count() > 0) {
            row->addSpacing(spacing::normal);
            row->addWidget(makeLabel(name));
        }
        field->setAccessibleName(name);
        row->addWidget(field, 1);
        m_rows[field] = m_fields->rowCount();
    }
    addField(fields.front().first, widgetOf(row));
}

void FormDialog::showFields(const std::vector<QWidget*>& fields, bool shown)
{
    for (QWidget* field : fields)
        m_fields->setRowVisible(m_rows.at(field), shown);
    if (!isVisible())
        return;
    layout()->activate();
    resize(width(), layout()->totalHeightForWidth(width()));
}

WordsField* FormDialog::addWords(const QString& name, WordsField::Holds holds,
                                 const QString& placeholder)
{
    auto* field = new WordsField(holds, placeholder);
    addField(name, field);
    return field;
}

QPlainTextEdit* FormDialog::addText(const QString& name, const QString& placeholder)
{
    auto* field = new QPlainTextEdit;
    field->setPlaceholderText(placeholder);
    field->setTabChangesFocus(true);
    addField(name, field);
    return field;
}

void FormDialog::addOtherButton(const QString& name, std::function<void()> clicked)
{
    m_buttons->insertWidget(0, makeButton(name, std::move(clicked)));
}

void FormDialog::ask(const QString& deed, std::function<void()> clicked)
{
    QPushButton* button = makePrimary(makeButton(deed, std::move(clicked)));
    m_buttons->addWidget(button);
    button->setDefault(true);
    resize(formWidth, layout()->totalHeightForWidth(formWidth));
    if (QLayoutItem* first = m_fields->itemAt(0, QFormLayout::FieldRole))
        (first->layout() ? first->layout()->itemAt(0) : first)->widget()->setFocus();
    show();
}

void FormDialog::complain(const QString& problem)
{
    m_problem->say(lookOf(Severity::Block), problem);
    layout()->activate();
    resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

} // namespace assay::ui
