#include "ui/target/function_browser.h"

#include "engine/jvm/jvm_backends.h"
#include "ui/target/class_tree.h"
#include "ui/target/function_page.h"
#include "ui/target/function_table.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/filter_field.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/unmeasured_last.h"

#include <QHeaderView>
#include <QShortcut>
#include <QTableView>

namespace assay::ui {
namespace {

void sizeColumns(QHeaderView& header)
{
    // In letters, since measuring thousands of rows would stall the window.
    constexpr std::pair<FunctionTable::Column, int> widths[]{{FunctionTable::RoleName, 13},
                                                             {FunctionTable::Callable, 12},
                                                             {FunctionTable::Contracts, 17},
                                                             {FunctionTable::Reach, 11}};
    for (const auto& [column, letters] : widths)
        header.resizeSection(column, letters * header.fontMetrics().horizontalAdvance('x'));
    header.setSectionResizeMode(FunctionTable::Name, QHeaderView::Stretch);
}

class OfChosenClasses : public UnmeasuredLast {
public:
    OfChosenClasses(const FunctionTable& table, const ClassTree& classes, QObject* parent)
        : UnmeasuredLast(parent), m_functions(table), m_chosen(classes)
    {
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override
    {
        return m_chosen.covers(m_functions.functions().at(row)->function) &&
               UnmeasuredLast::filterAcceptsRow(row, parent);
    }

private:
    const FunctionTable& m_functions;
    const ClassTree& m_chosen;
};

} // namespace

FunctionBrowser::FunctionBrowser()
    : m_model(new FunctionTable(this)),
      m_classes(new ClassTree),
      m_shown(new OfChosenClasses(*m_model, *m_classes, this)),
      m_filter(new FilterField(tr("Filter functions"))),
      m_table(new QTableView),
      m_page(new Sheet(tr("Chosen function")))
{
    m_shown->setSourceModel(m_model);
    m_shown->setSortRole(FunctionTable::sortRole);
    m_shown->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_shown->setFilterKeyColumn(-1);
    m_table->setModel(m_shown);
    styleAsTable(m_table, tr("Functions"));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder); // the headers' order
    m_table->horizontalHeader()->setSortIndicatorClearable(true);
    m_table->setSortingEnabled(true);
    sizeColumns(*m_table->horizontalHeader());

    QWidget* list = widgetOf(makeColumn({m_filter, m_table}, spacing::normal, spacing::tight));
    list->setProperty("surface", true);
    addWidget(m_classes);
    addWidget(list);
    addWidget(m_page);
    setChildrenCollapsible(false);
    setSizes({260, 700, 500});
    m_classes->hide();

    new QShortcut(QKeySequence::Find, this, [this] { m_filter->setFocus(); });
    connect(m_filter, &QLineEdit::textChanged, this, &FunctionBrowser::narrow);
    connect(m_classes, &QTreeWidget::currentItemChanged, this, &FunctionBrowser::narrow);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &FunctionBrowser::showChosen);
}

void FunctionBrowser::setApi(std::shared_ptr<const Api> api, const Target& target)
{
    const std::string before = chosen() ? chosen()->function.key() : std::string();
    const bool isJava = isJvm(target);
    m_model->setApi(std::move(api), target);
    m_classes->present(isJava ? m_model->functions() : std::vector<const ApiFunction*>());
    m_classes->setVisible(isJava);
    m_filter->setPlaceholderText(isJava ? tr("Filter methods") : m_filter->accessibleName());
    m_table->setColumnHidden(FunctionTable::Contracts, isJava); // the names need the room
    m_shown->invalidate();
    chooseOrFirst(before);
}

void FunctionBrowser::narrow()
{
    const std::string before = chosen() ? chosen()->function.key() : std::string();
    m_shown->setFilterFixedString(m_filter->text().trimmed());
    chooseOrFirst(before);
}

void FunctionBrowser::reveal(const std::string& key)
{
    m_filter->clear();
    m_classes->chooseAll();
    chooseOrFirst(key);
    m_table->setFocus();
}

void FunctionBrowser::chooseOrFirst(const std::string& key)
{
    const QModelIndex wanted = m_shown->mapFromSource(m_model->indexOf(key));
    m_table->setCurrentIndex(wanted.isValid() ? wanted : m_shown->index(0, 0));
    if (!chosen())
        showChosen();
}

const ApiFunction* FunctionBrowser::chosen() const
{
    return m_model->functionAt(m_shown->mapToSource(m_table->currentIndex()));
}

void FunctionBrowser::showChosen()
{
    if (const ApiFunction* function = chosen())
        m_page->setContent(makeFunctionPage(*function));
    else
        m_page->setContent(makeColumn({new EmptyState(
            "search", tr("No function matches"), tr("Shorten the filter, or press Escape."))}));
}

} // namespace assay::ui
