#include "ui/coverage/listing.h"

#include "engine/ordering.h"
#include "ui/coverage/share_bar.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QLocale>

namespace assay::ui {
namespace {

struct ListingText {
    Q_DECLARE_TR_FUNCTIONS(ListingText)
};

template <class Item>
class ListingOf {
public:
    explicit ListingOf(std::shared_ptr<const std::vector<Item>> items) : m_items(std::move(items))
    {
    }

    template <class Make>
    void add(const QString& title, const QString& meaning, int letters, Make make)
    {
        m_columns.push_back({title, meaning, letters, byRow(make)});
    }

    template <class Make>
    void addNumber(const QString& title, const QString& meaning, int letters, Make make)
    {
        add(title, meaning, letters, make);
        m_columns.back().isNumber = true;
    }

    template <class Explain>
    Listing explainedBy(Explain explain) const
    {
        return {m_items->size(), m_columns, byRow([](const Item& item) { return item.location; }),
                byRow(explain)};
    }

private:
    template <class Make>
    auto byRow(Make make) const
    {
        return [items = m_items, make](std::size_t row) { return make(items->at(row)); };
    }

    std::shared_ptr<const std::vector<Item>> m_items;
    std::vector<ListingColumn> m_columns;
};

QString countText(std::uint64_t count)
{
    return QLocale().toString(static_cast<qulonglong>(count));
}

ListingCell codeCell(const QString& text)
{
    return {
        .text = withoutPackages(text), .sortKey = text.toLower(), .tooltip = text, .isCode = true};
}

ListingCell numberCell(std::optional<std::uint64_t> count, const QString& whyNone = {})
{
    if (!count)
        return {.text = unmeasuredDash(), .tooltip = whyNone};
    return {countText(*count), static_cast<qulonglong>(*count)};
}

ListingCell shareCell(const Share& share)
{
    const auto fraction = share.fraction();
    if (!fraction)
        return {.text = unmeasuredDash(), .tooltip = ListingText::tr("It has none.")};
    return {percentText(*fraction), *fraction, shareText(share), fraction};
}

ListingCell statusCell(const Export& exported)
{
    const std::array labels{ListingText::tr("called"),        ListingText::tr("indirectly"),
                            ListingText::tr("not in a plan"), ListingText::tr("no place"),
                            ListingText::tr("held back"),     ListingText::tr("not callable"),
                            ListingText::tr("not defined")};
    Outcome outcome = exported.isReachable() ? Outcome::Pass : Outcome::NotRun;
    if (exported.status == ReachStatus::HeldBack)
        outcome = Outcome::Fail;
    else if (exported.status >= ReachStatus::Uncallable)
        outcome = Outcome::NotApplicable;
    return {.text = labels.at(static_cast<std::size_t>(exported.status)),
            .sortKey = static_cast<int>(exported.status),
            .tooltip = translated(exported.why),
            .look = lookOf(outcome)};
}

QString explanationOf(const Blocker& blocker)
{
    constexpr std::size_t mostNamed = 4;
    QString text = ListingText::tr("In %1: %2. Times reached: %3. Unexecuted lines in its arm: %4.")
                       .arg(toQString(blocker.function), translated(blocker.what),
                            countText(blocker.timesReached), countText(blocker.linesInArm));
    QStringList names;
    for (std::size_t index = 0; index < std::min(blocker.functions.size(), mostNamed); ++index)
        names << toQString(blocker.functions[index]);
    if (blocker.functions.size() > mostNamed)
        names << ListingText::tr("and %1 more").arg(blocker.functions.size() - mostNamed);
    if (!names.isEmpty())
        text += ' ' + ListingText::tr("No other blocker leads to %1.").arg(names.join(", "));
    return text;
}

} // namespace

Listing exportsListing(const std::shared_ptr<const SavedReach>& saved)
{
    if (!saved->reach)
        return {};
    auto exports = std::make_shared<std::vector<Export>>(saved->reach->exports);
    sortStably(*exports, [](const Export& each) {
        return std::pair(each.isReachable(), -each.statements.value_or(-1));
    });
    ListingOf<Export> list(exports);
    list.add(ListingText::tr("Function"), ListingText::tr("As the library declares it"), 0,
             [](const Export& each) { return codeCell(toQString(each.function)); });
    list.add(ListingText::tr("Reached"),
             ListingText::tr("Whether a plan calls it, or the call graph may lead to it"), 18,
             statusCell);
    list.addNumber(ListingText::tr("Size"),
                   ListingText::tr("How many statements a call can lead to"), 9,
                   [](const Export& each) {
                       return numberCell(each.statements,
                                         ListingText::tr("Its body is not among the sources."));
                   });
    list.addNumber(ListingText::tr("Executed"), ListingText::tr("How often the corpora ran it"), 13,
                   [saved](const Export& each) {
                       return numberCell(saved->coverage ? saved->coverage->callsOf(each)
                                                         : std::nullopt,
                                         ListingText::tr("Not measured."));
                   });
    return list.explainedBy([](const Export& each) {
        return withoutPackages(
            ListingText::tr("%1: %2").arg(toQString(each.function), translated(each.why)));
    });
}

Listing functionsListing(const std::shared_ptr<const SavedReach>& saved)
{
    if (!saved->coverage)
        return {};
    ListingOf<FunctionCoverage> list({saved, &saved->coverage->functions});
    list.add(ListingText::tr("Function"), ListingText::tr("Every function of the sources"), 0,
             [](const FunctionCoverage& each) { return codeCell(toQString(each.name)); });
    list.add(ListingText::tr("Lines"), ListingText::tr("Lines that were executed"), 15,
             [](const FunctionCoverage& each) { return shareCell(each.lines); });
    list.add(ListingText::tr("Branches"), ListingText::tr("Ways out of conditions that were taken"),
             15, [](const FunctionCoverage& each) { return shareCell(each.branches); });
    list.addNumber(ListingText::tr("Missed"), ListingText::tr("Lines that were never executed"), 11,
                   [](const FunctionCoverage& each) { return numberCell(each.lines.missed()); });
    return list.explainedBy([](const FunctionCoverage& each) {
        return ListingText::tr("%1: executed %2 lines, %3 regions and %4 branches. Calls: %5.")
            .arg(toQString(each.name), shareText(each.lines), shareText(each.regions),
                 shareText(each.branches), countText(each.calls));
    });
}

Listing blockersListing(const std::shared_ptr<const SavedReach>& saved)
{
    if (!saved->coverage)
        return {};
    const std::vector<Blocker>& blockers = saved->coverage->blockers;
    const double largest = blockers.empty() ? 1 : std::max(1, blockers.front().linesBehind);
    ListingOf<Blocker> list({saved, &blockers});
    list.add(ListingText::tr("Branch"), ListingText::tr("It was reached, and went only one way"), 0,
             [](const Blocker& each) { return codeCell(translated(each.what)); });
    list.add(ListingText::tr("At"), {}, 18, [](const Blocker& each) {
        const QString inOrder = toQString(each.location.file) +
                                QString::number(each.location.line).rightJustified(10, '0');
        return ListingCell{locationText(each.location), inOrder, toQString(each.function)};
    });
    list.add(ListingText::tr("Lines behind"),
             ListingText::tr("An estimate: its untaken arm, and functions that only it leads to"),
             16, [largest](const Blocker& each) {
                 ListingCell cell = numberCell(each.linesBehind);
                 cell.bar = each.linesBehind / largest;
                 return cell;
             });
    return list.explainedBy(explanationOf);
}

} // namespace assay::ui
