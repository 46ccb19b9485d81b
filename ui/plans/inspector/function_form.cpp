#include "ui/plans/inspector/forms.h"

#include "engine/edit/facts.h"
#include "ui/target/function_table.h"

namespace assay::ui {
namespace {

// Whatever is changed through this lens is from then on the user's word.
Lens<Claim> lensOnClaim(const Lens<Function>& function, std::size_t index)
{
    return {&function->contract.facts[index].claim,
            [locate = function.locate, index](Plan& plan) -> Claim* {
                Function* found = locate(plan);
                if (!found || index >= found->contract.facts.size())
                    return nullptr;
                Fact& fact = found->contract.facts[index];
                fact = {fact.claim, FactSource::User};
                return &fact.claim;
            }};
}

bool isOnlyNative(const Claim& claim)
{
    const auto* has = std::get_if<claim::Has>(&claim);
    return std::holds_alternative<claim::MayJump>(claim) ||
           std::holds_alternative<claim::End>(claim) ||
           (has && has->property == Property::NulTerminated);
}

void describeDetails(Form& form, const Lens<Claim>& claim)
{
    constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
    const auto keys = [&] {
        return namesOf(form.document().api().functions,
                       [](const ApiFunction& declared) { return declared.function.key(); });
    };
    if (const auto range = claim.as<claim::Range>()) {
        form.number(Form::tr("From"), range[&claim::Range::min], lowest);
        form.number(Form::tr("To"), range[&claim::Range::max], lowest);
    } else if (const auto owned = claim.as<claim::ReturnsOwned>()) {
        form.text(Form::tr("Released by"), owned[&claim::ReturnsOwned::releasedBy], keys());
    } else if (const auto sized = claim.as<claim::SizedBy>()) {
        form.text(Form::tr("Sized by"), sized[&claim::SizedBy::query], keys());
    } else if (const auto among = claim.as<claim::Among>()) {
        form.commaList(Form::tr("Constants"), among[&claim::Among::constants],
                       constantsFor(form.document().api(), nullptr));
    }
}

} // namespace

void describeContract(Form& form, const std::string& key)
{
    const Lens<Function> function = lensOnFunction(form.plan(), key);
    form.heading(Form::tr("Contract"));
    form.word(Form::tr("Role"), function[&Function::role]);
    describeFacts(form, {PlaceKind::Function, key}, function);
}

void describeFacts(Form& form, const Place& owner, const Lens<Function>& function)
{
    PlanDocument& document = form.document();
    for (std::size_t index = 0; const Fact& fact : function->contract.facts) {
        const auto remove = [&document, owner, claim = fact.claim] {
            document.change(Form::tr("Remove Fact"), removeFact(document.plan(), owner, claim));
        };
        form.add(claimText(fact.claim, *function),
                 control::Removable{basisText(fact, *function), remove});
        form.within(toQString(subjectOf(fact.claim)),
                    [&] { describeDetails(form, lensOnClaim(function, index++)); });
    }

    control::Button overrides;
    for (const Claim& claim : possibleClaims(*function)) {
        if (form.isJava() && isOnlyNative(claim))
            continue;
        const auto state = [&document, owner, claim] {
            document.change(Form::tr("Override Contract"),
                            overrideFact(document.plan(), owner, claim));
        };
        overrides.commands.push_back(
            {toQString(subjectOf(claim)), claimText(claim, *function), state});
    }
    form.add(Form::tr("State a Fact…"), std::move(overrides));
    form.hint(Form::tr("It replaces what Assay found, and is recorded as set by you."));
}

void describeFunction(Form& form, const std::string& key)
{
    const Lens<Function> function = lensOnFunction(form.plan(), key);
    describeContract(form, key);
    form.heading(Form::tr("Declaration"));
    if (form.isJava()) { // the rest is as the bytecode has it
        form.commaList(Form::tr("Refuses with"), function[&Function::declaredExceptions]);
        return form.hint(Form::tr("Exceptions that are no finding. Separate them with commas."));
    }
    form.text(Form::tr("Header"), function[&Function::header], form.plan().target.publicHeaders);
    form.type(Form::tr("Returns"), function[&Function::returns]);
    for (const Parameter& parameter : function->parameters) {
        const auto lens = function[&Function::parameters].where(&Parameter::name, parameter.name);
        form.type(toQString(parameter.name), lens[&Parameter::type]);
    }
    if (form.plan().target.language == Language::Cxx)
        form.word(Form::tr("Called as"), function[&Function::form]);
    form.word(Form::tr("Thread"), function[&Function::threadAffinity]);
    form.check(Form::tr("Variadic"), function[&Function::variadic]);
    form.check(Form::tr("Inline, or a macro"), function[&Function::isInline]);
    form.check(Form::tr("Reentrant"), function[&Function::reentrant]);
    form.commaList(Form::tr("Throws"), function[&Function::declaredExceptions]);
}

} // namespace assay::ui
