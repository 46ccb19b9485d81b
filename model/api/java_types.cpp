#include "model/api/java_types.h"

#include <algorithm>
#include <span>

namespace assay {
namespace {

struct JavaPrimitive {
    std::string_view name;
    std::string_view box;
    BaseType base;
};

constexpr std::array<JavaPrimitive, 8> javaPrimitives{{
    {"boolean", "java.lang.Boolean", BaseType::Bool},
    {"byte", "java.lang.Byte", BaseType::Byte},
    {"char", "java.lang.Character", BaseType::Integer},
    {"short", "java.lang.Short", BaseType::Integer},
    {"int", "java.lang.Integer", BaseType::Integer},
    {"long", "java.lang.Long", BaseType::Integer},
    {"float", "java.lang.Float", BaseType::Floating},
    {"double", "java.lang.Double", BaseType::Floating},
}};

constexpr std::array<std::pair<std::string_view, JavaShape>, 18> javaShapes{{
    {"void", JavaShape::Void},
    {"java.lang.String", JavaShape::Text},
    {"java.lang.CharSequence", JavaShape::Text},
    {"byte[]", JavaShape::Buffer},
    {"char[]", JavaShape::Buffer},
    {"java.nio.ByteBuffer", JavaShape::Buffer},
    {"java.nio.CharBuffer", JavaShape::Buffer},
    {"java.io.InputStream", JavaShape::Source},
    {"java.io.Reader", JavaShape::Source},
    {"java.nio.channels.ReadableByteChannel", JavaShape::Source},
    {"java.io.OutputStream", JavaShape::Sink},
    {"java.io.Writer", JavaShape::Sink},
    {"java.lang.Appendable", JavaShape::Sink},
    {"java.nio.channels.WritableByteChannel", JavaShape::Sink},
    {"java.io.File", JavaShape::File},
    {"java.nio.file.Path", JavaShape::File},
    {"java.lang.Class", JavaShape::Class},
    {"java.lang.reflect.Type", JavaShape::Class},
}};

const JavaPrimitive* primitiveNamed(std::string_view name)
{
    for (const JavaPrimitive& each : javaPrimitives) {
        if (each.name == name || each.box == name)
            return &each;
    }
    return nullptr;
}

std::string erasureOf(std::string_view spelling)
{
    std::string erased;
    int depth = 0;
    for (const char letter : spelling) {
        depth += letter == '<' ? 1 : 0;
        if (depth == 0 && letter != ' ')
            erased += letter;
        depth -= letter == '>' ? 1 : 0;
    }
    if (erased.ends_with("..."))
        erased.replace(erased.size() - 3, 3, "[]");
    return erased;
}

const std::string& erasedName(const Type& type)
{
    return type.resolved.empty() ? type.name : type.resolved;
}

std::span<const Parameter> writtenParameters(const Function& function)
{
    const bool hasObject = function.form == CallForm::Method && !function.parameters.empty();
    return std::span(function.parameters).subspan(hasObject ? 1 : 0);
}

} // namespace

Type javaType(std::string spelling, std::vector<std::string> bases)
{
    Type type;
    type.resolved = erasureOf(spelling);
    type.name = std::move(spelling);
    type.bases = std::move(bases);
    const JavaShape shape = javaShapeOf(type);
    if (shape == JavaShape::Void)
        return {};
    if (shape == JavaShape::Number) {
        type.kind = TypeKind::Scalar;
        type.base = primitiveNamed(type.resolved)->base;
        return type;
    }
    const bool holdsBytes = shape == JavaShape::Text || shape == JavaShape::Buffer;
    type.kind = holdsBytes ? TypeKind::Buffer : TypeKind::Handle;
    type.base = holdsBytes ? BaseType::Byte : BaseType::Record;
    type.indirection = 1;
    type.isConst = shape == JavaShape::Text;
    return type;
}

Type javaEnumType(std::string name, std::vector<std::string> bases)
{
    return {.name = name,
            .kind = TypeKind::Scalar,
            .base = BaseType::Enum,
            .resolved = name,
            .bases = std::move(bases)};
}

JavaShape javaShapeOf(const Type& type)
{
    if (type.base == BaseType::Enum)
        return JavaShape::Enum;
    const std::string& name = erasedName(type);
    for (const auto& [known, shape] : javaShapes) {
        if (known == name)
            return shape;
    }
    if (primitiveNamed(name))
        return JavaShape::Number;
    return name.ends_with(']') ? JavaShape::Array : JavaShape::Object;
}

std::string_view javaPrimitiveOf(const Type& type)
{
    const JavaPrimitive* primitive = primitiveNamed(erasedName(type));
    return primitive ? primitive->name : std::string_view();
}

bool isJavaReference(const Type& type)
{
    return !type.isVoid() && javaPrimitiveOf(type) != erasedName(type);
}

bool isAutoCloseable(const Type& type)
{
    constexpr std::string_view closeable = "java.lang.AutoCloseable";
    return type.resolved == closeable || std::ranges::count(type.bases, closeable) > 0;
}

bool isJavaAssignable(const Type& given, const Type& wanted)
{
    if (given.isVoid() || wanted.isVoid())
        return false;
    const std::string& name = erasedName(wanted);
    return name == erasedName(given) || name == javaObject ||
           std::ranges::count(given.bases, name) > 0 ||
           (!javaPrimitiveOf(given).empty() && javaPrimitiveOf(given) == javaPrimitiveOf(wanted));
}

std::vector<std::string> javaTypeArguments(const Type& type)
{
    std::vector<std::string> arguments;
    int depth = 0;
    for (const char letter : type.name) {
        depth -= letter == '>' ? 1 : 0;
        if ((depth == 0 && letter == '<') || (depth == 1 && letter == ','))
            arguments.emplace_back();
        else if (depth > 0 && !arguments.empty() && (letter != ' ' || !arguments.back().empty()))
            arguments.back() += letter;
        depth += letter == '<' ? 1 : 0;
    }
    return arguments;
}

std::string javaSourceName(std::string_view binaryName)
{
    std::string name(binaryName);
    for (std::size_t at = 0; at < name.size(); ++at) {
        // A dollar at the start or the end of a class's name is a letter of it.
        const bool nests = name[at] == '$' && at > 0 && name[at - 1] != '.' && at + 1 < name.size();
        if (name[at] == '/' || nests)
            name[at] = '.';
    }
    return name;
}

std::string javaPackageOf(std::string_view binaryName)
{
    const std::size_t end = binaryName.find_last_of("./");
    std::string package(binaryName.substr(0, end == std::string_view::npos ? 0 : end));
    std::ranges::replace(package, '/', '.');
    return package;
}

bool isJdkClass(std::string_view binaryName)
{
    constexpr auto roots = words("java.", "javax.xml.", "javax.crypto.", "javax.naming.",
                                 "javax.net.", "javax.script.", "javax.security.", "javax.sql.",
                                 "jdk.", "sun.", "org.w3c.dom.", "org.xml.sax.");
    const std::string name = javaSourceName(binaryName);
    return std::ranges::any_of(roots,
                               [&](std::string_view root) { return name.starts_with(root); });
}

bool isSelectedClass(std::string_view binaryName, const std::vector<std::string>& selection)
{
    const std::string name = javaSourceName(binaryName) + ".";
    return selection.empty() || std::ranges::any_of(selection, [&](const std::string& chosen) {
               return name.starts_with(javaSourceName(chosen) + ".");
           });
}

std::optional<JavaMember> javaMemberOf(std::string_view linkName)
{
    const std::size_t dot = linkName.find('.');
    const std::size_t end = linkName.find_first_of("(:", dot);
    if (end == std::string_view::npos)
        return std::nullopt;
    return JavaMember{std::string(linkName.substr(0, dot)),
                      std::string(linkName.substr(dot + 1, end - dot - 1)),
                      std::string(linkName.substr(linkName[end] == ':' ? end + 1 : end))};
}

bool isJavaField(const Function& function)
{
    const std::optional<JavaMember> member = javaMemberOf(function.linkName);
    return member && member->isField();
}

bool isFluent(const Function& function)
{
    return function.form == CallForm::Method && !function.parameters.empty() &&
           function.returns.base == BaseType::Record &&
           function.returns.resolved == function.parameters.front().type.resolved;
}

std::string javaOverloadOf(const Function& function)
{
    std::string list;
    for (const Parameter& parameter : writtenParameters(function))
        list += (list.empty() ? "" : ", ") + erasedName(parameter.type);
    return isJavaField(function) ? "" : "(" + list + ")";
}

std::string javaSignatureOf(const Function& function)
{
    std::string list;
    for (const Parameter& parameter : writtenParameters(function))
        list += (list.empty() ? "" : ", ") + parameter.type.name + " " + parameter.name;
    if (function.form == CallForm::Constructor)
        return "new " + function.returns.name + "(" + list + ")";
    return (function.form == CallForm::Free ? "static " : "") + function.returns.name + " " +
           function.symbol + (isJavaField(function) ? "" : "(" + list + ")");
}

bool isCatchAll(std::string_view exception)
{
    constexpr auto roots = words("java.lang.Throwable", "java.lang.Exception",
                                 "java.lang.RuntimeException", "java.lang.Error");
    return std::ranges::count(roots, exception) > 0;
}

bool isChecked(const claim::Throws& thrown)
{
    constexpr auto unchecked = words("java.lang.RuntimeException", "java.lang.Error");
    return std::ranges::none_of(unchecked, [&](std::string_view root) {
        return thrown.exception == root || std::ranges::count(thrown.bases, root) > 0;
    });
}

} // namespace assay
