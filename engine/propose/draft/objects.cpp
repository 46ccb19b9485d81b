// The part of Draft that finds or makes the objects that a call needs.
#include "engine/api/vocabulary.h"
#include "engine/ordering.h"
#include "engine/propose/calls/scalars.h"
#include "engine/propose/draft/draft.h"
#include "model/message/texts/producers.def"

#include <ranges>

namespace assay {
namespace {

constexpr int deepestChain = 3; // of objects made from other objects
constexpr std::size_t mostMakersTried = 4;
constexpr int feederStatements = 100;

// Backtracking and nesting are left room to show their bugs, but not to take minutes.
const Value modestLimit = value::Number{"1000"};

bool isOptional(const Callable& callable, std::size_t index)
{
    const Parameter& parameter = callable.function.parameters[index];
    return callable.function.contract.has(parameter.name, Property::Nullable) &&
           !parameter.type.isReference && (index > 0 || productOf(callable));
}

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

// One type may serve both a reader and a writer, and only the name of its maker tells which.
bool servesOtherWay(const Catalogue& catalogue, const LiveObject& object, const Function& user)
{
    const auto isFor = [](std::string_view symbol, Topic way, Topic other) {
        return speaksOf(symbol, way) && !speaksOf(symbol, other);
    };
    const std::vector<const Callable*> makers = catalogue.makersOf(object.pointer, user.key());
    return isFor(object.maker, Topic::Supplying, Topic::Emitting) &&
           isFor(user.symbol, Topic::Emitting, Topic::Supplying) && !makers.empty() &&
           isFor(makers.front()->function.symbol, Topic::Emitting, Topic::Supplying);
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

bool hasLimits(const Catalogue& catalogue, const Type& object)
{
    return std::ranges::any_of(catalogue.usersOf(object, {}), setsLimit);
}

} // namespace

// An object that one parameter of a call needs.
struct Draft::Order {
    const Prepared& user;
    std::size_t index;
    int depth;
    bool carriesData = false;
    bool isRich = false; // it is only read, so it had better hold something

    const Parameter& parameter() const { return user.callable->function.parameters[index]; }
    bool getsInput() const
    {
        return user.style.takesInput && user.callable->inputParameter() == index;
    }
};

std::size_t firstLeftOut(const Callable& callable, const CallStyle& style)
{
    const std::vector<Parameter>& parameters = callable.function.parameters;
    const auto isWanted = [&](std::size_t index) {
        if (const auto* scalar = std::get_if<need::Scalar>(&callable.needs[index]))
            return style.variesOptions && scalar->varied;
        return style.suppliesOptional || callable.inputParameter() == index ||
               std::holds_alternative<need::SizeOfBuffer>(callable.needs[index]) ||
               (!style.subject.empty() && style.subjectAt == index);
    };
    const auto unknown = std::ranges::find_if(callable.needs, [](const Need& need) {
        const auto* scalar = std::get_if<need::Scalar>(&need);
        return scalar && std::holds_alternative<value::Default>(scalar->plain);
    });
    auto count = static_cast<std::size_t>(unknown - callable.needs.begin());
    while (count > 0 && parameters[count - 1].hasDefault && !isWanted(count - 1))
        --count;
    return count;
}

std::optional<Message> Draft::provide(Prepared& prepared, int depth)
{
    const Callable& callable = *prepared.callable;
    const std::size_t given = firstLeftOut(callable, prepared.style);
    if (!prepared.style.subject.empty())
        prepared.objects[prepared.style.subjectAt] = prepared.style.subject;
    for (std::size_t index = 0; index < given; ++index) {
        const Parameter& parameter = callable.function.parameters[index];
        if (!std::holds_alternative<need::Object>(callable.needs[index]) ||
            prepared.objects.contains(index))
            continue;
        if (const auto object = objectFor(prepared, index, depth))
            prepared.objects[index] = *object;
        else if (!isOptional(callable, index))
            return text::nothingMakes(parameter.name, parameter.type.name);
    }
    for (std::size_t index = 0; index < given; ++index) {
        if (!std::holds_alternative<need::Sized>(callable.needs[index]))
            continue;
        const auto buffer = sizedBuffer(prepared, index, depth);
        if (!buffer)
            return text::unknownExtent(callable.function.parameters[index].name);
        prepared.objects[index] = *buffer;
    }
    if (callable.first<need::Pixels>())
        setDimensions(prepared);
    return std::nullopt;
}

std::optional<std::string> Draft::objectFor(const Prepared& prepared, std::size_t index, int depth)
{
    const Callable& callable = *prepared.callable;
    const CallStyle& style = prepared.style;
    const Parameter& parameter = callable.function.parameters[index];
    const bool isChanged = m_catalogue->changes(callable, index);
    const bool isProbed = m_catalogue->trust() == Trust::Probes;
    Order order{prepared, index, depth, std::get<need::Object>(callable.needs[index]).carriesData};
    const bool isLikeSubject =
        index > 0 && isKindOf(callable.function.parameters[0].type, parameter.type);
    order.isRich = isProbed && !isChanged && (style.suppliesOptional || !isLikeSubject);

    if (order.carriesData || isStandard(parameter.type) || takesOver(callable.function, parameter))
        return make(order);
    if (style.borrowsMembers && !style.subject.empty())
        return borrowMember(order, style.subject);

    // One object as both source and destination is rarely what a function expects.
    bool hasSibling = false;
    bool siblingChanges = false;
    for (const auto& [other, id] : prepared.objects) {
        if (isKindOf(callable.function.parameters[other].type, parameter.type)) {
            hasSibling = true;
            siblingChanges = siblingChanges || m_catalogue->changes(callable, other);
        }
    }
    const bool needsAnother =
        hasSibling && (isChanged || siblingChanges || (isProbed && style.suppliesOptional));
    for (const LiveObject& live : m_objects | std::views::reverse) {
        const bool isTaken = std::ranges::count(prepared.objects | std::views::values, live.id) > 0;
        const bool allowsIt = !isChanged || (!live.isFrozen && !live.pointer.isConst);
        if (isKindOf(live.pointer, parameter.type) && allowsIt && !needsAnother &&
            !servesOtherWay(*m_catalogue, live, callable.function) &&
            (!isTaken || &live == newest(parameter.type)))
            return live.id;
    }
    if (isOptional(callable, index) && !style.suppliesOptional && !hasSibling &&
        !(isProbed && hasLimits(*m_catalogue, parameter.type)))
        return std::nullopt;
    return needsAnother && !isProbed ? std::nullopt : make(order);
}

std::optional<std::string> Draft::make(const Order& order)
{
    const Function& user = order.user.callable->function;
    std::vector<const Callable*> makers = m_catalogue->makersOf(order.parameter().type, user.key());
    const bool isView = viewFields(m_catalogue->library().api, order.parameter().type).has_value();
    const auto isBorrowed = [](const Callable* maker) { return productOf(*maker)->isBorrowed; };
    if ((isView && order.carriesData) || std::ranges::all_of(makers, isBorrowed)) {
        if (auto made = fabricate(order))
            return made;
    }
    if (takesOver(user, order.parameter()))
        std::erase_if(makers, isBorrowed);

    const auto holdsSomething = [&](const Callable* maker) {
        if (order.carriesData)
            return maker->inputParameter().has_value();
        const auto input = maker->inputParameter();
        const bool parses = input && parsesText(*maker) && !maker->first<need::File>() &&
                            !maker->first<need::Callback>();
        const bool isOtherClass =
            productOf(*maker)->pointer.resolved != order.parameter().type.resolved;
        return order.isRich &&
               (parses ||
                (input && maker->function.form == CallForm::Constructor &&
                 maker->reach() >= feederStatements) ||
                (isOtherClass && maker->needs.empty() &&
                 feederOf(*m_catalogue, productOf(*maker)->pointer, maker->function.symbol)));
    };
    moveToFront(makers, holdsSomething);
    if (order.depth == 0 && !order.carriesData && !isStandard(order.parameter().type)) {
        const std::size_t passed = order.user.style.otherMaker;
        if (passed < makers.size() && !isBorrowed(makers[passed]))
            makers.erase(makers.begin(), makers.begin() + static_cast<std::ptrdiff_t>(passed));
    }
    makers.resize(order.depth < deepestChain ? std::min(makers.size(), mostMakersTried) : 0);
    for (const Callable* maker : makers) {
        Draft attempt = *this;
        if (auto made = attempt.makeWith(*maker, order)) {
            *this = std::move(attempt);
            return made;
        }
    }
    return std::nullopt;
}

std::optional<std::string> Draft::makeWith(const Callable& maker, const Order& order)
{
    const CallStyle& wanted = order.user.style;
    const bool isProbed = m_catalogue->trust() == Trust::Probes;
    const bool isMainObject = !order.user.callable->inputParameter() || !isProbed;
    Prepared prepared{&maker};
    prepared.style.takesInput = order.carriesData
                                    ? order.getsInput()
                                    : parsesText(maker) && isMainObject && wanted.subject.empty();
    prepared.style.variesOptions =
        isProbed && wanted.variesOptions && (prepared.style.takesInput || !parsesText(maker));
    prepared.style.suppliesOptional =
        wanted.suppliesOptional && order.depth == 0 && wanted.subject.empty() && order.index == 0;
    prepared.style.otherData = wanted.otherData;
    if (order.carriesData && order.getsInput())
        prepared.style.given = wanted.given;
    if (provide(prepared, order.depth + 1))
        return std::nullopt;
    addCall(prepared);
    const LiveObject made = m_objects.back();
    if (isProbed && !isStandard(made.pointer)) {
        setLimits(made);
        connectOutput(made);
        begin(made, order);
        if (!maker.inputParameter())
            prime(made.id, order);
    }
    return made.id;
}

std::optional<std::string> Draft::borrowMember(const Order& order, const std::string& owner)
{
    const auto holder = std::ranges::find(m_objects, owner, &LiveObject::id);
    std::vector<Usable> getters = m_catalogue->usersOf(holder->pointer, holder->maker);
    std::erase_if(getters, [&](const Usable& use) {
        const Callable& getter = *use.callable;
        const auto product = productOf(getter);
        return use.parameter != 0 || !product || product->pointer.isConst ||
               !isKindOf(product->pointer, order.parameter().type) ||
               (!product->isBorrowed && product->storage != Storage::Object) ||
               m_catalogue->changes(getter, 0) || getter.inputParameter() ||
               !speaksOf(getter.function.symbol, Topic::Downward);
    });
    for (const Usable& getter : getters) {
        if (!call(*getter.callable, {.variesOptions = true, .subject = owner}))
            return m_objects.back().id;
    }
    return std::nullopt;
}

// A public struct that no function makes: settings, a table of callbacks, or a view of some bytes.
std::optional<std::string> Draft::fabricate(const Order& order)
{
    const Api& api = m_catalogue->library().api;
    const Parameter& parameter = order.parameter();
    const Record* record = api.record(parameter.type);
    const auto view = viewFields(api, parameter.type);
    if (record == nullptr || (!view && m_catalogue->trust() == Trust::Facts))
        return std::nullopt;

    const Type object = parameter.type.isPointer() ? pointeeOf(parameter.type) : parameter.type;
    const std::string id =
        declare({parameter.name, object, Storage::Out}, {.pointer = pointerTo(object)});
    const auto set = [&](const std::string& field, Value value) {
        append("set_" + field, Assign{{id, field}, std::move(value)});
    };
    if (view && order.carriesData) {
        const Data data = dataFor(order.user, order.index, SliceKind::Bytes);
        set(view->buffer, data.start);
        set(view->length, data.length);
    }
    for (const auto& [name, use] : record->contract.all<claim::CallsBack>()) {
        const auto field = std::ranges::find(record->fields, name, &Parameter::name);
        const Function* signature =
            field == record->fields.end() ? nullptr : api.callback(field->type);
        if (signature && !signature->variadic)
            set(name, stubFor(*field, use));
    }
    return id;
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
