#include "model/api/api.h"

namespace assay {

const ApiFunction* Api::function(std::string_view symbol) const
{
    const auto found = std::ranges::find_if(
        functions, [&](const ApiFunction& each) { return each.function.symbol == symbol; });
    return found == functions.end() ? nullptr : &*found;
}

const Enumeration* Api::enumeration(const Type& type) const
{
    const auto found = std::ranges::find(enumerations, type.resolved, &Enumeration::name);
    return found == enumerations.end() ? nullptr : &*found;
}

const Record* Api::record(const Type& type) const
{
    const auto found = std::ranges::find(records, type.resolved, &Record::name);
    return found == records.end() ? nullptr : &*found;
}

} // namespace assay
