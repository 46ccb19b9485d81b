#include "ui/welcome/welcome_page.h"

#include "ui/session/recent_projects.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/sheet.h"
#include "ui/window/opener.h"

#include <QAction>
#include <QHeaderView>
#include <QStackedWidget>
#include <QTreeWidget>

namespace assay::ui {
namespace {

constexpr int pageWidth = 880;
constexpr int logoSize = 60;
constexpr int startIconSize = 26;
constexpr int startHeight = 70;

QPushButton* makeStart(const QString& icon, const QString& title, const QString& detail,
                       std::function<void()> clicked)
{
    QPushButton* button = makeButton({}, std::move(clicked));
    button->setObjectName("start");
    button->setAccessibleName(title);
    button->setAccessibleDescription(detail);
    button->setCursor(Qt::PointingHandCursor);
    button->setMinimumHeight(startHeight);
    QHBoxLayout* row = makeRow({new IconLabel(themedIcon(icon, Colour::Accent), startIconSize)},
                               spacing::wide, spacing::wide);
    row->addLayout(
        makeColumn({makeLabel(title, TextStyle::Strong), makeLabel(detail, TextStyle::Muted)}, 0,
                   2),
        1);
    button->setLayout(row);
    return button;
}

QLayout* makeMasthead()
{
    QHBoxLayout* row = makeRow({new IconLabel(themedIcon("assay"), logoSize)}, 0, spacing::wide);
    row->addLayout(
        makeColumn({nullptr, makeLabel("Assay", TextStyle::Title),
                    makeLabel(WelcomePage::tr("From a header or a jar to a fuzzing harness, with "
                                              "evidence of what it can and cannot find."),
                              TextStyle::Muted),
                    nullptr},
                   0, spacing::tight),
        1);
    return row;
}

Path folderOf(const QTreeWidgetItem& item)
{
    return toPath(item.data(0, Qt::UserRole).toString());
}

} // namespace

WelcomePage::WelcomePage(Opener& opener)
    : m_opener(opener), m_recent(new QTreeWidget), m_recentPages(new QStackedWidget)
{
    setAttribute(Qt::WA_StyledBackground);
    setProperty("surface", true);
    setAccessibleName(tr("Welcome"));

    QHBoxLayout* halves = makeRow({}, 0, spacing::section);
    halves->addLayout(makeStarts(), 1);
    halves->addLayout(makeRecent(), 1);
    QVBoxLayout* column = makeColumn({}, 0, spacing::section);
    column->addStretch(2);
    column->addLayout(makeMasthead());
    column->addSpacing(spacing::normal);
    column->addLayout(halves);
    column->addWidget(makeLabel(tr("Or drop a header, a folder of sources, a jar, a program, a "
                                   "patch, a project or a plan on this "
                                   "window."),
                                TextStyle::Muted));
    column->addStretch(3);
    QWidget* page = widgetOf(column);
    page->setMaximumWidth(pageWidth);
    setLayout(makeRow({page}, spacing::section));
}

QLayout* WelcomePage::makeStarts()
{
    return makeColumn({
        makeLabel(tr("Start"), TextStyle::Caption),
        makeStart("target", tr("New target"), tr("Point Assay at a library or a program"),
                  [this] { m_opener.askForTarget(); }),
        makeStart("folder", tr("Open project"), tr("One made here, or by the assay command"),
                  [this] { m_opener.askForProject(); }),
        makeStart("audit", tr("Audit harnesses"), tr("Grade the ones that you already have"),
                  [this] { Q_EMIT auditRequested(); }),
        makeStart("patch", tr("Check a patch"), tr("Learn whether it removes the cause"),
                  [this] { Q_EMIT patchRequested(); }),
        makeStart("flask", tr("Try the example"), tr("A small parser with a planted defect"),
                  [this] { m_opener.openExample(); }),
    });
}

QLayout* WelcomePage::makeRecent()
{
    styleAsTable(m_recent, tr("Recent projects"));
    m_recent->setColumnCount(2);
    m_recent->setHeaderHidden(true);
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_recent->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_recent->addAction(tr("Remove from the List"), this, [this] {
        if (m_recent->currentItem())
            forgetProject(folderOf(*m_recent->currentItem()));
        listRecent();
    });
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(m_recent, signal, this,
                [this](const QTreeWidgetItem* item) { m_opener.openProject(folderOf(*item)); });

    m_recentPages->addWidget(new EmptyState({}, {}, tr("Projects that you open are listed here.")));
    m_recentPages->addWidget(m_recent);
    m_recentPages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* card = new Card;
    card->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    card->layout()->setAlignment({});
    card->add(m_recentPages);
    return makeColumn({makeLabel(tr("Recent projects"), TextStyle::Caption), card});
}

void WelcomePage::showEvent(QShowEvent*)
{
    listRecent();
}

void WelcomePage::listRecent()
{
    m_recent->clear();
    for (const Path& folder : recentProjects()) {
        auto* item = new QTreeWidgetItem(
            m_recent, {pathText(folder.filename()), shortPath(folder.parent_path())});
        item->setIcon(0, themedIcon("folder", Colour::Muted));
        item->setData(0, Qt::UserRole, pathText(folder));
        item->setToolTip(1, plainTooltip(pathText(folder)));
    }
    m_recentPages->setCurrentIndex(m_recent->topLevelItemCount() > 0 ? 1 : 0);
}

} // namespace assay::ui
