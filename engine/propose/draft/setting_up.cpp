// The part of Draft that gets a new object ready for the call that needs it.
#include "engine/api/vocabulary.h"
#include "engine/propose/calls/scalars.h"
#include "engine/propose/draft/order.h"

#include <ranges>

namespace assay {
namespace {

// Backtracking and nesting are left room to show their bugs, but not to take minutes.
const Value modestLimit = value::Number{"1000"};

// It fills its subject from data, as a document's `load` or an image's `import` does.
bool isFeeder(const Catalogue& catalogue, const Usable& use)
{
    const Callable& callable = *use.callable;
    if (callable.subjectParameter() != use.parameter || !callable.inputParameter() ||
        callable.first<need::File>() || !catalogue.changes(callable, use.parameter))
        return false;
    return callable.first<need::Pixels>() ||
           (parsesText(callable) &&
            callable.api->reach.value_or(feederStatements) >= feederStatements);
}

bool setsLimit(const Usable& use)
{
    const Function& function = use.callable->function;
    const auto isCount = [](const Parameter& parameter) { return parameter.type.isInteger(); };
    return use.parameter == 0 && function.parameters.size() > 1 &&
           speaksOf(function.symbol, Topic::Limiting) &&
           speaksOf(function.symbol, Topic::Configuring) &&
           !speaksOf(function.symbol, Topic::Position) &&
           std::all_of(function.parameters.begin() + 1, function.parameters.end(), isCount);
}

} // namespace

const Callable* feederOf(const Catalogue& catalogue, const Type& object, std::string_view maker)
{
    const Callable* best = nullptr;
    const auto merit = [&](const Callable& feeder) {
        const Parameter& data = feeder.function.parameters[*feeder.inputParameter()];
        const auto seen = catalogue.library().precedents.find({feeder.function.key(), data.name});
        const bool isSeen = seen != catalogue.library().precedents.end();
        return std::pair(isSeen ? seen->second.texts.size() : 0, data.type.isConst);
    };
    for (const Usable& use : catalogue.usersOf(object, maker)) {
        if (isFeeder(catalogue, use) && (!best || merit(*use.callable) > merit(*best)))
            best = use.callable;
    }
    return best;
}

bool hasLimits(const Catalogue& catalogue, const Type& object)
{
    return std::ranges::any_of(catalogue.usersOf(object, {}), setsLimit);
}

void Draft::prime(const std::string& object, const Order& order)
{
    const LiveObject made = *std::ranges::find(m_objects, object, &LiveObject::id);
    const Callable* feeder = feederOf(*m_catalogue, made.pointer, made.maker);
    const Callable& user = *order.user.callable;
    if (feeder == nullptr || user.first<need::Pixels>() ||
        (!order.isRich && !feeder->first<need::Pixels>()))
        return;
    const bool isOwnInput = !user.inputParameter() && order.user.style.subject.empty();
    callAndRelease(*feeder, {.takesInput = isOwnInput || feeder->first<need::Pixels>(),
                             .variesOptions = feeder->first<need::Pixels>().has_value(),
                             .subject = object,
                             .subjectAt = *feeder->subjectParameter()});
}

// A writer needs somewhere to write to.
void Draft::connectOutput(const LiveObject& object)
{
    if (!speaksOf(object.maker, Topic::Emitting))
        return;
    for (const auto& use : m_catalogue->usersOf(object.pointer, object.maker)) {
        const Callable& setter = *use.callable;
        if (use.parameter == 0 && setter.first<need::Callback>() &&
            setter.first<need::Callback>() != setter.inputParameter() &&
            speaksOf(setter.function.symbol, Topic::Configuring) && setter.needs.size() > 2 &&
            (speaksOf(wordsOfName(setter.function.symbol).back(), Topic::Emitting) ||
             speaksOf(setter.function.parameters[*setter.first<need::Callback>()].name,
                      Topic::Emitting)) &&
            !call(setter, {.subject = object.id}))
            return;
    }
}

// A call that continues some work comes after the one, named like it, that begins that work.
void Draft::begin(const LiveObject& object, const Order& order)
{
    const std::string& user = order.user.callable->function.symbol;
    if (order.index != 0 || speaksOf(user, Topic::Beginning) ||
        order.user.callable->function.form != CallForm::Free)
        return;
    for (const auto& [callable, parameter, takesItOver] :
         m_catalogue->usersOf(object.pointer, object.maker)) {
        const std::string& symbol = callable->function.symbol;
        const std::vector<std::string> parts = wordsOfName(symbol);
        if (parameter == 0 && !callable->inputParameter() &&
            speaksOf(parts.back(), Topic::Beginning) &&
            sharedWords(symbol, user) + 1 == parts.size() &&
            !callAndRelease(
                *callable, {.variesOptions = true, .suppliesOptional = true, .subject = object.id}))
            return;
    }
}

void Draft::setLimits(const LiveObject& object)
{
    for (const Usable& use : m_catalogue->usersOf(object.pointer, object.maker)) {
        if (!setsLimit(use))
            continue;
        addCall({use.callable, {}, {{0, object.id}}});
        for (Argument& argument : lastCall().arguments | std::views::drop(1))
            argument.value = modestLimit;
    }
}

// A call that is given rows and no height takes that from the image that it fills.
void Draft::setDimensions(const Prepared& prepared)
{
    for (const auto& [index, id] : prepared.objects) {
        const Record* record =
            m_catalogue->library().api.record(prepared.callable->function.parameters[index].type);
        if (record == nullptr || m_plan.resource(id) == nullptr)
            continue;
        const std::size_t start = steps();
        for (const Parameter& field : record->fields) {
            if (field.type.isInteger() && wordsOfName(field.name).size() == 1 &&
                speaksOf(field.name, Topic::Dimension))
                append("set_" + field.name,
                       Assign{{id, field.name},
                              number(dimension(field.name), field.name, {.variesOptions = true})});
        }
        appendIfCreated(id, takeStepsFrom(start));
    }
}

} // namespace assay
