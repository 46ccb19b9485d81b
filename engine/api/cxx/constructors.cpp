#include "engine/api/cxx/constructors.h"

#include <algorithm>

namespace assay {
namespace {

bool storesPointer(const Body& body, Slot parameter)
{
    return std::ranges::any_of(body.operations, [&](const Operation& operation) {
        const auto* store = std::get_if<flow::Store>(&operation);
        return store != nullptr && store->storesPointer && store->value == parameter;
    });
}

void learnOf(Function& constructor, const Body* body)
{
    for (Slot slot = 0; slot < std::ssize(constructor.parameters); ++slot) {
        const Parameter& parameter = constructor.parameters[slot];
        const Type& type = parameter.type;
        if (!type.isPointer() || type.base == BaseType::Function || type.name.ends_with("&&"))
            continue;
        const claim::Has retained{parameter.name, Property::Retained};
        if (body != nullptr && storesPointer(*body, slot))
            constructor.contract.learn({retained, FactSource::Inferred, body->location});
        else if (body == nullptr && !type.isConst)
            constructor.contract.learn({retained, FactSource::Guessed});
    }
}

} // namespace

void learnRetainedArguments(HeaderReading& headers, const std::vector<Definitions>& sources)
{
    std::map<std::string, const Body*> bodies;
    const auto index = [&](const Definitions& unit) {
        for (const Body& body : unit.bodies)
            bodies.emplace(body.key, &body);
    };
    std::ranges::for_each(sources, index);
    index(headers.definitions);
    for (ApiFunction& each : headers.api.functions) {
        if (each.function.form != CallForm::Constructor)
            continue;
        const std::string key = each.function.key();
        const auto renamed = headers.bodyKeys.find(key);
        learnOf(each.function, bodies[renamed == headers.bodyKeys.end() ? key : renamed->second]);
    }
}

} // namespace assay
