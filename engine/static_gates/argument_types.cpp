#include "engine/static_gates/argument_types.h"

#include <charconv>

namespace assay {
namespace {

bool mayHidePointer(const Type& type)
{
    return isUnresolved(type) && type.name.find('*') == std::string::npos;
}

bool isVoidPointer(const Type& type)
{
    return type.base == BaseType::Void && type.indirection == 1;
}

} // namespace

bool isUnresolved(const Type& type)
{
    return type.base == BaseType::Unknown && type.resolved.empty();
}

bool isHeldInPlace(const Resource& resource)
{
    return resource.storage != Storage::Handle && resource.storage != Storage::OutParam;
}

bool passesAddressOfPointer(const Resource& resource, const Type& parameter)
{
    return !isHeldInPlace(resource) && parameter.indirection == resource.type.indirection + 1;
}

const Parameter* filledParameterOf(const Function& function)
{
    const auto found = std::ranges::find_if(function.parameters, [&](const Parameter& each) {
        return function.contract.has(each.name, Property::Filled);
    });
    return found == function.parameters.end() ? nullptr : &*found;
}

Resource resourceFilledThrough(const Type& parameter, std::string id)
{
    const Type held = pointeeOf(parameter);
    return {std::move(id), held, held.isPointer() ? Storage::OutParam : Storage::Inline};
}

Fit fitOf(const Resource& resource, const Type& parameter)
{
    const Type& held = resource.type;
    const int passed = held.indirection + (isHeldInPlace(resource) ? 1 : 0);
    const bool sameDepth =
        parameter.indirection == passed || passesAddressOfPointer(resource, parameter);
    if (sameDepth && sameBase(held, parameter))
        return Fit::Exact;
    const bool converts = (isVoidPointer(parameter) && passed > 0) ||
                          (isVoidPointer(held) && parameter.isPointer()) ||
                          (held.isBytePointer() && parameter.isBytePointer());
    const bool unknown =
        mayHidePointer(parameter) || resource.storage == Storage::Object ||
        (mayHidePointer(held) && !isHeldInPlace(resource) && parameter.isPointer());
    return converts || unknown ? Fit::Possible : Fit::Wrong;
}

Fit fitOf(const Slice& slice, const Type& parameter)
{
    const bool isNumber =
        parameter.isInteger() || (parameter.base == BaseType::Floating && !parameter.isPointer());
    if (slice.fixedWidth() ? isNumber : parameter.isBytePointer())
        return Fit::Exact;
    return mayHidePointer(parameter) ? Fit::Possible : Fit::Wrong;
}

std::optional<Value> scratchArgument(const Scratch& scratch, const Type& parameter)
{
    const bool isSize = scratch.kind == ScratchKind::Size;
    if (isSize ? parameter.isInteger() : parameter.isBytePointer())
        return value::Scratch{scratch.id};
    if (!parameter.isPointer() || scratch.kind == ScratchKind::Bytes)
        return std::nullopt;
    const Type pointee = pointeeOf(parameter);
    const Type held = typeFromSpelling(scratch.cType.empty() ? "size_t" : scratch.cType);
    if (isSize ? !pointee.isPointer() && sameBase(held, pointee) : pointee.isBytePointer())
        return value::ScratchAddress{scratch.id};
    return std::nullopt;
}

Value neutralValue(const Type& parameter)
{
    return parameter.isPointer() ? Value(value::Null{}) : value::Number{"0"};
}

bool isNullLiteral(const Value& value)
{
    const auto* constant = std::get_if<value::Constant>(&value);
    return std::holds_alternative<value::Null>(value) || integerIn(value) == 0 ||
           (constant &&
            (constant->name == "NULL" || constant->name == "nullptr" || constant->name == "false"));
}

std::optional<std::int64_t> integerIn(std::string_view digits)
{
    const bool negative = digits.starts_with('-');
    digits.remove_prefix(negative ? 1 : 0);
    digits = digits.substr(0, digits.find_last_not_of("uUlL") + 1);
    const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
    digits.remove_prefix(hexadecimal ? 2 : 0);
    const int base = hexadecimal ? 16 : digits.starts_with('0') ? 8 : 10;
    std::int64_t number = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, number, base);
    if (error != std::errc() || stop != end || number < 0)
        return std::nullopt;
    return negative ? -number : number;
}

std::optional<std::int64_t> integerIn(const Value& value)
{
    const auto* number = std::get_if<value::Number>(&value);
    return number ? integerIn(std::string_view(number->digits)) : std::nullopt;
}

} // namespace assay
