// The part of Draft that finds or makes the objects that a call needs.
#include "engine/api/vocabulary.h"
#include "engine/ordering.h"
#include "engine/propose/draft/order.h"
#include "model/message/texts/producers.def"

#include <ranges>

namespace assay {
namespace {

constexpr int deepestChain = 3; // of objects made from other objects
constexpr std::size_t mostMakersTried = 4;

bool isOptional(const Callable& callable, std::size_t index)
{
    const Parameter& parameter = callable.function.parameters[index];
    return callable.function.contract.has(parameter.name, Property::Nullable) &&
           !parameter.type.isReference && (index > 0 || productOf(callable));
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

} // namespace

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

} // namespace assay
