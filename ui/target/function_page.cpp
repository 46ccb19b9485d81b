#include "ui/target/function_page.h"

#include "engine/edit/signature.h"
#include "ui/target/function_table.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/sheet.h"

#include <QCoreApplication>

namespace assay::ui {
namespace {

struct FunctionPage {
    Q_DECLARE_TR_FUNCTIONS(FunctionPage)
};

QString whereabouts(const ApiFunction& declared)
{
    QStringList parts{roleText(declared.function.role),
                      FunctionPage::tr("declared at %1").arg(locationText(declared.declaredAt))};
    if (declared.definedAt)
        parts << FunctionPage::tr("defined at %1").arg(locationText(*declared.definedAt));
    for (const std::string& thrown : declared.function.declaredExceptions)
        parts << FunctionPage::tr("throws %1").arg(toQString(thrown));
    if (declared.deprecated)
        parts << FunctionPage::tr("deprecated");
    return parts.join("  ·  ");
}

QLayout* makeFact(Fact fact)
{
    if (fact.seenAt)
        fact.seenAt->file = Path(fact.seenAt->file).filename();
    const QString claim = translated(describe(fact.claim));
    const QString source = translated(describeSource(fact));
    if (fact.isGuess())
        return makeItem(themedIcon("guess", Colour::Muted), claim, source, TextStyle::Tentative);
    return makeItem(themedIcon("fact", Colour::Accent), claim, source);
}

Card* makeContracts(const Contract& contract)
{
    auto* card = new Card(FunctionPage::tr("Contracts"));
    for (const bool guesses : {false, true}) {
        for (const Fact& fact : contract.facts) {
            if (fact.isGuess() == guesses)
                card->add(makeFact(fact));
        }
    }
    if (contract.facts.empty())
        card->add(makeParagraph(FunctionPage::tr("None is known."), TextStyle::Muted));
    else if (std::ranges::any_of(contract.facts, &Fact::isGuess))
        card->add(makeParagraph(FunctionPage::tr("A guess can warn, but never blocks a plan."),
                                TextStyle::Muted));
    return card;
}

Card* cardWith(const QString& caption, const QString& text, std::optional<Colour> tint = {})
{
    auto* card = new Card(caption, tint);
    card->add(makeParagraph(text));
    return card;
}

} // namespace

QLayout* makeFunctionPage(const ApiFunction& declared)
{
    QVBoxLayout* page = makeColumn({}, spacing::wide, spacing::normal + spacing::tight);
    page->addLayout(
        makeColumn({makeParagraph(toQString(declared.function.symbol), TextStyle::Heading),
                    makeParagraph(toQString(prototypeOf(declared.function)), TextStyle::Code),
                    makeParagraph(whereabouts(declared), TextStyle::Muted)}));
    if (declared.uncallable)
        page->addWidget(cardWith(FunctionPage::tr("Why no proposed plan calls it"),
                                 translated(*declared.uncallable), Colour::Warning));
    page->addWidget(makeContracts(declared.function.contract));
    if (!declared.documentation.empty())
        page->addWidget(
            cardWith(FunctionPage::tr("Doc comment"), toQString(declared.documentation)));
    page->addStretch(1);
    return page;
}

} // namespace assay::ui
