#include "ui/patch/fault_table.h"

#include "ui/patch/patch_words.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace assay::ui {
namespace {

constexpr int mostRowsInView = 4;

QString inputCountText(int inputs)
{
    if (inputs == 0)
        return PatchWords::tr("no input");
    return inputs == 1 ? PatchWords::tr("1 input") : PatchWords::tr("%L1 inputs").arg(inputs);
}

} // namespace

FaultTable::FaultTable()
{
    styleAsTable(this, PatchWords::tr("Before and after"));
    setHeaderLabels({PatchWords::tr("Outcome"), PatchWords::tr("Fault"),
                     PatchWords::tr("Before the patch"), PatchWords::tr("After it")});
    for (const Column column : {Before, After})
        headerItem()->setToolTip(column, PatchWords::tr("Of the inputs that were replayed on both "
                                                        "trees, those that have this fault"));
    const int letter = fontMetrics().horizontalAdvance('x');
    header()->setStretchLastSection(false);
    header()->resizeSection(Fate, 17 * letter);
    header()->resizeSection(Before, 18 * letter);
    header()->resizeSection(After, 14 * letter);
    header()->setSectionResizeMode(Fault, QHeaderView::Stretch);
}

void FaultTable::present(const PatchCheck& check)
{
    clear();
    for (const PatchFault& fault : check.faults) {
        const Look look = lookOf(fault.fate);
        auto* row = new QTreeWidgetItem(this, {look.label, endingText(fault.crash()),
                                               inputCountText(fault.inputsBefore),
                                               inputCountText(fault.inputsAfter)});
        row->setIcon(Fate, look.icon());
        for (const Column column : {Fate, Fault}) {
            row->setFont(column, scaledFont(1, fault.isWitness ? QFont::DemiBold : QFont::Normal));
            row->setToolTip(column, plainTooltip(row->text(Fault) + '\n' + translated(fault.why)));
        }
    }
    ensurePolished();
    setFixedHeight(header()->sizeHint().height() + spacing::tight +
                   std::min(topLevelItemCount(), mostRowsInView) * sizeHintForRow(0));
    setHidden(check.faults.empty());
}

} // namespace assay::ui
