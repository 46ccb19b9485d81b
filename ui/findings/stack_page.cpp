#include "ui/findings/stack_page.h"

#include "ui/findings/finding_words.h"
#include "ui/theme/wording.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/sheet.h"

#include <QGridLayout>

#include <array>

namespace assay::ui {
namespace {

constexpr int mostFrames = 32;
constexpr int mostReportLines = 24;

// A plan's harness was generated for the triage, and is gone by now.
std::optional<SourceLocation> sourceOf(const OwnedFrame& owned, const FindingOrigin& origin)
{
    const bool isGenerated = owned.owner == Owner::Harness && origin.kind == SubjectKind::Plan;
    return owned.owner == Owner::Runtime || isGenerated ? std::nullopt : owned.frame.location;
}

QWidget* makeFunctionLabel(const OwnedFrame& owned)
{
    auto* label = new ElidedLabel(owned.owner == Owner::Runtime ? Colour::Muted : Colour::Text);
    label->setFont(monospaceFont());
    label->setLine(owned.frame.function.empty() ? FindingWords::tr("(no symbol)")
                                                : toQString(owned.frame.function));
    label->setText(withoutPackages(label->text()));
    return label;
}

QWidget* makeLocation(const OwnedFrame& owned, const FindingOrigin& origin,
                      const ShowSource& showSource)
{
    if (const auto source = sourceOf(owned, origin)) {
        QPushButton* link =
            makeLink(locationText(*source), [showSource, at = *source] { showSource(at); });
        link->setToolTip(plainTooltip(shortPath(source->file)));
        return link;
    }
    const auto& location = owned.frame.location;
    QLabel* label = makeLabel(location ? locationText(*location) : QString(), TextStyle::Muted);
    label->setMargin(spacing::tight);
    return label;
}

Card* makeStackCard(const QString& caption, const OwnedFrames& frames, const FindingOrigin& origin,
                    const ShowSource& showSource)
{
    const std::array owners{FindingWords::tr("runtime"), FindingWords::tr("harness"),
                            FindingWords::tr("library")};
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(spacing::wide);
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(2, 1);
    const int shown = std::min(mostFrames, static_cast<int>(frames.size()));
    for (int row = 0; row < shown; ++row) {
        const OwnedFrame& owned = frames[static_cast<std::size_t>(row)];
        const QString& owner = owners.at(static_cast<std::size_t>(owned.owner));
        grid->addWidget(makeLabel(QString("#%1").arg(row), TextStyle::Muted), row, 0);
        grid->addWidget(makeLabel(owner, TextStyle::Muted), row, 1);
        grid->addWidget(makeFunctionLabel(owned), row, 2);
        grid->addWidget(makeLocation(owned, origin, showSource), row, 3, Qt::AlignRight);
    }
    auto* card = new Card(caption);
    card->add(grid);
    if (const auto rest = std::ssize(frames) - shown; rest > 0)
        card->add(
            makeLabel(FindingWords::tr("and %L1 more in the report").arg(rest), TextStyle::Muted));
    return card;
}

QString accessText(const MemoryAccess& access)
{
    QStringList parts;
    if (access.kind) {
        const std::array kinds{FindingWords::tr("read"), FindingWords::tr("write"),
                               FindingWords::tr("jump"), FindingWords::tr("free")};
        parts << kinds.at(static_cast<std::size_t>(*access.kind));
    }
    if (access.size)
        parts << bytesText(static_cast<std::int64_t>(*access.size));
    if (access.block)
        parts << FindingWords::tr("at offset %1 of a block of %2")
                     .arg(access.block->offset)
                     .arg(bytesText(static_cast<std::int64_t>(access.block->size)));
    else if (access.address)
        parts << FindingWords::tr("at 0x%1").arg(*access.address, 0, 16);
    return parts.join(", ");
}

Card* makeReportCard(const CrashRecord& crash)
{
    const QString caption = FindingWords::tr("The detector's report");
    auto* card = new Card(caption);
    card->add(makeFacts({{FindingWords::tr("Access"), accessText(crash.access)},
                         {crash.faultClass == FaultClass::Exception ? FindingWords::tr("Message")
                                                                    : FindingWords::tr("Detail"),
                          toQString(crash.detail)},
                         {FindingWords::tr("The plan's call"), toQString(crash.step)}}));
    card->add(makeCodeBox(toQString(crash.report), caption, mostReportLines));
    card->add(makeCopyButton(FindingWords::tr("Copy the report"), toQString(crash.report)));
    return card;
}

} // namespace

QLayout* makeStackPage(const Finding& finding, const ShowSource& showSource)
{
    const CrashRecord& crash = finding.crash;
    QVBoxLayout* page = makeColumn({}, spacing::wide, spacing::wide);
    const auto addStack = [&](const QString& caption, const OwnedFrames& frames) {
        if (!frames.empty())
            page->addWidget(makeStackCard(caption, frames, finding.origin, showSource));
    };
    addStack(crash.faultClass == FaultClass::Leak ? FindingWords::tr("Allocated, and never freed")
                                                  : FindingWords::tr("The fault"),
             crash.stack);
    addStack(FindingWords::tr("Freed by"), crash.freedBy);
    addStack(FindingWords::tr("Allocated by"), crash.allocatedBy);
    page->addWidget(makeReportCard(crash));
    page->addStretch(1);
    return page;
}

} // namespace assay::ui
