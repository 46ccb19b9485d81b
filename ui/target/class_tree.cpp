#include "ui/target/class_tree.h"

#include "model/api/java_types.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QCoreApplication>
#include <QHeaderView>

namespace assay::ui {
namespace {

struct ClassWords {
    Q_DECLARE_TR_FUNCTIONS(ClassWords)
};

constexpr int binaryNameRole = Qt::UserRole;
constexpr std::size_t mostUnfolded = 40; // classes

QTreeWidgetItem* makeClassRow(const QString& title, const std::string& name, std::size_t members)
{
    auto* row = new QTreeWidgetItem({title, QLocale().toString(qulonglong{members})});
    row->setData(0, binaryNameRole, toQString(name));
    row->setToolTip(0, plainTooltip(toQString(javaSourceName(name))));
    row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    return row;
}

// How much of the front of every name is the same packages, short of the last of them.
std::size_t sharedFrontOf(const std::string& first, const std::string& last)
{
    const std::string shared(first.begin(), std::ranges::mismatch(first, last).in1);
    return shared.rfind('.') + 1;
}

} // namespace

ClassTree::ClassTree()
{
    styleAsTable(this, ClassWords::tr("Packages and classes"));
    setRootIsDecorated(true);
    setIndentation(spacing::wide);
    setTextElideMode(Qt::ElideMiddle);
    setHeaderLabels({ClassWords::tr("Class"), "#"});
    headerItem()->setToolTip(1, ClassWords::tr("Public methods"));
    headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
}

void ClassTree::present(const std::vector<const ApiFunction*>& functions)
{
    const QSignalBlocker notTheUser(this);
    const QVariant before = currentItem() ? currentItem()->data(0, binaryNameRole) : QVariant();
    std::map<std::string, std::size_t> inClass;
    for (const ApiFunction* declared : functions)
        ++inClass[declared->function.header];
    std::map<std::string, std::pair<QList<QTreeWidgetItem*>, std::size_t>> packages;
    for (const auto& [name, count] : inClass) {
        auto& [rows, total] = packages[javaPackageOf(name)];
        rows << makeClassRow(toQString(javaSourceName(name.substr(name.rfind('.') + 1))), name,
                             count);
        total += count;
    }
    clear();
    addTopLevelItem(makeClassRow(ClassWords::tr("All classes"), {}, functions.size()));
    for (const auto& [name, members] : packages) {
        const std::size_t front =
            packages.size() > 1 ? sharedFrontOf(packages.begin()->first, packages.rbegin()->first)
                                : 0;
        QTreeWidgetItem* row = makeClassRow(name.empty() ? ClassWords::tr("(no package)")
                                                         : toQString(name.substr(front)),
                                            name, members.second);
        row->addChildren(members.first);
        addTopLevelItem(row);
        row->setExpanded(inClass.size() <= mostUnfolded || packages.size() == 1);
    }
    const QModelIndexList same = model()->match(model()->index(0, 0), binaryNameRole, before, 1,
                                                Qt::MatchExactly | Qt::MatchRecursive);
    setCurrentIndex(same.value(0, model()->index(0, 0)));
}

void ClassTree::chooseAll()
{
    setCurrentItem(topLevelItem(0));
}

bool ClassTree::covers(const Function& function) const
{
    const QTreeWidgetItem* row = currentItem();
    if (row == nullptr || row == topLevelItem(0))
        return true;
    const std::string name = row->data(0, binaryNameRole).toString().toStdString();
    return name == (row->parent() ? function.header : javaPackageOf(function.header));
}

} // namespace assay::ui
