#include "ui/target/advice_page.h"

#include "engine/advice/entry_advice.h"
#include "engine/advice/library_advice.h"
#include "engine/target/import.h"
#include "model/message/texts/advice.def"
#include "ui/target/function_table.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/file_dialogs.h"

#include <QHeaderView>
#include <QStackedWidget>
#include <QTreeWidget>

namespace assay::ui {
namespace {

enum Column { Subject, Score, Why };
constexpr int functionRole = Qt::UserRole;

// It takes the target's flags as `assay propose` does.
std::vector<std::string> commandRanking(const TargetRequest& target)
{
    std::vector<std::string> words = commandFor(ProposeRequest{target});
    words.at(1) = "targets";
    return words;
}

} // namespace

AdvicePage::AdvicePage(Session& session)
    : m_session(session),
      m_title(makeLabel({}, TextStyle::Strong)),
      m_entries(makeButton(tr("Rank the entry points"), [this] { rankEntries(); })),
      m_pages(new QStackedWidget),
      m_absence(new EmptyState("target", {}, {})),
      m_list(new QTreeWidget),
      m_reasons(makeParagraph({}, TextStyle::Muted))
{
    QPushButton* libraries = makeButton(tr("Rank a program's libraries…"), [this] {
        askForFiles(this, tr("Choose a Program"), {},
                    [this](const std::vector<Path>& files) { rankLibrariesOf(files.front()); });
    });
    styleAsTable(m_list, tr("Advice"));
    m_list->setHeaderLabels({tr("Name"), tr("Score"), tr("Why")});
    m_list->header()->resizeSection(Subject, 44 * fontMetrics().horizontalAdvance('x'));
    m_list->header()->resizeSection(Score, 9 * fontMetrics().horizontalAdvance('x'));
    m_reasons->setAlignment(Qt::AlignTop);
    m_reasons->setFixedHeight(fontMetrics().lineSpacing() * 3);
    m_pages->addWidget(m_absence);
    m_pages->addWidget(widgetOf(makeColumn({m_list, m_reasons})));
    QVBoxLayout* column = makeColumn(
        {widgetOf(makeRow({m_title, nullptr, m_entries, libraries})), m_pages}, spacing::wide);
    column->setStretchFactor(m_pages, 1);
    setLayout(column);

    connect(m_list, &QTreeWidget::currentItemChanged, this, &AdvicePage::showReasons);
    connect(m_list, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const QString key = item->data(Subject, functionRole).toString(); !key.isEmpty())
            Q_EMIT m_session.navigation().functionRequested(key);
    });
    connect(&session.jobs(), &Jobs::ended, this, &AdvicePage::takeAnswer);
    connect(&session, &Session::targetChanged, this, &AdvicePage::invite);
    invite();
}

void AdvicePage::invite()
{
    if (m_job)
        m_session.jobs().cancel(*std::exchange(m_job, std::nullopt));
    const StoredTarget* stored = m_session.target();
    m_entries->setEnabled(stored != nullptr);
    m_title->clear();
    QString detail = tr("The advice goes by names, types and how much code a call reaches. It is "
                        "no evidence, and a program that you pick is read and never run.");
    if (stored && !stored->request.projectFolder.empty())
        detail += ' ' + tr("Ranking the entry points runs the project's build scripts again.");
    say(tr("Find out what deserves fuzzing time"), detail);
}

void AdvicePage::rankEntries()
{
    const StoredTarget* stored = m_session.target();
    if (!stored)
        return;
    const auto rank = [request = stored->request, project = m_session.projectFolder(),
                       backends = m_session.backends()](const Job& job) {
        const TargetRequest imported = importProject(request, project, backends, job);
        const Library library = readLibrary(imported, RunOptions().jobs, backends, job);
        Rows rows;
        for (const EntryAdvice& each : adviseOnEntries(library)) {
            rows.push_back({nameText(library.api.function(each.function)->function), each.score,
                            each.reasons, toQString(each.function)});
        }
        return rows;
    };
    start(tr("Entry points of %1").arg(toQString(stored->target.name)),
          commandRanking(stored->request), rank);
}

void AdvicePage::rankLibrariesOf(const Path& program)
{
    const auto rank = [program, backends = m_session.backends()](const Job& job) {
        Rows rows;
        for (const LibraryAdvice& each : adviseOnLibraries({program}, {}, backends, job))
            rows.push_back({toQString(each.name), each.score, each.reasons});
        if (rows.empty())
            throw Error(ErrorKind::BadInput, text::adviceNoLibraries());
        return rows;
    };
    start(tr("Libraries of %1").arg(pathText(program.filename())), {"assay", "targets", program},
          rank);
}

void AdvicePage::start(const QString& title, std::vector<std::string> command,
                       std::function<Rows(const Job&)> rank)
{
    invite();
    m_title->setText(title);
    say(tr("Ranking"), tr("The most deserving will come first."));
    m_rows = std::make_shared<Rows>();
    m_job = m_session.jobs().start(
        {title, {std::move(command)}, [rows = m_rows, rank = std::move(rank)](const Job& job) {
             *rows = rank(job);
             return tr("%1 ranked").arg(rows->size());
         }});
}

void AdvicePage::takeAnswer(JobId job)
{
    if (job != m_job)
        return;
    m_job.reset();
    const JobStatus& status = m_session.jobs().status(job);
    if (status.state == JobState::Finished)
        showRows();
    else
        say(tr("Nothing was ranked"),
            status.error ? translated(status.error->message()) : status.stage);
}

void AdvicePage::showRows()
{
    m_list->clear();
    for (const Row& row : *m_rows) {
        QStringList reasons;
        for (const Message& reason : row.reasons)
            reasons << translated(reason);
        auto* item =
            new QTreeWidgetItem(m_list, {row.name, QString::number(row.score), reasons.join(' ')});
        item->setFont(Subject, monospaceFont());
        item->setToolTip(Subject, plainTooltip(row.name));
        item->setData(Subject, functionRole, row.function);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_pages->setCurrentIndex(1);
}

void AdvicePage::showReasons()
{
    const QTreeWidgetItem* item = m_list->currentItem();
    m_reasons->setText(item ? item->text(Why) : QString());
}

void AdvicePage::say(const QString& headline, const QString& detail)
{
    m_absence->setText(headline, detail);
    m_pages->setCurrentWidget(m_absence);
}

} // namespace assay::ui
