#include "ui/plans/trial/trace_list.h"

#include "ui/plans/trial/hex_view.h"
#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace assay::ui {
namespace {

constexpr int resultDigits = 26;

QString readersOf(const Plan& plan, const ByteRange& range)
{
    QStringList readers;
    for (const Place& reader : range.readers) {
        const Step* step = plan.step(reader.id);
        readers << toQString(step && step->call()
                                 ? step->call()->function + "(" + reader.parameter + ")"
                                 : reader.id);
    }
    return readers.isEmpty() ? TraceList::tr("unused") : "→ " + readers.join(", ");
}

QString extentOf(const ByteRange& range)
{
    if (range.length == 0)
        return range.number ? TraceList::tr("a hash of the input") : TraceList::tr("no bytes");
    if (range.length == 1)
        return TraceList::tr("byte %1").arg(range.offset);
    return TraceList::tr("bytes %1 to %2").arg(range.offset).arg(range.offset + range.length - 1);
}

QString callText(const TracedCall& call)
{
    QStringList arguments;
    for (const TracedArgument& argument : call.arguments) {
        arguments << toQString(argument.parameter + " = " + argument.given +
                               (argument.written ? " ← " + *argument.written : ""));
    }
    QString turns;
    for (const int turn : call.turns)
        turns += QStringLiteral("[%1] ").arg(turn);
    return turns + toQString(call.symbol) + '(' + arguments.join(", ") + ')';
}

} // namespace

TraceList::TraceList(QWidget* parent) : QTreeWidget(parent)
{
    styleAsTable(this, tr("Trace of the input"));
    setColumnCount(2);
    setHeaderHidden(true);
    setFont(monospaceFont());
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setColumnWidth(1, fontMetrics().horizontalAdvance('0') * resultDigits);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            Q_EMIT placePicked(m_places.at(static_cast<std::size_t>(indexOfTopLevelItem(item))));
    });
}

void TraceList::setExplanation(const Plan& plan, const Explanation& explanation)
{
    clear();
    m_places.clear();
    for (std::size_t index = 0; const ByteRange& range : explanation.cut.ranges)
        addSlice(plan, range, index++);
    for (std::size_t index = 0; const TracedCall& call : explanation.calls) {
        if (explanation.omittedCalls > 0 && index++ == explanation.omittedAt)
            addRow({}, tr("… %L1 more calls …").arg(explanation.omittedCalls), {}, {});
        addCall(call);
    }
}

QTreeWidgetItem* TraceList::addRow(const QIcon& icon, const QString& what, const QString& detail,
                                   const Place& place)
{
    m_places.push_back(place);
    auto* item = new QTreeWidgetItem(this, {what, detail});
    item->setIcon(0, icon);
    item->setToolTip(0, plainTooltip(what));
    item->setToolTip(1, plainTooltip(detail));
    return item;
}

void TraceList::addSlice(const Plan& plan, const ByteRange& range, std::size_t index)
{
    QString name = toQString(range.slice);
    if (range.number)
        name += QStringLiteral(" = %1").arg(*range.number);
    addRow(themedIcon("file", tintOfSlice(index)), name + ' ' + readersOf(plan, range),
           extentOf(range), {PlaceKind::Slice, range.slice});
}

void TraceList::addCall(const TracedCall& call)
{
    const Place place{PlaceKind::Step, call.step};
    switch (call.outcome) {
    case CallOutcome::Returned:
        addRow(themedIcon("function", Colour::Call), callText(call),
               call.result ? "= " + toQString(*call.result) : QString(), place);
        break;
    case CallOutcome::Skipped:
        addRow(lookOf(Outcome::NotRun).icon(), callText(call), tr("skipped by its guard"), place);
        break;
    case CallOutcome::Abandoned:
        addRow(themedIcon("function", Colour::Call), callText(call), tr("error caught"), place);
        break;
    case CallOutcome::Faulted:
        scrollToItem(addRow(lookOf(Outcome::Fail).icon(), callText(call), tr("faulted"), place));
        break;
    }
}

} // namespace assay::ui
