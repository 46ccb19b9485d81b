#include "model/api/api.h"

namespace assay {

const ApiFunction* Api::function(std::string_view key) const
{
    const auto found = std::ranges::find_if(functions, [&](const ApiFunction& each) {
        const Function& function = each.function;
        return key.starts_with(function.symbol) &&
               key.substr(function.symbol.size()) == function.overload;
    });
    return found == functions.end() ? nullptr : &*found;
}

const Function* Api::callback(const Type& type) const
{
    const auto found = std::ranges::find(callbacks, type.resolved, &Function::symbol);
    return found == callbacks.end() ? nullptr : &*found;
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
