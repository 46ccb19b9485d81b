#include "model/api/type.h"

#include <algorithm>

namespace assay {
namespace {

// The words of a spelling that name its base: no qualifier, tag keyword or star.
std::string baseName(std::string_view spelling)
{
    static constexpr auto ignored =
        words("const", "volatile", "restrict", "struct", "union", "enum");
    std::string name;
    while (!spelling.empty()) {
        const std::string_view word = spelling.substr(0, spelling.find_first_of(" *\t\n"));
        if (!word.empty() && std::ranges::find(ignored, word) == ignored.end())
            name.append(name.empty() ? "" : " ").append(word);
        spelling.remove_prefix(std::min(spelling.size(), word.size() + 1));
    }
    return name;
}

BaseType baseNamed(const std::string& name)
{
    // Harness Forge's plans rely on these typedefs being bytes without saying so.
    constexpr auto bytes =
        words("char", "signed char", "unsigned char", "int8_t", "uint8_t", "byte", "u_char",
              "uchar", "xmlChar", "Bytef", "Byte", "uch", "u8", "U8", "UInt8", "Uint8", "uint8",
              "guint8", "gchar", "JOCTET", "png_byte");
    constexpr auto integerStems = words("unsigned", "signed", "short", "long");
    constexpr auto integers =
        words("int", "size_t", "ssize_t", "ptrdiff_t", "off_t", "intptr_t", "uintptr_t", "int16_t",
              "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t");
    if (name == "void")
        return BaseType::Void;
    if (name == "bool" || name == "_Bool")
        return BaseType::Bool;
    if (name == "float" || name.ends_with("double"))
        return BaseType::Floating;
    if (std::ranges::find(bytes, name) != bytes.end())
        return BaseType::Byte;
    const std::string first = name.substr(0, name.find(' '));
    if (std::ranges::find(integerStems, first) != integerStems.end() ||
        std::ranges::find(integers, name) != integers.end())
        return BaseType::Integer;
    return BaseType::Unknown;
}

int starsIn(std::string_view spelling)
{
    return static_cast<int>(std::ranges::count(spelling, '*'));
}

TypeKind kindOf(const Type& type)
{
    if (type.base == BaseType::Function)
        return TypeKind::Callback;
    if (type.isPointer())
        return TypeKind::Pointer;
    return type.isVoid() ? TypeKind::Void : TypeKind::Scalar;
}

} // namespace

bool Type::isBytePointer() const
{
    return indirection == 1 && (base == BaseType::Byte || base == BaseType::Void);
}

bool Type::isText() const
{
    if (indirection != 1)
        return false;
    const std::string text = baseName(resolved.empty() ? name : resolved);
    return text == "char" || text == "java.lang.String" || text == "java.lang.CharSequence";
}

bool Type::isInteger() const
{
    return indirection == 0 && (base == BaseType::Byte || base == BaseType::Bool ||
                                base == BaseType::Integer || base == BaseType::Enum);
}

Type typeFromSpelling(std::string name, std::string resolved)
{
    Type type;
    type.name = std::move(name);
    type.resolved = std::move(resolved);
    const std::string& deepest = type.resolved.empty() ? type.name : type.resolved;
    type.isConst = type.name.substr(0, type.name.find('*')).find("const") != std::string::npos;
    type.indirection = starsIn(type.name) + starsIn(type.resolved);
    type.base = baseNamed(baseName(deepest));
    if (deepest.find("(*") != std::string::npos) {
        type.base = BaseType::Function;
        type.indirection = 1;
    } else if (deepest.find("struct ") != std::string::npos) {
        type.base = BaseType::Record;
    }
    type.kind = kindOf(type);
    return type;
}

Type pointeeOf(const Type& pointer)
{
    Type inner = pointer;
    inner.pointee.clear();
    inner.isReference = false;
    inner.indirection = std::max(0, pointer.indirection - 1);
    if (!pointer.pointee.empty())
        inner.name = pointer.pointee;
    else if (const auto star = pointer.name.find_last_of("*&"); star != std::string::npos)
        inner.name = pointer.name.substr(0, star);
    inner.name.erase(inner.name.find_last_not_of(" &") + 1);
    if (inner.indirection == 0) {
        inner.isConst = false;
        if (inner.name.starts_with("const "))
            inner.name.erase(0, std::string_view("const ").size());
    }
    inner.kind = kindOf(inner);
    return inner;
}

bool sameBase(const Type& left, const Type& right)
{
    if (!left.resolved.empty() && !right.resolved.empty())
        return left.resolved == right.resolved ||
               baseName(left.resolved) == baseName(right.resolved);
    return baseName(left.name) == baseName(right.name);
}

bool isKindOf(const Type& given, const Type& wanted)
{
    return sameBase(given, wanted) || std::ranges::count(given.bases, wanted.resolved) > 0;
}

Type pointerTo(const Type& type)
{
    Type pointer = type;
    pointer.name += type.name.ends_with('*') ? "*" : " *";
    pointer.pointee.clear();
    ++pointer.indirection;
    pointer.kind = kindOf(pointer);
    return pointer;
}

} // namespace assay
