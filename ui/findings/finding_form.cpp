#include "ui/findings/finding_form.h"

#include "ui/session/session.h"
#include "ui/theme/wording.h"

#include <QPointer>

namespace assay::ui {

FindingForm::FindingForm(FindingBook& book, QWidget* parent, const QString& title,
                         const QString& purpose)
    : FormDialog(book.session(), parent, title, purpose), m_book(book)
{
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
