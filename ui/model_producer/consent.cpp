#include "ui/model_producer/consent.h"

#include "ui/model_producer/model_fields.h"
#include "ui/model_producer/model_words.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/sheet.h"

#include <QDialog>
#include <QPlainTextEdit>

namespace assay::ui {
namespace {

constexpr QSize disclosureSize{760, 620};

QLayout* makeDestination(const Disclosure& disclosure)
{
    const QString key = disclosure.sendsKey ? ModelWords::tr("Your key goes with each request.")
                                            : ModelWords::tr("No key is sent.");
    if (disclosure.staysOnThisMachine)
        return makeItem(themedIcon("machine", Colour::Accent),
                        ModelWords::tr("The server is on this machine."), key, TextStyle::Strong);
    return makeItem(lookOf(Severity::Warn).icon(), ModelWords::tr("This leaves your machine."), key,
                    TextStyle::Strong);
}

// Unlike a code box, it never leaves anything out.
QWidget* makeRequestText(const QString& text)
{
    auto* box = new QPlainTextEdit(text);
    box->setAccessibleName(ModelWords::tr("The first request"));
    box->setProperty("card", true);
    box->setReadOnly(true);
    box->setTabChangesFocus(true);
    box->setFont(monospaceFont());
    box->document()->setDocumentMargin(spacing::normal);
    return box;
}

QDialog* makeDisclosureDialog(const Disclosure& disclosure, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(ModelWords::tr("Send to a Model"));
    const QString request = toQString(disclosure.firstRequest);
    QVBoxLayout* column = makeColumn(
        {makeLabel(ModelWords::tr("Send this to the model?"), TextStyle::Heading)}, spacing::wide);
    column->addLayout(makeFacts({{ModelWords::tr("Address"), toQString(disclosure.url)},
                                 {ModelWords::tr("Model"), toQString(disclosure.model)}},
                                TextStyle::Code));
    column->addLayout(makeDestination(disclosure));
    for (const Message& note : disclosure.notes)
        column->addLayout(makeItem(themedIcon("bullet", Colour::Muted), translated(note)));
    column->addLayout(
        makeRow({makeLabel(ModelWords::tr("The first request, in full"), TextStyle::Caption),
                 nullptr, makeCopyButton(ModelWords::tr("Copy the request"), request)}));
    column->addWidget(makeRequestText(request), 1);

    // A stray Return must not send.
    QPushButton* refuse = makeButton(ModelWords::tr("Do not send"), [dialog] { dialog->reject(); });
    column->addLayout(makeRow(
        {makeLabel(ModelWords::tr("Nothing has been sent yet."), TextStyle::Muted), nullptr, refuse,
         makePrimary(makeButton(ModelWords::tr("Send"), [dialog] { dialog->accept(); }))}));
    dialog->setLayout(column);
    dialog->resize(disclosureSize.boundedTo(parent->window()->size()));
    refuse->setDefault(true);
    refuse->setFocus();
    return dialog;
}

} // namespace

void startWithConsent(Session& session, QWidget* parent, ModelSettings settings,
                      const ModelJob& jobFor, const std::function<void(JobId)>& started)
{
    const auto disclosure = std::make_shared<std::optional<Disclosure>>();
    settings.agreed = false;
    JobSpec rehearsal = jobFor(settings);
    rehearsal.work = [work = rehearsal.work, disclosure](const Job& job) {
        try {
            return work(job);
        } catch (const ConsentNeeded& needed) {
            *disclosure = needed.disclosure();
            return ModelWords::tr("Stopped to show the first request. This job sent nothing.");
        }
    };
    const JobId first = session.startInProject(std::move(rehearsal));
    started(first);

    settings.agreed = true;
    const auto send = [=, &session] {
        rememberModel(settings);
        started(session.startInProject(jobFor(settings)));
    };
    session.whenEnded(first, parent, [=, &session] {
        if (!*disclosure)
            return;
        QDialog* dialog = makeDisclosureDialog(**disclosure, parent);
        QObject::connect(dialog, &QDialog::accepted, parent, send);
        QObject::connect(&session, &Session::projectChanged, dialog, &QDialog::reject);
        dialog->show();
    });
}

} // namespace assay::ui
