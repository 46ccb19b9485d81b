#include "ui/findings/finding_words.h"

#include "engine/jvm/jvm_backends.h"
#include "ui/theme/wording.h"

#include <QDateTime>
#include <QLocale>

#include <algorithm>
#include <array>

namespace assay::ui {

Look blameLook(Party party)
{
    switch (party) {
    case Party::Library:
        return {"bug", Colour::Fail, FindingWords::tr("Library")};
    case Party::Harness:
        return {"flask", Colour::Warning, FindingWords::tr("Harness")};
    case Party::Unknown:
        return {"guess", Colour::Muted, FindingWords::tr("Unsettled")};
    }
    Q_UNREACHABLE();
}

Look blameLook(const Finding& finding)
{
    if (finding.judgement)
        return blameLook(finding.judgement->blame.party);
    return {lookOf(Outcome::NotRun).shape, Colour::Muted, FindingWords::tr("Not judged")};
}

QString statusText(FindingStatus status)
{
    const std::array names{FindingWords::tr("New"), FindingWords::tr("Confirmed"),
                           FindingWords::tr("Reported"), FindingWords::tr("Fixed"),
                           FindingWords::tr("Dismissed")};
    return names.at(static_cast<std::size_t>(status));
}

QString rungText(int rung, LadderKind ladder)
{
    return FindingWords::tr("Rung %1: %2").arg(rung).arg(translated(claimOfRung(rung, ladder)));
}

bool isInJava(const Finding& finding)
{
    return isJvm(finding.origin.target) || ladderOf(finding.crash) == LadderKind::Jvm;
}

QString labelText(FindingId id)
{
    return toQString(labelOf(id));
}

QString labelsText(const std::vector<FindingId>& ids)
{
    if (ids.empty())
        return FindingWords::tr("all findings");
    return ids.size() == 1 ? labelText(ids.front())
                           : FindingWords::tr("%1 findings").arg(ids.size());
}

QString inputsText(const Finding& finding)
{
    const auto logs = std::ranges::count(finding.inputs, true, &FindingInput::isLog);
    const auto files = std::ssize(finding.inputs) - logs;
    QStringList parts;
    if (files > 0)
        parts << (files == 1 ? FindingWords::tr("1 input")
                             : FindingWords::tr("%L1 inputs").arg(files));
    if (logs > 0)
        parts << (logs == 1 ? FindingWords::tr("1 log") : FindingWords::tr("%L1 logs").arg(logs));
    return parts.join(", ");
}

QString inputText(const FindingInput& input)
{
    constexpr std::size_t digitsShown = 12;
    const QString name = input.sources.empty() ? toQString(input.sha256.substr(0, digitsShown))
                                               : pathText(Path(input.sources.front()).filename());
    return FindingWords::tr("%1, %2").arg(name, input.isLog ? FindingWords::tr("a log")
                                                            : bytesText(input.size));
}

QString bytesText(std::int64_t size)
{
    return size == 1 ? FindingWords::tr("1 byte") : QLocale().formattedDataSize(size);
}

QString bylineText(const std::string& author, const std::string& time)
{
    const QString when = QLocale().toString(
        QDateTime::fromString(toQString(time), Qt::ISODate).toLocalTime(), QLocale::ShortFormat);
    return author.empty() ? when : FindingWords::tr("%1, %2").arg(toQString(author), when);
}

} // namespace assay::ui
