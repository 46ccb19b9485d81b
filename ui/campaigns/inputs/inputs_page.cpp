#include "ui/campaigns/inputs/inputs_page.h"

#include "ui/plans/trial/hex_view.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_field.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QTableView>

namespace assay::ui {

class InputsModel : public QAbstractTableModel {
public:
    enum Column { Content, Size, Origin, Columns };
    using QAbstractTableModel::QAbstractTableModel;

    const StartingInput& at(int row) const { return m_inputs.at(row); }

    void reset(std::vector<StartingInput> inputs)
    {
        beginResetModel();
        m_inputs = std::move(inputs);
        endResetModel();
    }

    int rowCount(const QModelIndex&) const override { return static_cast<int>(m_inputs.size()); }
    int columnCount(const QModelIndex&) const override { return Columns; }

    QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        const QStringList titles{InputsPage::tr("Content"), InputsPage::tr("Bytes"),
                                 InputsPage::tr("From")};
        return role == Qt::DisplayRole ? titles.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        constexpr std::size_t mostShown = 200;
        const StartingInput& input = at(index.row());
        if (role == Qt::FontRole && index.column() == Content)
            return monospaceFont();
        if (role != Qt::DisplayRole)
            return {};
        if (index.column() == Content)
            return toQString(escapedEntry(std::string_view(input.bytes).substr(0, mostShown)));
        if (index.column() == Size)
            return qulonglong{input.bytes.size()};
        const QStringList origins{InputsPage::tr("you"), InputsPage::tr("a seed folder"),
                                  InputsPage::tr("the library")};
        return origins.value(static_cast<int>(input.origin));
    }

private:
    std::vector<StartingInput> m_inputs;
};

InputsPage::InputsPage(const QString& name, const QString& nameOfNew)
    : m_model(new InputsModel(this)),
      m_table(new QTableView),
      m_bytes(new HexView),
      m_typing(new QLineEdit),
      m_remove(makeButton(tr("Remove"), [this] { Q_EMIT removalRequested(removableIds()); })),
      m_controls(
          makeRow({m_typing, makeButton(tr("Add"), [this] { Q_EMIT additionTyped(); }), m_remove}))
{
    auto* shown = new QSortFilterProxyModel(this);
    shown->setSourceModel(m_model);
    shown->setFilterCaseSensitivity(Qt::CaseInsensitive);
    auto* filter = new FilterField(tr("Filter by content"));
    styleAsTable(m_table, name);
    m_table->setModel(shown);
    m_table->setSortingEnabled(true);
    m_table->sortByColumn(-1, Qt::AscendingOrder);
    m_table->horizontalHeader()->setSectionResizeMode(InputsModel::Content, QHeaderView::Stretch);
    m_typing->setAccessibleName(nameOfNew);
    m_typing->setPlaceholderText(tr("%1, with \\xNN for any byte").arg(nameOfNew));
    m_remove->setToolTip(tr("Only what you added can be removed"));
    m_bytes->setUnmarkedName({});

    auto* panes = new QSplitter;
    panes->addWidget(m_table);
    panes->addWidget(m_bytes);
    panes->setSizes({600, 400});
    QVBoxLayout* column = makeColumn({filter, panes});
    column->setContentsMargins(0, spacing::normal, 0, 0);
    column->setStretchFactor(panes, 1);
    column->addLayout(m_controls);
    setLayout(column);
    showChosen();

    connect(filter, &QLineEdit::textChanged, shown, &QSortFilterProxyModel::setFilterFixedString);
    connect(m_typing, &QLineEdit::returnPressed, this, &InputsPage::additionTyped);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &InputsPage::showChosen);
}

void InputsPage::setInputs(std::vector<StartingInput> inputs)
{
    m_model->reset(std::move(inputs));
    m_table->selectRow(0);
    showChosen();
}

void InputsPage::addButton(QPushButton* button)
{
    m_controls->insertWidget(m_controls->indexOf(m_remove), button);
}

const StartingInput& InputsPage::inputAt(const QModelIndex& shown) const
{
    return m_model->at(
        static_cast<QSortFilterProxyModel*>(m_table->model())->mapToSource(shown).row());
}

std::vector<std::string> InputsPage::removableIds() const
{
    std::vector<std::string> ids;
    for (const QModelIndex& row : m_table->selectionModel()->selectedRows()) {
        if (inputAt(row).origin == InputOrigin::Added)
            ids.push_back(inputAt(row).id());
    }
    return ids;
}

void InputsPage::showChosen()
{
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    m_bytes->setInput(
        std::make_shared<std::string>(rows.isEmpty() ? std::string() : inputAt(rows.front()).bytes),
        {});
    m_remove->setEnabled(!removableIds().empty());
}

} // namespace assay::ui
