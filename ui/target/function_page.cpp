#include "ui/target/function_page.h"

#include "engine/edit/signature.h"
#include "model/api/java_types.h"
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

QString whereaboutsInJava(const ApiFunction& declared)
{
    QStringList parts{
        roleText(declared.function.role),
        FunctionPage::tr("in %1").arg(toQString(javaSourceName(declared.function.header)))};
    if (declared.declaredAt.line > 0)
        parts << locationText(declared.declaredAt);
    if (declared.deprecated)
        parts << FunctionPage::tr("deprecated");
    return parts.join("  ·  ");
}

QLayout* makeHeading(const ApiFunction& declared)
{
    const Function& function = declared.function;
    if (!javaMemberOf(function.linkName))
        return makeColumn({makeParagraph(toQString(function.symbol), TextStyle::Heading),
                           makeParagraph(toQString(prototypeOf(function)), TextStyle::Code),
                           makeParagraph(whereabouts(declared), TextStyle::Muted)});
    return makeColumn(
        {makeParagraph(nameText(function).section('(', 0, 0), TextStyle::Heading),
         makeParagraph(withoutPackages(toQString(javaSignatureOf(function))), TextStyle::Code),
         makeParagraph(whereaboutsInJava(declared), TextStyle::Muted)});
}

bool isOfException(const Fact& fact)
{
    return std::holds_alternative<claim::Throws>(fact.claim);
}

Card* makeExceptions(const Function& function)
{
    auto* card = new Card(FunctionPage::tr("Exceptions"));
    for (Fact fact : function.contract.facts) {
        const auto* thrown = std::get_if<claim::Throws>(&fact.claim);
        if (thrown == nullptr)
            continue;
        if (fact.seenAt)
            fact.seenAt->file = Path(fact.seenAt->file).filename();
        QStringList parts{translated(describeSource(fact))};
        if (std::ranges::count(function.declaredExceptions, thrown->exception) > 0)
            parts << FunctionPage::tr("a refusal of the input, and never a finding");
        card->add(makeItem(themedIcon("fact", Colour::Accent),
                           withoutPackages(toQString(javaSourceName(thrown->exception))),
                           parts.join(" · ")));
    }
    return card;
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

Card* makeContracts(Contract contract)
{
    std::erase_if(contract.facts, isOfException);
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
    page->addLayout(makeHeading(declared));
    if (declared.uncallable)
        page->addWidget(cardWith(FunctionPage::tr("Why no proposed plan calls it"),
                                 translated(*declared.uncallable), Colour::Warning));
    if (std::ranges::any_of(declared.function.contract.facts, isOfException))
        page->addWidget(makeExceptions(declared.function));
    page->addWidget(makeContracts(declared.function.contract));
    if (!declared.documentation.empty())
        page->addWidget(
            cardWith(FunctionPage::tr("Doc comment"), toQString(declared.documentation)));
    page->addStretch(1);
    return page;
}

} // namespace assay::ui
