#include "engine/propose/jvm/java_entries.h"

#include "engine/ordering.h"
#include "engine/propose/jvm/draining.h"
#include "engine/propose/jvm/java_words.h"
#include "model/api/java_types.h"

#include <cmath>
#include <fmt/format.h>

namespace assay {
namespace {

constexpr std::size_t mostWorkers = 2;

// How much of its reach counts. A call graph with virtual calls says of most methods of a library
// that they reach most of it, so the shape of the call has to tell the parsers.
constexpr double worthOfParser = 3;
constexpr double worthOfStream = 2;
constexpr double worthOfSoleArgument = 1.3;
constexpr double worthOfLabel = 0.1;
constexpr double worthOfSetter = 0.3;
constexpr double worthOfPart = 0.3;
constexpr double worthOfFile = 0.3;
constexpr double worthOfWriter = 0.2; // it has a round trip of its own
constexpr double worthOfDeprecated = 0.8;
constexpr double worthOfEachObject = 0.7; // besides its receiver
constexpr double worthOfEachArgument = 0.95;
constexpr double worthOfNextInClass = 0.5;

// The type of the object that may still have the input unread after the call; null if none has.
const Type* holderAfter(const Function& entry)
{
    if (entry.form == CallForm::Constructor)
        return &entry.returns;
    if (entry.returns.base == BaseType::Record && !isFluent(entry))
        return isAutoCloseable(entry.returns) ? &entry.returns : nullptr;
    const bool stores = entry.form == CallForm::Method && says(entry, JavaWord::Setting);
    return stores ? &entry.parameters.front().type : nullptr;
}

double weightOfEntry(const JavaCatalogue& catalogue, const JavaCallable& entry)
{
    const Function& function = entry.function();
    const std::size_t input = entry.input.value_or(0);
    const auto* data = std::get_if<supply::Data>(&entry.supplies[input]);
    const bool isText = javaShapeOf(function.parameters[input].type) == JavaShape::Text;
    const bool isStream =
        data != nullptr && function.parameters[input].type.base == BaseType::Record;

    int reach = entry.reach();
    if (const Type* holder = data != nullptr && !isText ? holderAfter(function) : nullptr) {
        for (const JavaUse& use : catalogue.usesOf(*holder)) {
            if (use.callable->isMethod() && use.parameter == 0)
                reach = std::max(reach, use.callable->reach());
        }
    }
    double weight = weightOfReach(reach);
    const auto scale = [&](bool applies, double worth) { weight *= applies ? worth : 1; };
    const bool parses = says(function, JavaWord::Parsing);
    scale(parses, worthOfParser);
    scale(isStream && !parses, worthOfStream);
    scale(data != nullptr && data->isLabel, worthOfLabel);
    scale(data == nullptr, worthOfFile);
    scale(entry.arity() == 1, worthOfSoleArgument);
    scale(isText && !parses && entry.isMethod(), worthOfSetter);
    scale(says(function, JavaWord::Producing) || offers(function.returns, JdkCall::WriteBytes),
          worthOfWriter);
    // Where its object needs other objects, it is mostly a part that the library drives itself.
    if (const auto* receiver =
            entry.isMethod() ? std::get_if<supply::Object>(&entry.supplies[0]) : nullptr) {
        const JavaCallable& maker = *catalogue.makersOf(receiver->type).front();
        scale(!maker.isMethod() && maker.first<supply::Object>(), worthOfPart);
    }
    scale(entry.api->deprecated, worthOfDeprecated);
    for (std::size_t index = entry.isMethod() ? 1 : 0; index < entry.supplies.size(); ++index)
        weight *= std::holds_alternative<supply::Object>(entry.supplies[index])
                      ? worthOfEachObject
                      : worthOfEachArgument;
    return weight;
}

} // namespace

int weightOfReach(int statements)
{
    constexpr double hundredths = 100;
    return static_cast<int>(hundredths * std::sqrt(1 + statements));
}

bool onlyNamesOrSets(const JavaCallable& entry)
{
    const Function& function = entry.function();
    const std::size_t input = entry.input.value_or(0);
    const auto* data = std::get_if<supply::Data>(&entry.supplies[input]);
    const bool isText = javaShapeOf(function.parameters[input].type) == JavaShape::Text;
    return (data != nullptr && data->isLabel) ||
           (isText && entry.isMethod() && !says(function, JavaWord::Parsing));
}

std::vector<JavaEntry> javaEntriesOf(const JavaCatalogue& catalogue)
{
    std::vector<JavaEntry> entries;
    for (const JavaCallable& callable : catalogue.callables()) {
        if (callable.isUnderTest && callable.input && catalogue.canCall(callable))
            entries.push_back({&callable, static_cast<int>(weightOfEntry(catalogue, callable))});
    }
    const auto heaviestFirst = [](const JavaEntry& entry) { return -entry.weight; };
    sortStably(entries, heaviestFirst);
    std::map<std::string_view, double> worthOfClass;
    for (JavaEntry& entry : entries) {
        double& worth =
            worthOfClass.try_emplace(entry.callable->function().header, 1).first->second;
        entry.weight = static_cast<int>(entry.weight * worth);
        worth *= worthOfNextInClass;
    }
    sortStably(entries, heaviestFirst);
    return entries;
}

std::vector<JavaApproach> approachesTo(const JavaCatalogue& catalogue, const JavaCallable& entry)
{
    const Function& function = entry.function();
    std::vector<JavaApproach> approaches;
    const Type* holder = holderAfter(function);
    if (holder != nullptr && !isDrainable(catalogue, *holder)) {
        for (const JavaCallable* worker : workersOf(catalogue, *holder)) {
            if (approaches.size() < mostWorkers)
                approaches.push_back({.worker = worker});
        }
    }
    if (approaches.empty())
        approaches.emplace_back();
    if (entry.isMethod()) {
        const Type& receiver = function.parameters.front().type;
        const auto makers = catalogue.makersOf(receiver);
        if (!makers.empty() && catalogue.richestMakerOf(receiver) != makers.front()) {
            approaches.push_back(approaches.front());
            approaches.back().style.isConfigurable = true;
        }
    }
    return approaches;
}

void enter(JavaDraft& draft, const JavaCallable& entry, const JavaApproach& approach)
{
    const Function& function = entry.function();
    JavaStyle style = approach.style;
    style.bindsResult = !isFluent(function) || says(function, JavaWord::Parsing);
    const JavaOutcome outcome = draft.call(entry, style);
    const bool isHeldByReceiver = entry.isMethod() && holderAfter(function) != nullptr &&
                                  holderAfter(function) != &function.returns;
    const std::optional<JavaObject>& holder = isHeldByReceiver ? outcome.receiver : outcome.result;
    if (holder && approach.worker)
        work(draft, *holder, *approach.worker);
    else if (holder)
        drain(draft, *holder);
}

std::string planNameFor(const Function& function)
{
    const std::string owner(lastNameOf(ownerNameOf(function)));
    return function.form == CallForm::Constructor
               ? owner
               : owner + "_" + std::string(lastNameOf(function.symbol));
}

Plan javaPlanFor(const JavaCatalogue& catalogue, const JavaCallable& entry,
                 const JavaApproach& approach)
{
    JavaDraft draft(catalogue);
    enter(draft, entry, approach);
    Plan plan = std::move(draft).finishPlan();
    plan.name = planNameFor(entry.function());
    plan.notes = fmt::format("Feeds the input to {}.", entry.function().key());
    if (approach.worker)
        plan.name += "_then_" + std::string(lastNameOf(approach.worker->function().symbol));
    if (approach.style.isConfigurable)
        plan.name += "_configurable";
    return plan;
}

} // namespace assay
