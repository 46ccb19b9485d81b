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

bool isFilePointer(const Type& type)
{
    return type.indirection == 1 && (type.name.find("FILE") != std::string::npos ||
                                     type.resolved.find("FILE") != std::string::npos);
}

// Raw memory can stand for anything but a C++ object.
Fit fitOfBytes(const Type& parameter)
{
    if (parameter.isBytePointer())
        return Fit::Exact;
    return parameter.isReference && parameter.base == BaseType::Record ? Fit::Wrong : Fit::Possible;
}

// Only the element's spelling is known, so two names for numbers of one sort may be one type.
Fit fitOfArray(const std::string& element, const Type& parameter)
{
    const Type array = pointerTo(typeFromSpelling(element));
    if (array.indirection == parameter.indirection && sameBase(array, parameter))
        return Fit::Exact;
    const bool isAlike = array.indirection == parameter.indirection &&
                         (array.base == parameter.base || parameter.base == BaseType::Enum);
    return isAlike || isVoidPointer(parameter) || isUnresolved(array) || isUnresolved(parameter) ||
                   element == pointeeOf(parameter).name
               ? Fit::Possible
               : Fit::Wrong;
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
    const bool isCopied = passed == 1 && !parameter.isPointer() &&
                          (parameter.base == BaseType::Record ||
                           (isHeldInPlace(resource) && !isUnresolved(parameter)));
    if ((sameDepth || isCopied) &&
        (passed == 1 && parameter.indirection <= 1 ? isKindOf(held, parameter)
                                                   : sameBase(held, parameter)))
        return Fit::Exact;
    const bool converts = (isVoidPointer(parameter) && passed > 0) ||
                          (isVoidPointer(held) && parameter.isPointer()) ||
                          (held.isBytePointer() && parameter.isBytePointer());
    const bool unknown =
        mayHidePointer(parameter) ||
        (resource.storage == Storage::Object && (isUnresolved(held) || isUnresolved(parameter))) ||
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

Fit fitOf(const Scratch& scratch, const Type& parameter)
{
    const auto exactIf = [&](bool fits) {
        if (fits)
            return Fit::Exact;
        return mayHidePointer(parameter) ? Fit::Possible : Fit::Wrong;
    };
    switch (scratch.kind) {
    case ScratchKind::Size:
        return exactIf(!parameter.isPointer() && parameter.base != BaseType::Record);
    case ScratchKind::Descriptor:
        return exactIf(parameter.isInteger());
    case ScratchKind::Path:
        return exactIf(parameter.isBytePointer());
    case ScratchKind::Stream:
        return isVoidPointer(parameter) ? Fit::Possible : exactIf(isFilePointer(parameter));
    case ScratchKind::Bytes:
    case ScratchKind::Filled:
    case ScratchKind::Pointer:
        break;
    }
    if (!parameter.isPointer() || parameter.base == BaseType::Function)
        return exactIf(false);
    return scratch.element.empty() ? fitOfBytes(parameter) : fitOfArray(scratch.element, parameter);
}

// A signature that a compiler has read is named after its type; a hand-written one may not be.
Fit fitOf(const Stub& stub, const Type& parameter)
{
    if (parameter.base != BaseType::Function)
        return isUnresolved(parameter) ? Fit::Possible : Fit::Wrong;
    const std::string& own = stub.signature.symbol;
    if (own == parameter.resolved)
        return Fit::Exact;
    return parameter.resolved.empty() || own.find('(') == std::string::npos ? Fit::Possible
                                                                            : Fit::Wrong;
}

std::optional<Value> scratchArgument(const Scratch& scratch, const Type& parameter)
{
    if (scratch.kind == ScratchKind::Stream || scratch.kind == ScratchKind::Descriptor ||
        !scratch.element.empty())
        return fitOf(scratch, parameter) == Fit::Exact
                   ? std::optional<Value>(value::Scratch{scratch.id})
                   : std::nullopt;
    const bool isSize = scratch.kind == ScratchKind::Size;
    if (isSize ? parameter.isInteger() : parameter.isBytePointer())
        return value::Scratch{scratch.id};
    if (!parameter.isPointer() || (!isSize && scratch.kind != ScratchKind::Pointer))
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
