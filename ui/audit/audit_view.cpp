#include "ui/audit/audit_view.h"

#include "ui/audit/audit_actions.h"
#include "ui/audit/audit_book.h"
#include "ui/audit/bounds_page.h"
#include "ui/audit/harness_pane.h"
#include "ui/audit/harness_table.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/filter_field.h"
#include "ui/widgets/menu_button.h"
#include "ui/widgets/page_header.h"
#include "ui/widgets/rule.h"
#include "ui/window/actions.h"

#include <QComboBox>
#include <QDropEvent>
#include <QStackedWidget>
#include <QTabBar>

namespace assay::ui {
namespace {

constexpr int tableWidth = 370;
constexpr int paneWidth = 840;
constexpr int filterWidth = 220;

QString tallyOf(const AuditBook& book)
{
    int graded = 0;
    int trusted = 0;
    int errors = 0;
    int warnings = 0;
    for (const ScoredHarness& harness : book.files()) {
        graded += harness.audit.status == AuditStatus::Graded ? 1 : 0;
        trusted += harness.audit.isTrusted() ? 1 : 0;
        errors += harness.count(Severity::Block);
        warnings += harness.count(Severity::Warn);
    }
    QStringList parts;
    if (!book.isComplete())
        parts << (book.isRunning() ? AuditView::tr("So far") : AuditView::tr("Unfinished"));
    parts << AuditView::tr("Harnesses: %L1").arg(graded)
          << AuditView::tr("High fidelity: %L1").arg(trusted)
          << AuditView::tr("Errors: %L1").arg(errors)
          << AuditView::tr("Warnings: %L1").arg(warnings);
    if (const Path& baseline = book.request().baseline; !baseline.empty())
        parts << AuditView::tr("Beyond %1").arg(pathText(baseline.filename()));
    return parts.join(" · ");
}

} // namespace

AuditView::AuditView(Session& session, Actions& actions)
    : View("audit", tr("Audit")),
      m_session(session),
      m_book(new AuditBook(session, this)),
      m_table(new HarnessTable(*m_book)),
      m_news(new Banner),
      m_header(new PageHeader),
      m_library(new QComboBox),
      m_pages(new QStackedWidget)
{
    setAcceptDrops(true);
    addAuditActions(actions, *m_book, *m_table, this);
    m_news->addButton(tr("Dismiss"), [this] { m_news->hide(); });
    m_pages->addWidget(makeInvitation(actions));
    m_pages->addWidget(makeResults(actions));
    QVBoxLayout* column = makeColumn({m_news, m_pages}, 0, 0);
    column->setStretchFactor(m_pages, 1);
    setCentralWidget(widgetOf(column));
    listLibraries();

    connect(m_book, &AuditBook::opened, this, [this] {
        Q_EMIT raiseRequested();
        m_table->setFocus();
    });
    connect(m_book, &AuditBook::stateChanged, this, &AuditView::present);
    connect(m_book, &AuditBook::filesAdded, this, &AuditView::present);
    connect(m_book, &AuditBook::announced, this, [this](const QString& news, Severity severity) {
        m_news->say(lookOf(severity), news);
    });
    connect(m_book, &AuditBook::cleared, m_news, &QWidget::hide);
    connect(&session, &Session::targetsChanged, this, &AuditView::listLibraries);
    connect(m_library, &QComboBox::activated, this, [this](int index) {
        const auto target = static_cast<std::size_t>(index - 1);
        m_book->setLibrary(index == 0 ? TargetRequest() : m_session.targets().at(target).request);
    });
}

QWidget* AuditView::makeInvitation(const Actions& actions)
{
    auto* invitation = new EmptyState(
        "audit", tr("Audit harnesses that you already have"),
        tr("Assay lifts each into a plan and grades it with its gates, and lists the detectors "
           "that your build files switch off. Drop a harness, a jar of them or a whole tree "
           "here."));
    const auto offer = [&](const QString& name, const QString& id) {
        invitation->addButton(name, [action = actions.find(id)] { action->trigger(); });
    };
    offer(tr("Audit a folder…"), "audit.folder");
    offer(tr("Audit files…"), "audit.files");
    return invitation;
}

QWidget* AuditView::makeHarnesses(const Actions& actions)
{
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const char* id : {"audit.plan", "audit.certify", "audit.certificate"})
        m_table->addAction(actions.find(id));
    auto* pane = new HarnessPane(m_session);
    connect(m_table, &HarnessTable::choiceChanged, pane,
            [this, pane] { pane->present(m_table->chosen()); });
    connect(pane, &HarnessPane::editRefused, this, [this] {
        m_news->say(lookOf(Severity::Info),
                    tr("This graph shows the file as it is. Choose Open as plan to edit a copy."));
    });
    auto* panes = new QSplitter;
    panes->addWidget(m_table);
    panes->addWidget(pane);
    panes->setStretchFactor(1, 1);
    panes->setSizes({tableWidth, paneWidth});
    return panes;
}

void AuditView::addButtons(const Actions& actions)
{
    const auto menu = [&](const QString& name, std::initializer_list<const char*> ids) {
        QList<QAction*> entries;
        for (const char* id : ids)
            entries << (id ? actions.find(id) : nullptr);
        m_header->addButton(makeMenuButton(name, entries));
    };
    menu(tr("Audit"), {"audit.folder", "audit.files", "audit.again", nullptr, "audit.baseline",
                       "audit.noBaseline"});
    menu(tr("Export"), {"audit.sarif", "audit.json", "audit.text", nullptr, "audit.saveBaseline"});
    m_header->addButton(makeButtonFor(actions.find("audit.plan"), tr("Open as plan")));
    QAction* read = actions.find("audit.certificate");
    QPushButton* certificate = makeButtonFor(read, tr("Read certificate"));
    m_header->addButton(certificate);
    certificate->hide();
    connect(read, &QAction::enabledChanged, certificate, &QWidget::setVisible);
    m_header->addButton(
        makePrimary(makeButtonFor(actions.find("audit.certify"), tr("Certify as written"))));
}

QWidget* AuditView::makeResults(const Actions& actions)
{
    addButtons(actions);
    auto* bounds = new BoundsPage(*m_book);
    auto* pages = new QStackedWidget;
    pages->addWidget(makeHarnesses(actions));
    pages->addWidget(bounds);
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(tr("Part of the audit"));
    tabs->setExpanding(false);
    tabs->addTab(tr("Harnesses"));
    tabs->addTab(tr("Bounds"));
    auto* filter = new FilterField(tr("Filter the audit"));
    filter->setFixedWidth(filterWidth);
    m_library->setAccessibleName(tr("Library of the harnesses"));
    m_library->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_library->setToolTip(tr("It gives real contracts, and is what a harness "
                             "is built with. Add one with File > New Target."));

    connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(filter, &QLineEdit::textChanged, m_table, &HarnessTable::setFilter);
    connect(filter, &QLineEdit::textChanged, bounds, &BoundsPage::setFilter);
    connect(bounds, &BoundsPage::harnessRequested, this, [=, this](const std::string& file) {
        filter->clear();
        m_table->choose(file);
        tabs->setCurrentIndex(0);
    });
    QHBoxLayout* bar =
        makeRow({tabs, nullptr, makeLabel(tr("Library"), TextStyle::Muted), m_library, filter});
    bar->setContentsMargins(spacing::normal, spacing::tight, spacing::wide, spacing::tight);
    QVBoxLayout* column = makeColumn({m_header, widgetOf(bar), new Rule, pages}, 0, 0);
    column->setStretchFactor(pages, 1);
    return widgetOf(column);
}

void AuditView::listLibraries()
{
    m_library->clear();
    m_library->addItem(tr("None named"));
    for (const StoredTarget& target : m_session.targets()) {
        m_library->addItem(toQString(target.target.name));
        const TargetRequest& chosen = m_book->request().audit.target;
        if (target.request == chosen && chosen != TargetRequest())
            m_library->setCurrentIndex(m_library->count() - 1);
    }
}

void AuditView::present()
{
    const std::vector<Path>& paths = m_book->request().audit.paths;
    m_pages->setCurrentIndex(paths.empty() ? 0 : 1);
    if (!paths.empty())
        m_header->setText(paths.size() == 1 ? pathText(paths.front().filename())
                                            : tr("%L1 files and folders").arg(paths.size()),
                          tallyOf(*m_book));
}

void AuditView::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localPathsIn(*event->mimeData()).empty())
        event->acceptProposedAction();
}

void AuditView::dropEvent(QDropEvent* event)
{
    m_book->open(localPathsIn(*event->mimeData()));
    event->acceptProposedAction();
}

} // namespace assay::ui
