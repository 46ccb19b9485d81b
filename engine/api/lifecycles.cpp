#include "engine/api/lifecycles.h"

#include "engine/api/vocabulary.h"

namespace assay {
namespace {

bool releases(const Library& library, const Function& function, const Type& pointer,
              Placement placement)
{
    if (function.parameters.size() != 1)
        return false;
    const Parameter& parameter = function.parameters.front();
    const bool takesAnyBuffer = parameter.type.base == BaseType::Void &&
                                parameter.type.indirection == 1 && pointer.base != BaseType::Record;
    if ((!takesAnyBuffer && parameter.type.resolved != pointer.resolved) ||
        !function.contract.has(parameter.name, Property::Released))
        return false;

    const bool freesItself =
        parameter.type.indirection == 2 || library.shows(function, parameter, Use::Freed);
    if (placement == Placement::Inline)
        return !freesItself;
    return freesItself || !library.shows(function, parameter, Use::FreedInside) ||
           library.api.record(pointer) == nullptr;
}

} // namespace

const Function* releaserOf(const Library& library, const Type& pointer, Placement placement,
                           std::string_view maker)
{
    std::vector<const Function*> candidates;
    for (const ApiFunction& each : library.api.functions) {
        if (!each.deprecated && releases(library, each.function, pointer, placement))
            candidates.push_back(&each.function);
    }
    // One that another calls is the inner half of it, as a delete is of a decrement.
    const auto isInnerHalf = [&](const Function& inner) {
        const BodyEvidence* body = library.bodyOf(inner);
        return body && std::ranges::any_of(candidates, [&](const Function* outer) {
                   const BodyEvidence* caller = library.bodyOf(*outer);
                   return caller && outer->parameters[0].type.indirection == 1 &&
                          caller->reaches.contains(body->self) && outer != &inner &&
                          (outer->isInline || !body->reaches.contains(caller->self));
               });
    };
    const auto merit = [&](const Function* function) {
        const Parameter& parameter = function->parameters.front();
        const std::size_t likeness = affinity(function->symbol, maker);
        // A buffer of some type may have a hidden header, which only its own destructor knows of.
        const bool isGeneral = parameter.type.base == BaseType::Void;
        return std::tuple(
            parameter.type.indirection == 1, !isInnerHalf(*function),
            placement == Placement::Inline || library.shows(*function, parameter, Use::Freed),
            speaksOf(function->symbol, Topic::Destroying) && placement == Placement::Heap, likeness,
            isGeneral, -static_cast<int>(function->symbol.size()));
    };
    const auto best = std::ranges::max_element(candidates, {}, merit);
    return best == candidates.end() ? nullptr : *best;
}

bool initialisesFirstParameter(const Library& library, const Function& function)
{
    if (function.parameters.empty())
        return false;
    const Parameter& object = function.parameters.front();
    if (object.type.indirection != 1 || object.type.isConst || !library.api.record(object.type))
        return false;
    if (speaksOf(function.symbol, Topic::Beginning) && versionOf(library.api, object.type))
        return true;
    // Given a zeroed struct, an initialiser may well read it first, for hooks that were set.
    const bool soundsSo =
        speaksOf(function.symbol, Topic::Initialising) ||
        (speaksOf(function.symbol, Topic::Defaulting) && function.parameters.size() == 1);
    return soundsSo && (!library.bodyOf(function) || library.shows(function, object, Use::Written));
}

const NamedConstant* versionOf(const Api& api, const Type& pointer)
{
    const Record* record = api.record(pointer);
    if (!record || std::ranges::count(record->fields, "version", &Parameter::name) == 0)
        return nullptr;
    std::vector<std::string> wanted = wordsOfName(record->name);
    std::erase(wanted, "struct");
    wanted.emplace_back("version");
    const auto found = std::ranges::find(
        api.macros, wanted, [](const NamedConstant& macro) { return wordsOfName(macro.name); });
    return found == api.macros.end() ? nullptr : &*found;
}

bool mayChange(const Library& library, const Function& function, const Parameter& parameter)
{
    if (!parameter.type.isPointer() || parameter.type.isConst)
        return false;
    if (!library.bodyOf(function))
        return !speaksOf(function.symbol, Topic::Fetching);
    return library.shows(function, parameter, Use::Written) ||
           library.shows(function, parameter, Use::WrittenInside);
}

} // namespace assay
