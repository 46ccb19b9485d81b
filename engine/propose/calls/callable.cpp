// Which of a function's parameters takes the data, and which the object.
#include "engine/propose/calls/needs.h"

namespace assay {
namespace {

// The higher, the likelier that the parameter is meant for the data; 0 if it is not.
int aptnessForInput(const Need& need, const Parameter& parameter)
{
    if (std::holds_alternative<need::Bytes>(need))
        return parameter.type.base == BaseType::Byte || parameter.type.base == BaseType::Void ? 3
                                                                                              : 1;
    if (const auto* file = std::get_if<need::File>(&need))
        return file->isWritten ? 0 : 3;
    if (const auto* callback = std::get_if<need::Callback>(&need))
        return callback->use == CallbackUse::Supply ? 3 : 0;
    if (const auto* object = std::get_if<need::Object>(&need))
        return object->carriesData ? 2 : 0;
    if (const auto* text = std::get_if<need::Text>(&need))
        return text->isSetting ? 0 : 2;
    return std::holds_alternative<need::Pixels>(need) ? 3 : 0;
}

} // namespace

std::optional<std::size_t> Callable::inputParameter() const
{
    std::optional<std::size_t> best;
    int highest = 0;
    for (std::size_t index = 0; index < needs.size(); ++index) {
        if (const int aptness = aptnessForInput(needs[index], function.parameters[index]);
            aptness > highest) {
            highest = aptness;
            best = index;
        }
    }
    return best;
}

std::optional<std::size_t> Callable::subjectParameter() const
{
    for (std::size_t index = 0; index < needs.size(); ++index) {
        const auto* object = std::get_if<need::Object>(&needs[index]);
        if (object && !object->carriesData)
            return index;
    }
    return std::nullopt;
}

} // namespace assay
