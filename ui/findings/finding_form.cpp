#include "ui/findings/finding_form.h"

#include "ui/findings/finding_words.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace assay::ui {
namespace {

constexpr int formWidth = 640;
constexpr int browseButtonsWidth = 60; // which a WordsField keeps free, so all rows end level

} // namespace

FindingForm::FindingForm(FindingBook& book, QWidget* parent, const QString& title,
                         const QString& purpose)
    : QDialog(parent),
      m_book(book),
      m_problem(new Banner),
      m_fields(new QFormLayout),
      m_buttons(makeRow({nullptr, makeButton(FindingWords::tr("Cancel"), [this] { reject(); })}))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_fields->setSpacing(spacing::normal);
    QVBoxLayout* column = makeColumn({makeParagraph(purpose, TextStyle::Muted), m_problem},
                                     spacing::wide, spacing::wide);
    column->addLayout(m_fields, 1);
    column->addLayout(m_buttons);
    setLayout(column);
    connect(&book.session(), &Session::projectChanged, this, &QDialog::reject);
}

void FindingForm::addField(const QString& name, QWidget* field)
{
    if (auto* words = qobject_cast<WordsField*>(field)) {
        words->line().setAccessibleName(name);
        return m_fields->addRow(name, field);
    }
    if (!name.isEmpty())
        field->setAccessibleName(name);
    QHBoxLayout* row = makeRow({field});
    row->setContentsMargins(0, 0, browseButtonsWidth, 0);
    m_fields->addRow(makeLabel(name), row);
}

WordsField* FindingForm::addWords(const QString& name, WordsField::Holds holds,
                                  const QString& placeholder)
{
    auto* field = new WordsField(holds, placeholder);
    addField(name, field);
    return field;
}

QPlainTextEdit* FindingForm::addText(const QString& name, const QString& placeholder)
{
    auto* field = new QPlainTextEdit;
    field->setPlaceholderText(placeholder);
    field->setTabChangesFocus(true);
    addField(name, field);
    return field;
}

void FindingForm::addOtherButton(const QString& name, std::function<void()> clicked)
{
    m_buttons->insertWidget(0, makeButton(name, std::move(clicked)));
}

void FindingForm::ask(const QString& deed, std::function<void()> clicked)
{
    QPushButton* button = makePrimary(makeButton(deed, std::move(clicked)));
    m_buttons->addWidget(button);
    button->setDefault(true);
    resize(formWidth, layout()->totalHeightForWidth(formWidth));
    if (QLayoutItem* first = m_fields->itemAt(0, QFormLayout::FieldRole))
        (first->layout() ? first->layout()->itemAt(0) : first)->widget()->setFocus();
    show();
}

void FindingForm::complain(const QString& problem)
{
    m_problem->say(lookOf(Severity::Block), problem);
}

void FindingForm::change(FindingBook::Change work)
{
    setEnabled(false); // a second click must not do it twice
    const QPointer<FindingForm> form(this);
    m_book.change(
        std::move(work),
        [form] {
            if (form)
                form->accept();
        },
        [form, &background = m_book.session().background()](const Error& error) {
            if (!form)
                return Q_EMIT background.failed(error);
            form->setEnabled(true);
            form->complain(translated(error.message()));
        });
}

void FindingForm::start(JobSpec spec)
{
    m_book.start(std::move(spec));
    accept();
}

} // namespace assay::ui
