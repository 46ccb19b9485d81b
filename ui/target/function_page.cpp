#include "ui/target/function_page.h"

#include "engine/edit/signature.h"
#include "model/api/java_types.h"
#include "ui/target/function_table.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/elided_label.h"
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

// Hidden if there are none of the kind.
Card* makeExceptions(const Function& function, bool refusals)
{
    QVBoxLayout* rows = makeColumn({}, 0, spacing::tight);
    for (const Fact& fact : function.contract.facts) {
        const auto* thrown = std::get_if<claim::Throws>(&fact.claim);
        if (!thrown ||
            (std::ranges::count(function.declaredExceptions, thrown->exception) > 0) != refusals)
            continue;
        auto* name = new ElidedLabel(Colour::Text);
        name->setLine(toQString(javaSourceName(thrown->exception)));
        name->setText(withoutPackages(name->text()));
        QHBoxLayout* row = makeRow(
            {name, makeLabel(basisText({fact.claim, fact.source}, function), TextStyle::Muted)});
        row->setStretchFactor(name, 1);
        rows->addLayout(row);
    }
    auto* card = new Card(refusals ? FunctionPage::tr("Refuses an input with")
                                   : FunctionPage::tr("May also throw"));
    card->add(rows);
    card->setToolTip(refusals ? FunctionPage::tr("These are never findings.") : QString());
    if (rows->count() == 0)
        card->hide();
    return card;
}

QLayout* makeFact(const Fact& fact, const Function& function)
{
    const QString claim = claimText(fact.claim, function);
    const QString source = basisText(fact, function);
    if (fact.isGuess())
        return makeItem(themedIcon("guess", Colour::Muted), claim, source, TextStyle::Tentative);
    return makeItem(themedIcon("fact", Colour::Accent), claim, source);
}

Card* makeContracts(const Function& function)
{
    Contract contract = function.contract;
    std::erase_if(contract.facts, isOfException);
    auto* card = new Card(FunctionPage::tr("Contracts"));
    for (const bool guesses : {false, true}) {
        for (const Fact& fact : contract.facts) {
            if (fact.isGuess() == guesses)
                card->add(makeFact(fact, function));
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
                                 withoutPackages(translated(*declared.uncallable)),
                                 Colour::Warning));
    for (const bool refusals : {true, false})
        page->addWidget(makeExceptions(declared.function, refusals));
    page->addWidget(makeContracts(declared.function));
    if (!declared.documentation.empty())
        page->addWidget(
            cardWith(FunctionPage::tr("Doc comment"), toQString(declared.documentation)));
    page->addStretch(1);
    return page;
}

} // namespace assay::ui
