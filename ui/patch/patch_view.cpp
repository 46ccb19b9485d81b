#include "ui/patch/patch_view.h"

#include "model/file/shell_words.h"
#include "ui/findings/finding_words.h"
#include "ui/jobs/job_row.h"
#include "ui/patch/check_pane.h"
#include "ui/patch/patch_book.h"
#include "ui/patch/patch_dialog.h"
#include "ui/patch/patch_words.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/page_header.h"
#include "ui/widgets/two_line_list.h"
#include "ui/window/actions.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QSplitter>
#include <QStackedWidget>
#include <QUrl>

namespace assay::ui {
namespace {

enum PatchPage { Waiting, Invitation, Checks };

constexpr int patchSection = 9; // of the Run menu

const PatchCheck* checkIn(const KeptCheck* kept)
{
    const auto* check = std::get_if<std::shared_ptr<const PatchCheck>>(kept);
    return check ? check->get() : nullptr;
}

TwoLineList::Entry entryOf(std::int64_t id, const KeptCheck& kept)
{
    const PatchCheck* check = checkIn(&kept);
    if (check == nullptr)
        return {id, lookOf(Severity::Warn).icon(), PatchView::tr("Check %1").arg(id),
                PatchView::tr("It cannot be read")};
    const Look look = lookOf(check->verdict);
    return {id, look.icon(), patchName(check->patch),
            look.label + " · " + briefTimeText(check->createdAt), toQString(check->patch)};
}

QString circumstancesOf(const PatchCheck& check)
{
    return PatchView::tr("For %1 in %2 · checked %3, in %L4 s")
        .arg(toQString(check.target), shortPath(check.root), bylineText({}, check.createdAt))
        .arg(qRound(check.seconds));
}

} // namespace

PatchView::PatchView(Session& session, Actions& actions)
    : View("patch", tr("Patch")),
      m_session(session),
      m_book(new PatchBook(session, this)),
      m_start(
          actions.add({"patch.check", tr("Chec&k a Patch…"), Menu::Run, patchSection, {}, "patch"},
                      this, [this] { new PatchDialog(*m_book, window()); })),
      m_failure(new Banner),
      m_pages(new QStackedWidget),
      m_invitation(new EmptyState("patch", {}, {})),
      m_list(new TwoLineList(tr("Patch checks"))),
      m_checkPages(new QStackedWidget),
      m_unreadable(new EmptyState("blind", {}, {})),
      m_header(new PageHeader),
      m_check(new CheckPane(session))
{
    m_failure->addButton(tr("Change and retry…"), [this] { m_start->trigger(); });
    m_failure->addButton(tr("Dismiss"), [this] { m_failure->hide(); });
    m_invitation->addButton(tr("Check a patch…"), [this] { m_start->trigger(); });
    m_checkPages->addWidget(makeCheckPage());
    m_checkPages->addWidget(m_unreadable);
    auto* panes = new QSplitter;
    panes->addWidget(makeSide());
    panes->addWidget(m_checkPages);
    panes->setStretchFactor(1, 1);
    panes->setCollapsible(1, false);
    panes->setSizes({216, 980});
    m_pages->addWidget(new EmptyState({}, {}, {}));
    m_pages->addWidget(m_invitation);
    m_pages->addWidget(panes);
    QVBoxLayout* column = makeColumn({m_failure, m_pages}, 0, 0);
    column->setStretchFactor(m_pages, 1);
    setCentralWidget(widgetOf(column));
    presentJob();

    connect(m_book, &PatchBook::changed, this, &PatchView::present);
    connect(m_book, &PatchBook::jobChanged, this, &PatchView::presentJob);
    connect(m_list, &TwoLineList::chosen, m_book, &PatchBook::choose);
    connect(&session.navigation(), &Navigation::patchRequested, this,
            [this](const Path& file) { (new PatchDialog(*m_book, window()))->setPatchFile(file); });
}

QWidget* PatchView::makeSide()
{
    QWidget* top = widgetOf(makeColumn({makePrimary(makeButtonFor(m_start, tr("New check…")))}));
    top->layout()->setContentsMargins(spacing::normal, spacing::wide + 2, spacing::normal,
                                      spacing::wide);
    QWidget* side = widgetOf(makeColumn({top, m_list}, 0, 0));
    side->setProperty("surface", true);
    return side;
}

QWidget* PatchView::makeCheckPage()
{
    m_header->addButton(makeButton(tr("Copy as command"), [this] {
        QGuiApplication::clipboard()->setText(toQString(shellLine(shownCheck()->command)));
    }));
    m_header->addButton(makeButton(tr("Open the report"), [this] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(toQString(shownCheck()->report)));
    }));
    QVBoxLayout* column = makeColumn({m_header, m_check}, 0, 0);
    column->setStretchFactor(m_check, 1);
    QWidget* page = widgetOf(column);
    page->setProperty("surface", true);
    return page;
}

const PatchCheck* PatchView::shownCheck() const
{
    return checkIn(m_book->chosen());
}

void PatchView::listChecks()
{
    std::vector<TwoLineList::Entry> entries;
    for (const auto& [id, kept] : m_book->checks())
        entries.push_back(entryOf(id, kept));
    m_list->present(entries, m_book->chosenId());
}

void PatchView::present()
{
    listChecks();
    const KeptCheck* kept = m_book->chosen();
    m_pages->setCurrentIndex(!m_book->isRead() ? Waiting : kept ? Checks : Invitation);
    if (const auto* why = std::get_if<Message>(kept)) {
        m_unreadable->setText(tr("This check cannot be read"), translated(*why));
        m_checkPages->setCurrentWidget(m_unreadable);
    } else if (const PatchCheck* check = shownCheck()) {
        m_header->setText(patchName(check->patch), circumstancesOf(*check));
        m_check->present(std::get<std::shared_ptr<const PatchCheck>>(*kept));
        m_checkPages->setCurrentIndex(0);
    }
}

void PatchView::presentJob()
{
    const bool busy = m_book->isBusy();
    Jobs& jobs = m_session.jobs();
    if (m_progress)
        std::exchange(m_progress, nullptr)->deleteLater();
    m_failure->hide();
    m_start->setEnabled(!busy);
    m_invitation->findChild<QPushButton*>()->setHidden(busy);
    if (busy)
        m_invitation->setText(tr("Checking the patch"), tr("Its verdict will appear here."));
    else
        m_invitation->setText(tr("Does a patch remove the cause?"),
                              tr("A patch that stops one crashing file often leaves its siblings "
                                 "alive. Assay fuzzes the code around it, before and after. Drop "
                                 "a .patch or .diff file here."));
    const std::optional<JobId> job = m_book->job();
    if (!job)
        return;
    if (const std::optional<Error>& error = jobs.status(*job).error)
        m_failure->say(lookOf(Severity::Block), translated(error->message()));
    if (!busy)
        return;
    m_progress = new JobRow(jobs, *job);
    static_cast<QVBoxLayout*>(centralWidget()->layout())->insertWidget(0, m_progress);
    connect(&jobs, &Jobs::changed, m_progress, [row = m_progress, &jobs, job](JobId changed) {
        if (changed == job)
            row->showStatus(jobs.status(changed));
    });
    Q_EMIT raiseRequested();
}

void PatchView::showEvent(QShowEvent*)
{
    m_book->read();
}

// The user may be back from running the command.
void PatchView::changeEvent(QEvent* event)
{
    View::changeEvent(event);
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && isVisible())
        m_book->read();
}

} // namespace assay::ui
