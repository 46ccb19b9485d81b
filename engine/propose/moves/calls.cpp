#include "engine/propose/moves/calls.h"

#include "engine/api/vocabulary.h"
#include "engine/propose/draft/loops.h"

namespace assay {
namespace {

constexpr int statementsOfConsumer = 150; // a smaller function wants a name, not the whole input

template <class Test>
bool anyNeed(const Callable& callable, Test test)
{
    for (std::size_t index = 0; index < callable.needs.size(); ++index) {
        if (test(callable.needs[index], callable.function.parameters[index]))
            return true;
    }
    return false;
}

bool wantsWholeInput(const Callable& callable)
{
    const std::string& symbol = callable.function.symbol;
    if (!callable.inputParameter())
        return false;
    if (!std::holds_alternative<need::Text>(callable.needs[*callable.inputParameter()]) &&
        !std::holds_alternative<need::Object>(callable.needs[*callable.inputParameter()]))
        return callable.api->reach.value_or(statementsOfConsumer) >= statementsOfConsumer;
    return speaksOf(symbol, Topic::Parsing) || speaksOf(symbol, Topic::Decoding) ||
           !callable.function.parameters[*callable.inputParameter()].type.isConst;
}

std::vector<CallStyle> stylesFor(const Callable& callable, CallStyle usual)
{
    usual.variesOptions = true;
    usual.takesInput = wantsWholeInput(callable);
    std::vector<CallStyle> styles{usual};
    const auto also = [&](bool matters, auto change) {
        if (matters)
            change(styles.emplace_back(usual));
    };
    const bool hasFurtherObject = anyNeed(callable, [&](const Need& need, const Parameter& each) {
        return std::holds_alternative<need::Object>(need) &&
               (usual.subject.empty() || &each != &callable.function.parameters[usual.subjectAt]);
    });
    const bool hasOptional = anyNeed(callable, [&](const Need& need, const Parameter& each) {
        return !std::holds_alternative<need::Scalar>(need) &&
               (each.hasDefault || callable.function.contract.has(each.name, Property::Nullable));
    });
    const bool hasLarge = anyNeed(callable, [](const Need& need, const Parameter&) {
        const auto* scalar = std::get_if<need::Scalar>(&need);
        return scalar != nullptr && scalar->large;
    });
    also(hasOptional || hasFurtherObject, [](CallStyle& style) { style.suppliesOptional = true; });
    also(hasFurtherObject, [](CallStyle& style) { style.otherMaker = 1; });
    also(callable.inputParameter().has_value(), [](CallStyle& style) {
        style.takesInput = false;
        style.otherData = Feed::Window;
    });
    also(isEncoder(callable), [](CallStyle& style) {
        style.takesInput = false;
        style.otherData = Feed::Stretched;
    });
    also(hasLarge, [](CallStyle& style) { style.goesLarge = true; });
    also(callable.first<need::Space>().has_value(), [](CallStyle& style) { style.isTight = true; });
    also(hasFurtherObject && !usual.subject.empty() && usual.subjectAt == 0,
         [](CallStyle& style) { style.borrowsMembers = true; });
    return styles;
}

void offerCall(Offers& offers, const Callable& callable, const CallStyle& where)
{
    const std::vector<CallStyle> styles = stylesFor(callable, where);
    for (const CallStyle& style : styles)
        offers.offer(callable, style, drive);
    const auto subject = callable.subjectParameter();
    if (takesChunks(offers.catalogue(), callable) && styles.front().takesInput)
        offers.offer(callable, styles.front(), feedInChunks);
    else if (subject && offers.catalogue().changes(callable, *subject) && !productOf(callable) &&
             !callable.inputParameter() && speaksOf(callable.function.symbol, Topic::Stepping))
        offers.offer(callable, styles.front(), repeat);
}

// Before the plan's own work on an object, only what may change how that work goes.
bool suitsEarlySpot(const Catalogue& catalogue, const Usable& use)
{
    const std::string& symbol = use.callable->function.symbol;
    const bool consumes = !speaksOf(symbol, Topic::Configuring) &&
                          (speaksOf(symbol, Topic::Parsing) || speaksOf(symbol, Topic::Finishing));
    return catalogue.changes(*use.callable, use.parameter) && !consumes &&
           !onlyStoresInput(*use.callable) && !productOf(*use.callable) &&
           !cursorsOf(catalogue.library(), *use.callable);
}

// It takes nothing of the caller's and gives nothing back, so what it does outlasts the input.
bool setsGlobalState(const Callable& callable)
{
    const Function& function = callable.function;
    const bool configures = speaksOf(function.symbol, Topic::Configuring) ||
                            speaksOf(function.symbol, Topic::Initialising) ||
                            speaksOf(function.symbol, Topic::CleaningUp);
    const bool writesForCaller = anyNeed(callable, [](const Need& need, const Parameter& each) {
        return each.type.isPointer() && !each.type.isConst &&
               !std::holds_alternative<need::Callback>(need) &&
               !std::holds_alternative<need::Object>(need);
    });
    return !productOf(callable) && !writesForCaller && (function.returns.isVoid() || configures);
}

} // namespace

void offerCallsOnSubject(Offers& offers)
{
    const Catalogue& catalogue = offers.catalogue();
    const LiveObject& subject = offers.subject();
    for (const Usable& use : catalogue.takersOf(subject.pointer, subject.maker)) {
        // Giving the subject away ends the calls on it, which only much new code makes up for.
        if (use.takesItOver &&
            (!offers.spot().isOwned || offers.spot().isEarly ||
             isKindOf(subject.pointer, use.callable->function.parameters.front().type)))
            continue;
        // What is moved from is left in a state that the plan knows nothing of.
        if (use.callable->function.parameters[use.parameter].type.name.ends_with("&&"))
            continue;
        const bool changes = catalogue.changes(*use.callable, use.parameter);
        if ((changes && offers.spot().isReadOnly) || isStandard(use.callable->function) ||
            (offers.spot().isEarly && !suitsEarlySpot(catalogue, use)))
            continue;
        offerCall(offers, *use.callable, {.subject = subject.id, .subjectAt = use.parameter});
    }
}

void offerCallsAlone(Offers& offers)
{
    for (const Callable* callable : offers.catalogue().callables()) {
        const Function& function = callable->function;
        const auto subject = callable->subjectParameter();
        const bool needsObject =
            subject && (function.form == CallForm::Method || *subject == 0) &&
            !(productOf(*callable) &&
              function.contract.has(function.parameters[*subject].name, Property::Nullable));
        const bool isOnlyConfigured = subject && function.parameters[*subject].type.isConst &&
                                      function.form != CallForm::Method && productOf(*callable);
        if ((!needsObject || isOnlyConfigured) && !isStandard(function) &&
            function.role != Role::Destroy && !setsGlobalState(*callable))
            offerCall(offers, *callable, {});
    }
}

} // namespace assay
