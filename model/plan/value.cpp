#include "model/plan/value.h"

namespace assay {

const std::string* sliceOf(const Value& value)
{
    return std::visit(
        [](const auto& each) -> const std::string* {
            if constexpr (requires { each.slice; })
                return &each.slice;
            return nullptr;
        },
        value);
}

const std::string* resourceOf(const Value& value)
{
    if (const auto* whole = std::get_if<value::Resource>(&value))
        return &whole->resource;
    const auto* part = std::get_if<value::Field>(&value);
    return part ? &part->resource : nullptr;
}

const std::string* scratchOf(const Value& value)
{
    return std::visit(
        [](const auto& each) -> const std::string* {
            if constexpr (requires { each.scratch; })
                return &each.scratch;
            return nullptr;
        },
        value);
}

const std::string* stubOf(const Value& value)
{
    const auto* callback = std::get_if<value::Callback>(&value);
    return callback ? &callback->stub : nullptr;
}

const std::string* stepOf(const Value& value)
{
    return std::visit(
        [](const auto& each) -> const std::string* {
            if constexpr (requires { each.step; })
                return &each.step;
            return nullptr;
        },
        value);
}

} // namespace assay
