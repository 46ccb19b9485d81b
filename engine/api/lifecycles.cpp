#include "engine/api/lifecycles.h"

#include "engine/api/vocabulary.h"

namespace assay {
namespace {

// Beside the object, a caller can give a destructor NULL, or the object that it came from.
bool takesOnlyPointers(const Function& function)
{
    return std::ranges::all_of(function.parameters, &Type::isPointer, &Parameter::type);
}

bool releases(const Library& library, const Function& function, const Type& pointer,
              Placement placement)
{
    const Parameter* parameter = releasedParameter(function, pointer);
    if (parameter == nullptr || !takesOnlyPointers(function))
        return false;
    const bool freesItself =
        parameter->type.indirection == 2 || library.shows(function, *parameter, Use::Freed);
    if (placement == Placement::Inline)
        return !freesItself;
    return freesItself || !library.shows(function, *parameter, Use::FreedInside) ||
           library.api.record(pointer) == nullptr;
}

// The class's own, or else its nearest ancestor's.
const Function* destructorOf(const Api& api, const Type& type)
{
    std::vector<std::string> classes{type.resolved};
    classes.insert(classes.end(), type.bases.begin(), type.bases.end());
    for (const std::string& name : classes) {
        for (const ApiFunction& each : api.functions) {
            if (each.function.form == CallForm::Destructor &&
                each.function.parameters.front().type.resolved == name)
                return &each.function;
        }
    }
    return nullptr;
}

// One that another calls is the inner half of it, as a delete is of a decrement.
bool isInnerHalf(const Library& library, const Function& inner,
                 const std::vector<const Function*>& candidates)
{
    const BodyEvidence* body = library.bodyOf(inner);
    return body && std::ranges::any_of(candidates, [&](const Function* outer) {
               const BodyEvidence* caller = library.bodyOf(*outer);
               return caller && outer->parameters.size() == 1 &&
                      outer->parameters[0].type.indirection == 1 &&
                      caller->reaches.contains(body->self) && outer != &inner &&
                      (outer->isInline || !body->reaches.contains(caller->self));
           });
}

} // namespace

bool isCompiledOut(const Library& library, const ApiFunction& function)
{
    const bool restIsLinked = !library.target.linkLibs.empty() &&
                              library.bodies.size() * 2 <= library.api.functions.size();
    return !function.definedAt && !function.function.isInline && !library.target.sources.empty() &&
           !restIsLinked && function.function.form == CallForm::Free;
}

const Parameter* releasedParameter(const Function& releaser, const Type& pointer)
{
    const auto found = std::ranges::find_if(releaser.parameters, [&](const Parameter& each) {
        const bool takesAnyBuffer = each.type.base == BaseType::Void &&
                                    each.type.indirection == 1 &&
                                    (pointer.base != BaseType::Record || pointer.indirection > 1);
        const bool fits = each.type.resolved == pointer.resolved ||
                          std::ranges::count(pointer.bases, each.type.resolved) > 0;
        return (takesAnyBuffer || fits) && releaser.contract.has(each.name, Property::Released);
    });
    return found == releaser.parameters.end() ? nullptr : &*found;
}

const Function* releaserOf(const Library& library, const Type& pointer, Placement placement,
                           std::string_view maker)
{
    std::vector<const Function*> candidates;
    for (const ApiFunction& each : library.api.functions) {

        if (!each.deprecated && !isCompiledOut(library, each) &&
            each.function.form != CallForm::Destructor &&
            releases(library, each.function, pointer, placement))
            candidates.push_back(&each.function);
    }
    const auto merit = [&](const Function* function) {
        const Parameter& parameter = *releasedParameter(*function, pointer);
        const bool isAlone = function->parameters.size() == 1;
        const auto objects = std::ranges::count_if(function->parameters, [&](const auto& each) {
            return function->contract.has(each.name, Property::Released);
        });
        const bool isItsOwn = objects == 1 || &parameter == &function->parameters.front();
        // A buffer of some type may have a hidden header, which only its own destructor knows of.
        const bool isGeneral = parameter.type.base == BaseType::Void;
        return std::tuple(
            !maker.empty() && function->symbol.starts_with(maker) &&
                pointer.base != BaseType::Record,
            isAlone, isItsOwn, parameter.type.indirection == 1,
            !isInnerHalf(library, *function, candidates),
            placement == Placement::Inline || library.shows(*function, parameter, Use::Freed),
            speaksOf(function->symbol, Topic::Destroying) && placement == Placement::Heap,
            affinity(function->symbol, maker), sharedWords(function->symbol, maker), isGeneral,
            -static_cast<int>(function->symbol.size()));
    };
    const auto best = std::ranges::max_element(candidates, {}, merit);
    return best == candidates.end() ? destructorOf(library.api, pointer) : *best;
}

bool initialisesFirstParameter(const Library& library, const Function& function)
{
    if (function.parameters.empty() || function.form != CallForm::Free)
        return false;
    const Parameter& object = function.parameters.front();
    if (object.type.indirection != 1 || object.type.isConst || !library.api.record(object.type))
        return false;
    if (const auto inner = library.wrapped.find(function.key());
        inner != library.wrapped.end() && !library.wrapped.contains(inner->second) &&
        initialisesFirstParameter(library, library.api.function(inner->second)->function))
        return true;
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
    // A class may only be a handle, and change what it stands for by means that cannot be followed.
    const bool isSelf =
        function.form == CallForm::Method && parameter.name == function.parameters.front().name;
    if (isSelf && !speaksOf(function.symbol, Topic::Fetching))
        return true;
    if (!library.bodyOf(function))
        return !speaksOf(function.symbol, Topic::Fetching);
    return library.shows(function, parameter, Use::Written) ||
           library.shows(function, parameter, Use::WrittenInside);
}

} // namespace assay
