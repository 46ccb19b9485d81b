#include "ui/certificate/cannot_find_card.h"

#include "ui/certificate/exhibit_table.h"
#include "ui/certificate/summary_cards.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct GapText {
    Q_DECLARE_TR_FUNCTIONS(GapText)
};

QLayout* makeRemedy(const Remedy& remedy, const CertificateLinks& links)
{
    const QString advice = translated(remedy.advice);
    QPushButton* button = makeButton(GapText::tr("Close this gap"),
                                     [remedy, closeGap = links.closeGap] { closeGap(remedy); });
    button->setAccessibleName(GapText::tr("Close this gap: %1").arg(advice));
    button->setIcon(themedIcon("fix", Colour::Accent));
    button->setToolTip(remedy.knobs ? GapText::tr("Changes the plan's limits, which can be undone, "
                                                  "and certifies it again.")
                                    : GapText::tr("Certifies the plan again."));
    QLabel* how = makeParagraph(advice, TextStyle::Muted);
    QHBoxLayout* row = makeRow({button, how});
    row->setStretchFactor(how, 1);
    return row;
}

QLayout* makeEntry(const BlindSpot& spot, const CertificateLinks& links)
{
    QVBoxLayout* below = makeColumn({}, 0, spacing::tight);
    below->setContentsMargins(spacing::icon + spacing::normal, 0, 0, 0);
    if (!spot.exhibits.empty()) {
        const auto count = std::ssize(spot.exhibits) + spot.leftOut;
        QLayout* table = makeExhibitTable(toQString(spot.id), spot.exhibits, spot.leftOut, links);
        below->addLayout(makeDisclosure(GapText::tr("Which (%L1)").arg(count), widgetOf(table)));
    }
    if (spot.remedy && links.closeGap)
        below->addLayout(makeRemedy(*spot.remedy, links));
    QVBoxLayout* entry = makeColumn({}, 0, spacing::tight);
    entry->addLayout(makeItem(themedIcon("bullet", Colour::Accent), translated(spot.text)));
    entry->addLayout(below);
    return entry;
}

} // namespace

Card* makeCannotFindCard(const QString& title, const std::vector<BlindSpot>& spots,
                         const CertificateLinks& links)
{
    auto* card = new Card({}, Colour::Accent);
    card->setAccessibleName(title);
    QVBoxLayout* text =
        makeColumn({makeParagraph(title, TextStyle::Heading),
                    makeParagraph(GapText::tr("Its silence says nothing about these."))},
                   0, spacing::tight);
    card->add(withEmblem(themedIcon("blind", Colour::Accent), text));
    for (const BlindSpot& spot : spots)
        card->add(makeEntry(spot, links));
    return card;
}

} // namespace assay::ui
