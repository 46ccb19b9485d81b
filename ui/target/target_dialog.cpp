#include "ui/target/target_dialog.h"

#include "ui/session/job_specs.h"
#include "ui/session/places.h"
#include "ui/session/session.h"
#include "ui/target/target_form.h"
#include "ui/target/target_guess.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QDropEvent>
#include <QLineEdit>

namespace assay::ui {
namespace {

constexpr std::chrono::milliseconds pauseInTyping{300};
constexpr int dialogWidth = 720;

QString adviceFor(TargetKind kind)
{
    const std::array sentences{
        TargetDialog::tr(
            "Name a project to import, or a header and its sources. You can drop files "
            "and folders here."),
        TargetDialog::tr(
            "Name its header and its shared library. Contracts come from the header alone."),
        TargetDialog::tr("Name its jar or its classes, or drop them here. Reading them runs none "
                         "of their code."),
        TargetDialog::tr(
            "A Linux program that reads a file or its standard input. It may be stripped."),
        TargetDialog::tr("It runs on a private display and session bus, and never on yours.")};
    return sentences.at(static_cast<std::size_t>(kind));
}

} // namespace

TargetDialog::TargetDialog(Session& session, Purpose purpose, const TargetRequest& request,
                           QWidget* parent)
    : QDialog(parent),
      m_session(session),
      m_advice(makeLabel({}, TextStyle::Muted)),
      m_form(new TargetForm),
      m_go(makePrimary(makeButton({}, [this] { check(true); })))
{
    const bool isNew = purpose == Purpose::New;
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptDrops(true);
    setWindowTitle(isNew ? tr("New target") : tr("Edit target"));
    setMinimumWidth(dialogWidth);

    m_go->setDefault(true);
    QVBoxLayout* column =
        makeColumn({makeLabel(windowTitle(), TextStyle::Heading), m_advice, m_form, nullptr},
                   spacing::section);
    column->addSpacing(spacing::normal);
    column->addLayout(makeRow({nullptr, makeButton(tr("Cancel"), [this] { reject(); }), m_go}));
    setLayout(column);

    m_checkSoon.setSingleShot(true);
    m_checkSoon.setInterval(pauseInTyping);
    connect(&m_checkSoon, &QTimer::timeout, this, [this] { check(false); });
    connect(m_form, &TargetForm::changed, this, &TargetDialog::edited);
    connect(m_form, &TargetForm::kindChanged, this, &TargetDialog::followKind);
    connect(&m_form->field(TargetField::Headers), &WordsField::browsed, this,
            [this](const std::vector<Path>& headers) {
                if (m_form->field(TargetField::Sources).values().empty())
                    addGuessesFrom(headers);
            });
    m_form->present(request);
    m_form->field(TargetField::Name).setEnabled(isNew);
    m_form->field(TargetField::Project).add({session.projectFolder()});
    m_form->field(TargetField::Project).setEnabled(isNew);
    m_form->field(m_form->firstField()).setFocus();
    followKind();
    edited();
}

TargetRequest TargetDialog::request() const
{
    return m_form->request();
}

Path TargetDialog::projectFolder() const
{
    const Path typed = m_form->field(TargetField::Project).value();
    return typed.empty() ? defaultProjectFolder(nameOf(request())) : typed;
}

void TargetDialog::followKind()
{
    m_triedToAccept = false;
    m_advice->setText(adviceFor(m_form->kind()));
    m_go->setText(isProgram(m_form->kind()) ? tr("Use this program") : tr("Propose plans"));
    m_go->setAccessibleName(m_go->text());
    m_form->layout()->activate();
    layout()->activate();
    resize(width(), sizeHint().height());
}

void TargetDialog::addGuessesFrom(const std::vector<Path>& paths)
{
    m_session.background().run(
        this, [paths, kind = m_form->kind()] { return guessTarget(paths, kind); },
        [this](const TargetRequest& guessed) { m_form->add(guessed); });
}

void TargetDialog::edited()
{
    ++m_edits;
    m_checkSoon.start();
    const TargetRequest typed = request();
    QString name = nameOf(typed);
    if (m_form->kind() == TargetKind::Java)
        name = tr("The first jar's name, without its version");
    else if (name.isEmpty())
        name = typed.program ? tr("The program's name") : tr("The first header's name");
    else if (!typed.projectFolder.empty())
        name = tr("The project's main library; or name another that it builds");
    m_form->field(TargetField::Name).line().setPlaceholderText(name);
    m_form->field(TargetField::Project).line().setPlaceholderText(shortPath(projectFolder()));
}

void TargetDialog::check(bool acceptIfSound)
{
    m_triedToAccept = m_triedToAccept || acceptIfSound;
    m_session.background().run(
        this,
        [typed = request(), kind = m_form->kind(), folder = projectFolder()] {
            return checkTarget(typed, kind, folder);
        },
        [this, acceptIfSound, edits = m_edits](const std::vector<Complaint>& complaints) {
            if (edits != m_edits)
                return;
            showComplaints(complaints);
            const auto block = std::ranges::find(complaints, Severity::Block, &Complaint::severity);
            if (acceptIfSound && block == complaints.end())
                accept();
            else if (acceptIfSound)
                m_form->field(block->field).setFocus();
        });
}

void TargetDialog::showComplaints(const std::vector<Complaint>& complaints)
{
    for (const auto& [which, field] : m_form->fields()) {
        const auto first = std::ranges::find(complaints, which, &Complaint::field);
        if (first == complaints.end() || (first->severity == Severity::Block && !m_triedToAccept &&
                                          field->line().text().isEmpty()))
            field->clearComplaint();
        else
            field->complain(lookOf(first->severity), first->text);
    }
    m_form->layout()->activate();
    resize(width(), std::max(height(), sizeHint().height()));
}

void TargetDialog::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->hasUrls());
}

void TargetDialog::dropEvent(QDropEvent* event)
{
    addGuessesFrom(localPathsIn(*event->mimeData()));
}

} // namespace assay::ui
