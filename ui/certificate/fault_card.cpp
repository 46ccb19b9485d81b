#include "ui/certificate/fault_card.h"

#include "ui/theme/icons.h"
#include "ui/theme/looks.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct FaultCard {
    Q_DECLARE_TR_FUNCTIONS(FaultCard)
};

constexpr int mostStackLines = 8;
constexpr int mostReportLines = 20;

QLayout* makeLeads(const Fault& fault, const Path& project, const CertificateLinks& links)
{
    QHBoxLayout* row = makeRow({});
    if (!fault.input.empty()) {
        const Path input = project / fault.input;
        row->addWidget(makeLink(FaultCard::tr("Try its input"), [=] { links.tryInput(input); }));
        row->addWidget(makeCopyButton(FaultCard::tr("Copy its path"), pathText(input)));
    }
    if (!fault.step.empty())
        row->addWidget(makeLink(FaultCard::tr("Show the call"), [links, step = fault.step] {
            links.showPlace({PlaceKind::Step, step});
        }));
    const auto top = std::ranges::find(fault.stack, fault.topFrame, &Frame::function);
    if (top != fault.stack.end() && top->location)
        row->addWidget(makeLink(FaultCard::tr("Show the line"),
                                [links, at = *top->location] { links.showSource(at); }));
    row->addWidget(makeCopyButton(FaultCard::tr("Copy the report"), toQString(fault.report)));
    row->addStretch(1);
    return row;
}

} // namespace

QString stackText(const std::vector<Frame>& stack)
{
    qsizetype widest = 0;
    for (const Frame& frame : stack)
        widest = std::max(widest, toQString(frame.function).size());
    QStringList lines;
    for (const Frame& frame : stack) {
        lines << QString("#%1 %2  %3")
                     .arg(QString::number(lines.size()).leftJustified(2),
                          toQString(frame.function).leftJustified(widest),
                          frame.location ? locationText(*frame.location) : QString());
    }
    return lines.join('\n');
}

QString headlineOf(const Fault& fault)
{
    const QString kind = withoutPackages(toQString(fault.kind));
    if (fault.topFrame.empty())
        return kind;
    return FaultCard::tr("%1 in %2").arg(kind, withoutPackages(toQString(fault.topFrame)));
}

Card* makeFaultCard(const Fault& fault, const Path& project, const CertificateLinks& links)
{
    auto* card = new Card(FaultCard::tr("Fault"));
    card->add(makeItem(themedIcon("bug", Colour::Fail), headlineOf(fault),
                       FaultCard::tr("A detector's report. It has not been triaged."),
                       TextStyle::Strong));
    if (fault.harnessAtFault)
        card->add(makeItem(lookOf(Severity::Warn).icon(),
                           FaultCard::tr("This looks like the harness's own doing."),
                           translated(*fault.harnessAtFault)));
    if (!fault.stack.empty())
        card->add(makeCodeBox(stackText(fault.stack), FaultCard::tr("Stack"), mostStackLines));
    card->add(makeLeads(fault, project, links));
    const QString report = FaultCard::tr("The detector's report");
    card->add(
        makeDisclosure(report, makeCodeBox(toQString(fault.report), report, mostReportLines)));
    return card;
}

} // namespace assay::ui
