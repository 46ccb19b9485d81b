#include "ui/plans/palette/call_palette.h"

#include "engine/edit/add_call.h"
#include "engine/edit/signature.h"
#include "engine/jvm/jvm_backends.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/palette/prototype.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace assay::ui {
namespace {

constexpr std::size_t mostListed = 500; // typing narrows the rest down
constexpr int mostDocumentation = 260;  // characters
constexpr int widestName = 300;

bool takesSameTypes(const Function& left, const Function& right)
{
    const auto spelling = [](const Parameter& parameter) { return parameter.type.name; };
    return std::ranges::equal(left.parameters, right.parameters, {}, spelling, spelling);
}

// What is typed in full, as a prototype, can be called though the API lacks it.
std::vector<PaletteEntry> entriesFor(const PlanDocument& document, const QString& typed)
{
    const Plan& plan = document.plan();
    auto declared = isJvm(plan.target) ? std::nullopt : readPrototype(typed, document.api());
    if (!declared)
        return palette(plan, &document.api(), document.currentPlace(), typed.toStdString());
    for (const PaletteEntry& known : palette(plan, &document.api(), {}, declared->symbol)) {
        const Function& function = known.function;
        if (function.symbol == declared->symbol &&
            (function.overload.empty() || takesSameTypes(function, *declared)))
            return {known};
    }
    if (!plan.target.publicHeaders.empty())
        declared->header = plan.target.publicHeaders.front();
    const QString advice =
        CallPalette::tr("Declared by you. Give it its header and its contract in the inspector.");
    return {{*declared, false, advice.toStdString()}};
}

} // namespace

CallPalette::CallPalette(PlanDocument& document, Position at, QWidget* parent)
    : QFrame(parent, Qt::Popup),
      m_document(document),
      m_at(std::move(at)),
      m_search(new QLineEdit),
      m_list(new QTreeWidget),
      m_details(makeParagraph({}, TextStyle::Muted))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setObjectName("palette"); // which the theme gives a frame
    setAccessibleName(tr("Call palette"));
    m_search->setAccessibleName(tr("Find a function"));
    m_search->setPlaceholderText(tr("Find a function to call, by name or type"));
    styleAsTable(m_list, tr("Functions to call"));
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Fixed);
    m_list->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    m_details->setAlignment(Qt::AlignTop);
    m_details->setFixedHeight(fontMetrics().lineSpacing() * 5);
    setLayout(makeColumn({m_search, m_list, m_details}, spacing::normal));

    connect(m_search, &QLineEdit::textChanged, this, &CallPalette::search);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &CallPalette::showDetails);
    connect(m_list, &QTreeWidget::itemClicked, this, &CallPalette::addCurrent);
    connect(&document, &PlanDocument::opened, this, &CallPalette::close);
    search();

    resize(700, 400);
    move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, spacing::normal)));
    show();
    m_search->setFocus();
}

void CallPalette::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return addCurrent();
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        static_cast<QObject*>(m_list)->event(event); // sent, it would come back here at either end
        return;
    default:
        QFrame::keyPressEvent(event);
    }
}

const PaletteEntry* CallPalette::currentEntry() const
{
    const int row = m_list->currentIndex().row();
    return row < 0 ? nullptr : &m_entries.at(static_cast<std::size_t>(row));
}

void CallPalette::search()
{
    m_list->clear();
    m_entries = entriesFor(m_document, m_search->text());
    for (const PaletteEntry& entry : m_entries | std::views::take(mostListed)) {
        const QString fits = entry.fits ? tr("fits the selection") : QString();
        auto* item = new QTreeWidgetItem(
            m_list, {withoutPackages(toQString(entry.function.symbol)),
                     withoutPackages(toQString(parameterListOf(entry.function))), fits});
        item->setIcon(0, entry.caution ? lookOf(Severity::Warn).icon()
                                       : themedIcon("function", Colour::Call));
        item->setForeground(1, colour(Colour::Muted));
        item->setForeground(2, colour(Colour::Accent));
    }
    m_list->resizeColumnToContents(0);
    m_list->setColumnWidth(0, std::min(m_list->columnWidth(0), widestName));
    m_list->setCurrentItem(m_list->topLevelItem(0));
    showDetails();
}

void CallPalette::showDetails()
{
    const PaletteEntry* entry = currentEntry();
    if (!entry && isJvm(m_document.plan().target))
        return m_details->setText(tr("No public method of the library matches."));
    if (!entry) {
        m_details->setText(m_document.api().functions.empty()
                               ? tr("Only the plan's own functions are known. Propose plans for "
                                    "this target to have its headers read, or type a prototype.")
                               : tr("No function matches. To call one that is not listed, type its "
                                    "prototype, with a name for each parameter."));
        return;
    }
    QString about =
        entry->caution ? translated(*entry->caution) : toQString(entry->documentation).simplified();
    if (about.size() > mostDocumentation)
        about = about.left(mostDocumentation) + u'…';
    m_details->setText(withoutPackages(toQString(prototypeOf(entry->function))) + '\n' + about);
}

void CallPalette::addCurrent()
{
    const PaletteEntry* entry = currentEntry();
    if (!entry)
        return;
    close();
    m_document.change(tr("Add %1").arg(toQString(entry->function.symbol)),
                      addCall(m_document.plan(), entry->function, m_at, m_document.currentPlace(),
                              &m_document.api()));
}

} // namespace assay::ui
