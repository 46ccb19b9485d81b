#include "ui/plans/ranking/columns.h"

#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/gate_strip.h"

#include <QCoreApplication>
#include <QLocale>

namespace assay::ui {
namespace {

struct Columns {
    Q_DECLARE_TR_FUNCTIONS(Columns)

public:
    static std::array<ColumnSpec, columnTotal> specs();
};

std::optional<double> gatesPassed(const Standing& row)
{
    return std::ranges::count(row.outcomes, Outcome::Pass);
}

std::optional<double> trust(const Standing& row)
{
    return row.verdict ? std::optional(-static_cast<double>(*row.verdict)) : std::nullopt;
}

std::array<ColumnSpec, columnTotal> Columns::specs()
{
    using enum CellStyle;
    return {{
        {tr("#"), tr("The rank by gate evidence. A blocked plan has a cross."), Count, 4},
        {tr("Plan"), tr("The plan's name."), Text, 28, {}, &Standing::name},
        {tr("Gates"), tr("The outcome of every gate, static ones first."), Text, 0, gatesPassed},
        {tr("Verdict"), tr("What the latest certificate says."), Text, 14, trust},
        {tr("Edges"), tr("Edges covered in the campaign."), Bar, 11, &Standing::edges},
        {tr("Grew"), tr("Whether coverage grew in the campaign."), YesNo, 6,
         &Standing::coverageGrew},
        {tr("Runs/s"), tr("Executions a second."), Bar, 9, &Standing::executionsPerSecond},
        {tr("Kill"), tr("The share of planted defects found."), PercentBar, 6, &Standing::killRate},
        {tr("Sinks"), tr("The share of sinks in reach."), PercentBar, 6, &Standing::sinkFraction},
        {tr("Faults"), tr("Faults that a detector reported."), Count, 7, &Standing::faults},
        {tr("Blocks"), tr("Violations that refuse the plan."), Count, 7, &Standing::blocks},
        {tr("Warns"), tr("Violations that only warn."), Count, 7, &Standing::warnings},
        {tr("Not run"), tr("Gates that apply and did not run."), Count, 8, &Standing::gatesNotRun},
        {tr("Calls"), tr("Calls into the library."), Count, 6, &Standing::calls},
        {tr("Entry"), tr("The function that is handed the input."), Text, 24, {}, &Standing::entry},
        {tr("Producer"), tr("What proposed the plan."), Text, 14, {}, &Standing::producer},
    }};
}

QString verdictText(const Standing& row)
{
    if (!row.verdict)
        return Columns::tr("unmeasured");
    return row.stale ? staleLook().label : lookOf(*row.verdict).label;
}

QString summaryOf(const Standing& row)
{
    QStringList lines{toQString(row.name), gateStripText(row.outcomes)};
    if (!row.entry.empty())
        lines << Columns::tr("The input goes to %1.").arg(toQString(row.entry));
    lines << producerText(row.producer) + '.';
    if (row.stale)
        lines << Columns::tr("Stale: it has been edited since it was certified.");
    else if (row.verdict)
        lines << lookOf(*row.verdict).label;
    if (row.shipped)
        lines << Columns::tr("Shipped by the last run.");
    if (row.faults > 0)
        lines << Columns::tr("It found a fault.");
    return lines.join('\n');
}

} // namespace

const ColumnSpec& specOf(Column column)
{
    static const auto specs = Columns::specs();
    return specs.at(static_cast<std::size_t>(column));
}

QString cellText(const Standing& row, Column column)
{
    const ColumnSpec& spec = specOf(column);
    if (spec.word)
        return withoutPackages(toQString(row.*spec.word));
    if (column == Column::Gates)
        return gateStripText(row.outcomes);
    if (column == Column::Verdict)
        return verdictText(row);
    const auto figure = spec.figure(row);
    if (!figure)
        return unmeasuredDash();
    if (spec.style == CellStyle::YesNo)
        return *figure != 0 ? Columns::tr("yes") : Columns::tr("no");
    if (spec.style == CellStyle::PercentBar)
        return Columns::tr("%1%").arg(qRound(*figure * 100));
    return QLocale().toString(qRound64(*figure));
}

QString cellTooltip(const Standing& row, Column column)
{
    const ColumnSpec& spec = specOf(column);
    if (spec.style == CellStyle::Text || !spec.figure)
        return plainTooltip(summaryOf(row));
    if (spec.figure(row))
        return plainTooltip(spec.purpose);
    return plainTooltip(row.stale ? Columns::tr("Unmeasured since the plan was edited.")
                                  : Columns::tr("Unmeasured: the gate that gives it has not run."));
}

} // namespace assay::ui
