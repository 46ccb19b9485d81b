#include "engine/lift/variadic_uses.h"

#include "engine/api/vocabulary.h"
#include "engine/lift/variety.h"
#include "model/match.h"

namespace assay::usage {
namespace {

constexpr std::size_t mostUses = 60;
constexpr std::size_t mostExtras = 16;

// What becomes of the objects in one trace.
struct Fates {
    std::set<std::string> owned;
    std::multiset<std::string> released;

    explicit Fates(const std::vector<const Event*>& events)
    {
        for (const Event* event : events) {
            if (event->function && event->function->contract.first<claim::ReturnsOwned>())
                owned.insert(identityOfResult(event->id));
            for (std::string& identity : releasedBy(*event))
                released.insert(std::move(identity));
        }
    }

    // A result that is released twice is the argument itself, with a reference added.
    bool isTaken(const Term& argument, const Event& call) const
    {
        const std::string identity = identityOf(argument);
        return owned.contains(identity) && !released.contains(identity) &&
               released.count(identityOfResult(call.id)) < 2;
    }
};

std::optional<Value> literalIn(const Term& term)
{
    if (term.holds == Holds::Null)
        return value::Null{};
    if (term.holds == Holds::Text && term.text.find('\0') == std::string::npos)
        return value::Text{term.text};
    return term.holds == Holds::Literal ? std::optional(term.literal) : std::nullopt;
}

std::string spellingOfLiteral(const Value& literal)
{
    return match(
        literal, [](const value::Text& each) { return each.text; },
        [](const value::Number& each) { return each.digits; },
        [](const value::Constant& each) { return each.name; },
        [](const auto&) { return std::string("NULL"); });
}

// As it is passed, and in words that a harness knows: not by a typedef of the test's own.
std::optional<Type> passedType(const Library& library, Type type, const Term& term)
{
    if (term.holds == Holds::Text)
        return typeFromSpelling("const char *");
    if (term.holds == Holds::Null)
        return typeFromSpelling("void *");
    const bool isTheApis = std::ranges::any_of(library.api.functions, [&](const ApiFunction& each) {
        return sameBase(each.function.returns, type) ||
               std::ranges::any_of(each.function.parameters, [&](const Parameter& parameter) {
                   return sameBase(parameter.type, type);
               });
    });
    if (type.base == BaseType::Record || type.base == BaseType::Enum)
        return isTheApis ? std::optional(type) : std::nullopt;
    if (type.base == BaseType::Unknown || type.base == BaseType::Function)
        return std::nullopt;
    const std::string stars(static_cast<std::size_t>(type.indirection), '*');
    type.name = (type.isConst ? "const " : "") + type.resolved + (stars.empty() ? "" : " " + stars);
    type.pointee.clear();
    return type;
}

// False if nothing could safely be put in the argument's place.
bool addExtra(const Library& library, const Event& call, std::size_t extra, const Fates& fates,
              VariadicUse& use)
{
    const Term& term = call.terms[call.function->parameters.size() + extra];
    const auto type = passedType(library, call.extraTypes[extra], term);
    if (!type)
        return false;
    const std::string name = "extra" + std::to_string(extra + 1);
    const auto learn = [&](Property property) {
        use.function.contract.learn(
            {claim::Has{name, property}, FactSource::Tested, call.location});
    };
    use.function.parameters.push_back({.name = name, .type = *type, .isExtra = true});

    if (const auto literal = literalIn(term)) {
        use.fixed[name] = *literal;
        if (type->isPointer())
            learn(term.holds == Holds::Null ? Property::Nullable : Property::NulTerminated);
    } else if (term.holds == Holds::Address || term.holds == Holds::Object) {
        use.fixed[name] = value::Out{};
    } else if (type->base == BaseType::Record && type->indirection == 1) {
        if (fates.isTaken(term, call))
            learn(Property::TakenOver);
        // Only an object that the test owns shows who must release it.
        return fates.owned.contains(identityOf(term));
    } else {
        // Among several, a number may be the length of a string.
        if (type->isText())
            learn(Property::NulTerminated);
        return call.extraTypes.size() == 1 && (type->isText() || !type->isPointer());
    }
    return true;
}

// A flag can change which arguments are read, so it stays as the test has it. False if that is not
// known.
bool keepFlags(const Event& call, VariadicUse& use)
{
    const std::vector<Parameter>& named = call.function->parameters;
    for (std::size_t index = 0; index + 1 < named.size(); ++index) {
        if (!named[index].type.isInteger() || !speaksOf(named[index].name, Topic::Flags))
            continue;
        const auto literal = literalIn(call.terms[index]);
        if (!literal)
            return false;
        use.fixed[named[index].name] = *literal;
        use.function.overload += ", " + spellingOfLiteral(*literal);
    }
    return true;
}

// The format or option is the last named parameter.
std::optional<VariadicUse> useIn(const Library& library, const Event& call, const Fates& fates)
{
    const Function& function = *call.function;
    const std::size_t named = function.parameters.size();
    const auto selector = named > 0 ? literalIn(call.terms[named - 1]) : std::nullopt;
    if (!selector || std::holds_alternative<value::Null>(*selector) ||
        call.extraTypes.size() > mostExtras)
        return std::nullopt;
    // A test that passes null for an object may not have bothered with the arguments that follow.
    if (call.terms.front().holds == Holds::Null)
        return std::nullopt;

    VariadicUse use{function, {{function.parameters.back().name, *selector}}};
    use.function.overload += "(" + spellingOfLiteral(*selector);
    if (!keepFlags(call, use))
        return std::nullopt;
    for (std::size_t extra = 0; extra < call.extraTypes.size(); ++extra) {
        if (!addExtra(library, call, extra, fates, use))
            return std::nullopt;
        use.function.overload += ", " + use.function.parameters.back().type.name;
    }
    use.function.overload += ")";
    return use;
}

// Whether its format holds one that takes more arguments under the same flags. A test that expects
// an early failure may leave out arguments that another object would make the function read.
bool lacksArguments(const VariadicUse& use, const VariadicUse& other)
{
    const auto isNoLess = [&](const Parameter& named) {
        const auto own = use.fixed.find(named.name);
        if (named.isExtra || own == use.fixed.end())
            return true;
        const Value& others = other.fixed.at(named.name);
        const auto* format = std::get_if<value::Text>(&own->second);
        return format ? format->text.find(spellingOfLiteral(others)) != std::string::npos
                      : own->second == others;
    };
    return use.function.parameters.size() < other.function.parameters.size() &&
           std::ranges::all_of(use.function.parameters, isNoLess);
}

} // namespace

void learnVariadicUses(Library& library, const std::vector<Trace>& traces)
{
    std::map<std::string, std::vector<VariadicUse>> byFunction;
    std::set<std::string> keys;
    for (const VariadicUse& known : library.variadicUses)
        keys.insert(known.function.key());
    for (const Trace& trace : traces) {
        const std::vector<const Event*> events = allEvents(trace.events);
        const Fates fates(events);
        for (const Event* event : events) {
            if (!event->function || !event->function->variadic)
                continue;
            auto use = useIn(library, *event, fates);
            if (use && keys.insert(use->function.key()).second)
                byFunction[event->function->key()].push_back(std::move(*use));
        }
    }

    for (auto& [key, uses] : byFunction) {
        const std::vector<VariadicUse> all = uses;
        std::erase_if(uses, [&](const VariadicUse& use) {
            return std::ranges::any_of(
                all, [&](const VariadicUse& other) { return lacksArguments(use, other); });
        });
        std::vector<std::string> spellings;
        for (const VariadicUse& use : uses)
            spellings.push_back(use.function.overload);
        for (const std::size_t at : variedAmong(spellings, 0, mostUses))
            library.variadicUses.push_back(std::move(uses[at]));
    }
}

} // namespace assay::usage
