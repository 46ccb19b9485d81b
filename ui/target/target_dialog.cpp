#include "ui/target/target_dialog.h"

#include "ui/session/job_specs.h"
#include "ui/session/places.h"
#include "ui/session/session.h"
#include "ui/target/target_guess.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QComboBox>
#include <QDropEvent>
#include <QFormLayout>
#include <QLineEdit>

namespace assay::ui {
namespace {

constexpr std::chrono::milliseconds pauseInTyping{300};
constexpr int dialogWidth = 720;

constexpr std::pair<TargetField, std::vector<std::string> TargetRequest::*> listFields[]{
    {TargetField::Headers, &TargetRequest::headers},
    {TargetField::Sources, &TargetRequest::sources},
    {TargetField::Includes, &TargetRequest::includeDirs},
    {TargetField::Defines, &TargetRequest::defines},
    {TargetField::Flags, &TargetRequest::cflags},
    {TargetField::Libraries, &TargetRequest::linkLibs},
    {TargetField::Seeds, &TargetRequest::seedDirs},
};

constexpr std::array<std::optional<Language>, 3> languages{std::nullopt, Language::C,
                                                           Language::Cxx};

void addCaption(QFormLayout& form, const QString& text)
{
    QLabel* caption = makeLabel(text, TextStyle::Caption);
    caption->setContentsMargins(0, spacing::normal, 0, 0);
    form.addRow(caption);
}

} // namespace

TargetDialog::TargetDialog(Session& session, Purpose purpose, const TargetRequest& request,
                           QWidget* parent)
    : QDialog(parent), m_session(session), m_language(new QComboBox)
{
    const bool isNew = purpose == Purpose::New;
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptDrops(true);
    setWindowTitle(isNew ? tr("New target") : tr("Edit target"));
    setMinimumWidth(dialogWidth);

    QPushButton* go = makePrimary(makeButton(tr("Propose plans"), [this] { check(true); }));
    go->setDefault(true);
    QVBoxLayout* column = makeColumn({makeLabel(windowTitle(), TextStyle::Heading),
                                      makeLabel(tr("Name a project to import, or a header and its "
                                                   "sources. You can drop files and folders here."),
                                                TextStyle::Muted)},
                                     spacing::section);
    column->addLayout(makeForm());
    column->addStretch(1);
    column->addSpacing(spacing::normal);
    column->addLayout(makeRow({nullptr, makeButton(tr("Cancel"), [this] { reject(); }), go}));
    setLayout(column);

    m_checkSoon.setSingleShot(true);
    m_checkSoon.setInterval(pauseInTyping);
    connect(&m_checkSoon, &QTimer::timeout, this, [this] { check(false); });
    connect(m_fields.at(TargetField::Headers), &WordsField::browsed, this,
            [this](const std::vector<Path>& headers) {
                if (m_fields.at(TargetField::Sources)->values().empty())
                    addGuessesFrom(headers);
            });
    fillIn(request);
    const auto* language = std::ranges::find(languages, request.language);
    m_language->setCurrentIndex(
        language == languages.end() ? 0 : static_cast<int>(language - languages.begin()));
    m_fields.at(TargetField::Name)->setEnabled(isNew);
    m_fields.at(TargetField::Project)->add({session.projectFolder()});
    m_fields.at(TargetField::Project)->setEnabled(isNew);
    m_fields.at(TargetField::Headers)->setFocus();
}

QLayout* TargetDialog::makeForm()
{
    using enum WordsField::Holds;
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(spacing::wide);
    form->setVerticalSpacing(spacing::normal);

    addCaption(*form, tr("Library"));
    addField(*form, TargetField::Build, tr("I&mport from"), OnePath,
             tr("The folder of a CMake, Meson, autotools or Make project"))
        .browseFolders(tr("Choose a project to import"));
    form->addRow(QString(), makeLabel(tr("Importing runs the project's build scripts, in a copy. "
                                         "Do it only if you trust them."),
                                      TextStyle::Muted));
    addField(*form, TargetField::Headers, tr("&Headers"), Paths,
             tr("The public headers, in C or C++"))
        .browseFiles(tr("Add headers"), tr("Headers (*.h *.hh *.hpp *.hxx)"));
    addField(*form, TargetField::Sources, tr("&Sources"), Paths, tr("Files, or folders of them"))
        .browseFiles(tr("Add source files"), tr("Sources (*.c *.cc *.cpp *.cxx)"))
        .browseFolders(tr("Add a source folder"));
    addField(*form, TargetField::Seeds, tr("S&eeds"), Paths, tr("Folders of valid inputs"))
        .browseFolders(tr("Add a seed folder"));

    addCaption(*form, tr("Build, if it needs more"));
    addField(*form, TargetField::Includes, tr("&Include folders"), Paths,
             tr("The headers' own folders are searched already"))
        .browseFolders(tr("Add an include folder"));
    addField(*form, TargetField::Defines, tr("&Defines"), Words, tr("For example: NDEBUG LEVEL=2"));
    addField(*form, TargetField::Flags, tr("Compiler &flags"), Words, tr("For example: -std=c11"));
    addField(*form, TargetField::Libraries, tr("&Link libraries"), Words,
             tr("For example: m pthread"));
    addField(*form, TargetField::CompileCommands, tr("&Compile commands"), OnePath,
             tr("A compile_commands.json with each source's flags"))
        .browseFiles(tr("Choose compile commands"), tr("Compile commands (*.json)"));
    m_language->addItems({tr("As the headers show"), tr("C"), tr("C++")});
    m_language->setAccessibleName(tr("Language"));
    m_language->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    form->addRow(tr("Lan&guage"), m_language);

    addCaption(*form, tr("Keep the results"));
    addField(*form, TargetField::Name, tr("&Name"), Text, tr("The first header's name"));
    addField(*form, TargetField::Project, tr("Assay &project"), OnePath,
             shortPath(defaultProjectFolder({})))
        .browseFolders(tr("Choose the project folder"));
    return form;
}

WordsField& TargetDialog::addField(QFormLayout& form, TargetField which, const QString& label,
                                   WordsField::Holds holds, const QString& placeholder)
{
    auto* field = new WordsField(holds, placeholder);
    field->line().setAccessibleName(QString(label).remove('&'));
    QLabel* caption = makeLabel(label);
    caption->setBuddy(&field->line());
    caption->setFixedHeight(field->line().sizeHint().height());
    form.addRow(caption, field);
    m_fields[which] = field;
    connect(field, &WordsField::changed, this, &TargetDialog::edited);
    return *field;
}

TargetRequest TargetDialog::request() const
{
    TargetRequest request{.name = m_fields.at(TargetField::Name)->value(),
                          .compileCommands = m_fields.at(TargetField::CompileCommands)->value()};
    request.language = languages.at(static_cast<std::size_t>(m_language->currentIndex()));
    request.projectFolder = m_fields.at(TargetField::Build)->value();
    for (const auto& [field, member] : listFields)
        request.*member = m_fields.at(field)->values();
    return request;
}

Path TargetDialog::projectFolder() const
{
    const Path typed = m_fields.at(TargetField::Project)->value();
    return typed.empty() ? defaultProjectFolder(nameOf(request())) : typed;
}

void TargetDialog::fillIn(const TargetRequest& request)
{
    for (const auto& [field, member] : listFields)
        m_fields.at(field)->add(request.*member);
    m_fields.at(TargetField::Name)->add({request.name});
    m_fields.at(TargetField::CompileCommands)->add({request.compileCommands});
    m_fields.at(TargetField::Build)->add({request.projectFolder});
}

void TargetDialog::addGuessesFrom(const std::vector<Path>& paths)
{
    m_session.background().run(
        this, [paths] { return guessTarget(paths); },
        [this](const TargetRequest& guessed) { fillIn(guessed); });
}

void TargetDialog::edited()
{
    ++m_edits;
    m_checkSoon.start();
    if (const QString name = nameOf(request()); !name.isEmpty()) {
        const bool imports = !m_fields.at(TargetField::Build)->value().empty();
        m_fields.at(TargetField::Name)
            ->line()
            .setPlaceholderText(
                imports ? tr("The project's main library; or name another that it builds") : name);
        m_fields.at(TargetField::Project)->line().setPlaceholderText(shortPath(projectFolder()));
    }
}

void TargetDialog::check(bool acceptIfSound)
{
    m_triedToAccept = m_triedToAccept || acceptIfSound;
    m_session.background().run(
        this, [typed = request(), folder = projectFolder()] { return checkTarget(typed, folder); },
        [this, acceptIfSound, edits = m_edits](const std::vector<Complaint>& complaints) {
            if (edits != m_edits)
                return;
            showComplaints(complaints);
            const auto block = std::ranges::find(complaints, Severity::Block, &Complaint::severity);
            if (acceptIfSound && block == complaints.end())
                accept();
            else if (acceptIfSound)
                m_fields.at(block->field)->setFocus();
        });
}

void TargetDialog::showComplaints(const std::vector<Complaint>& complaints)
{
    for (const auto& [which, field] : m_fields) {
        const auto first = std::ranges::find(complaints, which, &Complaint::field);
        const bool notYetFilled =
            !m_triedToAccept && which == TargetField::Headers && field->line().text().isEmpty();
        if (first == complaints.end() || notYetFilled)
            field->clearComplaint();
        else
            field->complain(lookOf(first->severity), first->text);
    }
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
