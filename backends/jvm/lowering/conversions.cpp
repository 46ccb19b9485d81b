#include "backends/jvm/lowering/conversions.h"

#include "model/api/java_types.h"
#include "model/text/characters.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <span>

namespace assay::java {
namespace {

// The helper that makes a type, and what that returns if it is not the type itself.
struct JavaMaker {
    std::string_view type;
    std::string_view helper;
    std::string_view returns;
};

constexpr auto makersFromBytes = std::to_array<JavaMaker>({
    {"byte[]", "copy"},
    {"char[]", "chars"},
    {"java.lang.String", "text"},
    {"java.lang.CharSequence", "text", "java.lang.String"},
    {"java.lang.StringBuilder", "textBuilder"},
    {"java.nio.ByteBuffer", "byteBuffer"},
    {"java.nio.CharBuffer", "charBuffer"},
    {"java.io.InputStream", "stream"},
    {"java.io.ByteArrayInputStream", "arrayStream"},
    {"java.io.BufferedInputStream", "bufferedStream"},
    {"java.io.DataInputStream", "dataStream"},
    {"java.io.DataInput", "dataStream", "java.io.DataInputStream"},
    {"java.io.Reader", "reader"},
    {"java.lang.Readable", "reader", "java.io.Reader"},
    {"java.io.StringReader", "stringReader"},
    {"java.io.BufferedReader", "bufferedReader"},
    {"java.nio.channels.ReadableByteChannel", "channel"},
    {"java.nio.channels.FileChannel", "fileChannel"},
    {"java.nio.channels.SeekableByteChannel", "fileChannel", "java.nio.channels.FileChannel"},
    {"java.io.RandomAccessFile", "randomAccessFile"},
});

constexpr auto makersOfSinks = std::to_array<JavaMaker>({
    {"java.io.OutputStream", "nullStream"},
    {"java.io.PrintStream", "nullPrintStream"},
    {"java.io.DataOutputStream", "nullDataStream"},
    {"java.io.DataOutput", "nullDataStream", "java.io.DataOutputStream"},
    {"java.io.Writer", "nullWriter"},
    {"java.lang.Appendable", "nullWriter", "java.io.Writer"},
    {"java.io.PrintWriter", "nullPrintWriter"},
    {"java.nio.channels.WritableByteChannel", "nullChannel"},
});

constexpr auto sinksThatKeep =
    words("java.io.ByteArrayOutputStream", "java.io.StringWriter", "java.lang.StringBuilder");

constexpr auto makersOfFiles = std::to_array<JavaMaker>({
    {"java.nio.file.Path", "path"},
    {"java.io.File", "file"},
    {"java.lang.String", "fileName"},
});

constexpr auto makersOfBuffers = std::to_array<JavaMaker>({
    {"java.nio.ByteBuffer", "emptyByteBuffer"},
    {"java.nio.CharBuffer", "emptyCharBuffer"},
});

std::optional<JavaTerm> madeBy(std::span<const JavaMaker> makers, const std::string& type,
                               std::vector<JavaTerm> operands)
{
    const auto maker = std::ranges::find(makers, type, &JavaMaker::type);
    if (maker == makers.end())
        return std::nullopt;
    return castTo(type, helperTerm(maker->returns.empty() ? type : std::string(maker->returns),
                                   std::string(maker->helper), std::move(operands)));
}

bool isUtf8(std::string_view text)
{
    while (!text.empty()) {
        const std::optional<Utf8Character> character = firstCharacter(text);
        if (!character)
            return false;
        text.remove_prefix(character->bytes);
    }
    return true;
}

bool isJavaIdentifier(std::string_view text)
{
    const auto isLetter = [](char letter) {
        return isWordCharacter(letter) || letter == '$' || static_cast<unsigned char>(letter) > 127;
    };
    return !text.empty() && (text.front() < '0' || text.front() > '9') &&
           std::ranges::all_of(text, isLetter) && isUtf8(text);
}

template <class Number, class... Base>
std::optional<Number> wholeOf(std::string_view text, Base... base)
{
    Number number{};
    const char* const begin = std::to_address(text.begin());
    const char* const end = begin + text.size();
    const auto [stop, problem] = std::from_chars(begin, end, number, base...);
    return problem == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::string_view withoutSuffix(std::string_view digits, std::string_view letters)
{
    return digits.substr(0, digits.find_last_not_of(letters) + 1);
}

std::optional<std::int64_t> integerOf(std::string_view digits)
{
    const bool isNegative = digits.starts_with('-');
    digits = withoutSuffix(digits.substr(isNegative || digits.starts_with('+') ? 1 : 0), "uUlL");
    const bool isHex = digits.starts_with("0x") || digits.starts_with("0X");
    const int base = isHex ? 16 : digits.starts_with('0') ? 8 : 10;
    const auto magnitude = wholeOf<std::uint64_t>(digits.substr(isHex ? 2 : 0), base);
    if (!magnitude)
        return std::nullopt;
    return static_cast<std::int64_t>(isNegative ? 0 - *magnitude : *magnitude);
}

JavaTerm primitiveAs(const std::string& type, JavaTerm number)
{
    const bool isLiteral = number.operation == Operation::Literal;
    if (number.type == type)
        return number;
    if (number.type == "boolean")
        return primitiveAs(type, isLiteral ? intTerm(number.text == "true" ? 1 : 0)
                                           : helperTerm("int", "bit", {std::move(number)}));
    if (isLiteral && number.type == "int" && type == "boolean")
        return booleanTerm(number.text != "0");
    if (isLiteral && number.type == "int" && type == "long")
        return {Operation::Literal, type, number.text};
    if (type == "boolean" && !number.type.empty())
        return binaryTerm(type, std::move(number), "!=", intTerm(0));
    return castTo(type, std::move(number));
}

} // namespace

bool isQualifiedName(std::string_view text)
{
    const std::size_t dot = text.find('.');
    constexpr std::size_t longest = 1000;
    return text.size() <= longest && isJavaIdentifier(text.substr(0, dot)) &&
           (dot == std::string_view::npos || isQualifiedName(text.substr(dot + 1)));
}

bool isErasedType(std::string_view text)
{
    while (text.ends_with("[]"))
        text.remove_suffix(2);
    return isQualifiedName(text) && text != "void";
}

std::string erasureOf(const Type& type)
{
    const Type erased = javaType(type.resolved.empty() ? type.name : type.resolved);
    return erased.isVoid() ? "void" : erased.resolved;
}

std::string primitiveOf(const std::string& type)
{
    return std::string(javaPrimitiveOf({.name = type}));
}

bool isPrimitive(const std::string& type)
{
    return !type.empty() && primitiveOf(type) == type;
}

bool isFloating(const std::string& type)
{
    return primitiveOf(type) == "float" || primitiveOf(type) == "double";
}

std::string elementOf(const std::string& type)
{
    return type.ends_with("[]") ? type.substr(0, type.size() - 2) : "";
}

std::optional<JavaTerm> numberTerm(std::string_view digits)
{
    if (const auto whole = integerOf(digits))
        return std::in_range<std::int32_t>(*whole) ? intTerm(static_cast<std::int32_t>(*whole))
                                                   : longTerm(*whole);
    const auto real = wholeOf<double>(withoutSuffix(digits, "fFdD"));
    if (!real || !std::isfinite(*real))
        return std::nullopt;
    const std::string text = fmt::format("{}", *real);
    const bool looksWhole = text.find_first_of(".e") == std::string::npos;
    return JavaTerm{Operation::Literal, "double", looksWhole ? text + ".0" : text};
}

std::optional<JavaTerm> constantTerm(const std::string& spelling)
{
    if (spelling == "true" || spelling == "false")
        return booleanTerm(spelling == "true");
    if (spelling == "null")
        return nullTerm({});
    if (auto number = numberTerm(spelling))
        return number;
    const std::size_t dot = spelling.rfind('.');
    if (dot == std::string::npos)
        return std::nullopt;
    const std::string owner = javaSourceName(spelling.substr(0, dot));
    if (spelling.ends_with(".class") && isErasedType(owner))
        return JavaTerm{.operation = Operation::ClassLiteral, .type = classType, .owner = owner};
    if (!isQualifiedName(spelling))
        return std::nullopt;
    return JavaTerm{
        .operation = Operation::Field, .text = spelling.substr(dot + 1), .owner = owner};
}

JavaTerm byteCharacters(std::string_view bytes)
{
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte > 0x7f)
            text += {static_cast<char>(0xc0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
        else
            text += static_cast<char>(byte);
    }
    return {Operation::Literal, stringType, text};
}

std::optional<JavaTerm> numberAs(const std::string& type, JavaTerm number)
{
    const std::string own = primitiveOf(number.type);
    if (own.empty() && !number.type.empty())
        return std::nullopt;
    if (const std::string wanted = primitiveOf(type); !wanted.empty())
        return castTo(type, primitiveAs(wanted, castTo(own, std::move(number))));
    const bool isSupertype = type == objectType || type == "java.lang.Comparable" ||
                             type == "java.io.Serializable" ||
                             (type == "java.lang.Number" && own != "boolean" && own != "char");
    return isSupertype ? std::optional(castTo(type, std::move(number))) : std::nullopt;
}

std::optional<JavaTerm> bytesAs(const std::string& type, JavaTerm bytes)
{
    return madeBy(makersFromBytes, type, {std::move(bytes)});
}

std::optional<JavaTerm> literalTextAs(const std::string& type, const std::string& text)
{
    const JavaTerm bytes = helperTerm(bytesType, "bytes", {byteCharacters(text)});
    if (type != stringType && type != objectType && type != "java.lang.CharSequence")
        return type == bytesType ? bytes : bytesAs(type, bytes);
    return castTo(type, isUtf8(text) ? JavaTerm{Operation::Literal, stringType, text}
                                     : helperTerm(stringType, "text", {bytes}));
}

bool countsCharacters(const std::string& type)
{
    constexpr auto texts = words("char[]", "java.lang.String", "java.lang.CharSequence",
                                 "java.lang.StringBuilder", "java.nio.CharBuffer");
    return std::ranges::count(texts, type) > 0;
}

std::optional<JavaTerm> sinkAs(const std::string& type)
{
    if (std::ranges::count(sinksThatKeep, type) > 0)
        return JavaTerm{.operation = Operation::Construct, .type = type, .owner = type};
    return madeBy(makersOfSinks, type, {});
}

std::optional<JavaTerm> fileAs(const std::string& type, JavaTerm bytes)
{
    return madeBy(makersOfFiles, type, {std::move(bytes)});
}

std::optional<JavaTerm> bufferAs(const std::string& type, std::int32_t capacity)
{
    if (!elementOf(type).empty())
        return JavaTerm{Operation::NewArray, type, {}, {intTerm(capacity)}};
    return madeBy(makersOfBuffers, type, {intTerm(capacity)});
}

} // namespace assay::java
