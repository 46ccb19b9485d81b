// Who owns what a call into the library returns.
#include "engine/api/vocabulary.h"
#include "engine/audit/lifting/walker.h"
#include "model/text/characters.h"

namespace assay::lifting {
namespace {

// It writes an object out as text, and is given no buffer to do so in.
bool printsAnew(const Invocation& call)
{
    const Function* function = call.declared;
    return function && function->returns.isText() && !function->returns.isConst &&
           speaksOf(function->symbol, Topic::Producing) && !soundsBorrowed(function->symbol) &&
           std::ranges::none_of(function->parameters, &Type::isBytePointer, &Parameter::type);
}

} // namespace

// How the harness releases such objects elsewhere, if that shows that it owns them.
const Survey::Release* Walker::releaseOf(const Invocation& call, const Object& object) const
{
    if (!m_survey)
        return nullptr;
    const auto found = m_survey->releases.find(object.origin);
    if (found == m_survey->releases.end())
        return nullptr;
    const std::string& symbol = call.function->symbol;
    const bool soundsMade = speaksOf(symbol, Topic::Making) || soundsLikeSetUp(symbol, false);
    if (found->second.finality == Finality::Closes && soundsBorrowed(symbol))
        return nullptr;
    return found->second.finality > Finality::Perhaps ||
                   (soundsMade && !soundsBorrowed(symbol) &&
                    (object.storage == Storage::Inline ? endsWithItsVerb(found->second.function)
                                                       : object.type.isPointer()))
               ? &found->second
               : nullptr;
}

// A library of which the harness releases nothing may well collect its own garbage.
bool Walker::releasesInFamilyOf(const std::string& symbol) const
{
    const std::vector<std::string> parts = wordsOfName(symbol);
    return m_survey && !parts.empty() &&
           std::ranges::any_of(m_survey->releases, [&](const auto& each) {
               return each.second.finality > Finality::Perhaps &&
                      hasWord(each.second.function, parts[0]);
           });
}

const Function* Walker::takerOfOne(const Type& type, std::string_view verbs) const
{
    const auto found = std::ranges::find_if(m_api.functions, [&](const ApiFunction& each) {
        return each.function.parameters.size() == 1 && type.base == BaseType::Record &&
               sameBase(each.function.parameters[0].type, type) &&
               hasWord(each.function.symbol, verbs);
    });
    return found == m_api.functions.end() ? nullptr : &found->function;
}

const Function* Walker::counterOf(const Type& type) const
{
    return takerOfOne(type, "unref decref");
}

// Named only where the harness's own choice is plainly wrong: a general `free` for a library's
// struct.
std::string Walker::releaserFor(const Invocation& call, const Object& object,
                                const Fact* owned) const
{
    const Survey::Release* release = releaseOf(call, object);
    const std::string declared =
        owned ? std::get<claim::ReturnsOwned>(owned->claim).releasedBy : "";
    if (!release)
        return declared;
    const ApiFunction* used = m_api.function(release->function);
    const ApiFunction* wanted = m_api.function(declared);
    const auto takesAnything = [](const ApiFunction* each) {
        return each && each->function.parameters.size() == 1 &&
               each->function.parameters[0].type.base == BaseType::Void;
    };
    const bool isGeneral =
        release->function == "free" || (takesAnything(used) && hasWord(release->function, "free"));
    const bool isStruct = object.type.indirection == 1 && !object.type.isBytePointer() &&
                          (object.type.base == BaseType::Record ||
                           (object.type.base == BaseType::Unknown &&
                            !hasWord(object.type.name, "char gchar byte uchar u8 int uint str")));
    if (!isGeneral || !isStruct ||
        hasWord(call.function->symbol, "alloc malloc calloc zalloc xmalloc xcalloc realloc"))
        return {};
    if (wanted && !takesAnything(wanted))
        return counterOf(object.type) ? counterOf(object.type)->symbol : declared;
    if (wanted)
        return {};
    if (const Function* own = takerOfOne(object.type, "free"); own && release->function == "free")
        return own->symbol;
    return call.declared || release->function != "free" ? "" : "~" + object.type.resolved;
}

// Whether it only lends a part of one of its arguments.
bool Walker::lends(const Invocation& call, const Object& result) const
{
    const Fact* fact =
        call.declared ? call.declared->contract.first<claim::ReturnsBorrowed>() : nullptr;
    if (isFact(fact))
        return true;
    if (result.parent < 0 || !result.type.isPointer() || (call.declared && !fact))
        return false;
    const Survey::Release* release = releaseOf(call, result);
    if (call.declared && call.declared->returns.isConst)
        return soundsBorrowed(call.function->symbol) || release;
    // A part that is of its whole's own type is a node of a tree.
    const Object& parent = m_world.objects[result.parent];
    return soundsBorrowed(call.function->symbol) &&
           (!release ||
            (sameBase(parent.type, result.type) && !hasWord(release->function, "unref release") &&
             !hasWord(call.function->symbol, "next")));
}

Held Walker::resultOf(Invocation& call, int status)
{
    const Node& node = call.node;
    const bool hasDestination = m_destination.call == &node;
    const parsed::TypeInfo& type = typeOf(node).shape == Shape::Unknown && hasDestination
                                       ? m_file.types[m_destination.type]
                                       : typeOf(node);
    const Taint taint = call.taint == Taint::Bytes ? Taint::Bytes : Taint::None;
    const std::string& symbol = call.function->symbol;
    m_world.terms[status].isTruth =
        type.shape == Shape::Pointer || lowered(type.type.name).find("bool") != std::string::npos;
    if (node.callForm == CallForm::Constructor ||
        (type.shape > Shape::Pointer && type.shape != Shape::Owner))
        return newBuffer(call.route, {.taint = taint}, hasDestination ? m_destination.name : "");
    if (type.shape == Shape::Number || type.shape == Shape::Void)
        return numberOf({status}, taint);

    Object object{.name = hasDestination ? m_destination.name : "",
                  .type = type.type,
                  .term = status,
                  .origin = symbol};
    if (type.type.isBytePointer() && hasDestination &&
        m_file.types[m_destination.type].shape == Shape::Pointer)
        object.type = m_file.types[m_destination.type].type;
    for (const Held& argument : call.arguments) {
        const int passed = objectPassed(call.route, argument);
        if (object.parent < 0 && passed >= 0 && !m_world.objects[passed].id.empty() &&
            m_world.objects[passed].maker == Maker::Library &&
            !m_world.objects[passed].type.isText())
            object.parent = passed;
    }
    if (!call.declared && type.shape == Shape::Pointer)
        call.function->returns = type.type;
    if (lends(call, object)) {
        const Fact* lent =
            call.declared ? call.declared->contract.first<claim::ReturnsBorrowed>() : nullptr;
        return make(call, std::move(object),
                    lent ? *lent : Fact{claim::ReturnsBorrowed{}, FactSource::Guessed});
    }
    return ownedResult(call, std::move(object), type);
}

Held Walker::ownedResult(Invocation& call, Object object, const parsed::TypeInfo& type)
{
    const Node& node = call.node;
    const std::string& symbol = call.function->symbol;
    const bool hasDestination = m_destination.call == &node;
    const Taint taint = call.taint;
    const Fact* owned =
        call.declared ? call.declared->contract.first<claim::ReturnsOwned>() : nullptr;
    std::optional<Fact> ownership;
    // Only by its name, it may as well belong to an arena or go in a bulk clean-up: S1 sees to
    // that.
    const bool mayBePointer =
        type.shape == Shape::Pointer ||
        (hasDestination && type.shape == Shape::Unknown && !type.type.resolved.empty() &&
         node.callForm == CallForm::Free && symbol.find("::") == std::string::npos && !m_isCxx &&
         releasesInFamilyOf(symbol) &&
         !hasWord(type.type.name + " " + object.name,
                  "status result err error ret rc rv res int bool code"));
    const bool soundsOwned =
        mayBePointer && !type.type.isConst &&
        (soundsNew(symbol) || printsAnew(call) || (owned && !soundsBorrowed(symbol)) ||
         (!call.declared && type.shape == Shape::Pointer && object.parent < 0 &&
          taint == Taint::Bytes && node.callForm == CallForm::Free && !type.type.isBytePointer() &&
          hasWord(symbol, "parse load loads loadb compile")));
    const bool isReleased = releaseOf(call, object) != nullptr;
    object.isOwned =
        m_survey && type.shape != Shape::Owner && (isReleased || isFact(owned) || soundsOwned);
    object.oftenFails = object.isOwned && taint == Taint::Bytes && soundsLikeParsing(symbol) &&
                        type.shape == Shape::Pointer;
    const bool isInArena =
        object.parent >= 0 && !isFact(owned) &&
        (!owned || hasWord(m_world.objects[object.parent].type.name, "pool arena doc document"));
    const bool isMadeFromData =
        object.parent < 0 && std::ranges::any_of(
                                 call.arguments,
                                 [&](const Held& each) {
                                     return m_world.madeBy(each) >= 0 &&
                                            m_world.objects[each.object].type.isText();
                                 });
    if (isReleased || isMadeFromData || printsAnew(call) || (owned && !isInArena))
        ownership =
            Fact{claim::ReturnsOwned{releaserFor(call, object, owned)},
                 owned ? owned->source : FactSource::Guessed, owned ? owned->seenAt : std::nullopt};
    if (!object.isOwned)
        ownership.reset();
    object.parent = -1;
    const Held made = make(call, std::move(object), ownership);
    const auto isArena = [&](const Node& written) {
        return (written.form == Form::Address && typeOf(written.parts[0]).shape != Shape::Pointer &&
                typeOf(written.parts[0]).shape != Shape::Number) ||
               hasWord(printed(written) + " " + typeOf(written).type.name,
                       "pool arena zone region ctx context mem");
    };
    if (!isReleased && !isFact(owned) && std::ranges::any_of(node.parts, isArena))
        call.route.statuses[made.object].givenTo = symbol;
    return made;
}

} // namespace assay::lifting
