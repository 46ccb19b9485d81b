#include "ui/plans/palette/prototype.h"

#include <QRegularExpression>

namespace assay::ui {
namespace {

// A type and then a name. The stars are spaced as the compiler spells them.
std::optional<Parameter> readDeclaration(const QString& text, const KnownTypes& known)
{
    static const QRegularExpression shape(
        R"(^\s*([A-Za-z_][\w\s:<>]*?)\s*([*&][\s*&]*)?(?<!:)\b(?!(?:char|short|int|long|double)\b))"
        R"(((?:\w+::)*[A-Za-z_]\w*)\s*$)");
    const QRegularExpressionMatch parts = shape.match(text);
    if (!parts.hasMatch())
        return std::nullopt;
    const QString spelling = parts.captured(1) + ' ' + parts.captured(2).remove(' ');
    return Parameter{parts.captured(3).toStdString(),
                     typeSpelled(spelling.simplified().toStdString(), known)};
}

} // namespace

KnownTypes typesIn(const Api& api)
{
    KnownTypes known;
    for (const ApiFunction& declared : api.functions) {
        known.try_emplace(declared.function.returns.name, declared.function.returns);
        for (const Parameter& parameter : declared.function.parameters)
            known.try_emplace(parameter.type.name, parameter.type);
    }
    return known;
}

Type typeSpelled(const std::string& spelling, const KnownTypes& known)
{
    return known.contains(spelling) ? known.at(spelling) : typeFromSpelling(spelling);
}

std::optional<Function> readPrototype(const QString& typed, const Api& api)
{
    static const QRegularExpression shape(R"(^([^()]+)\(([^()]*)\)[\s;]*$)");
    const QRegularExpressionMatch parts = shape.match(typed);
    if (!parts.hasMatch())
        return std::nullopt;
    const KnownTypes known = typesIn(api);
    const auto head = readDeclaration(parts.captured(1), known);
    if (!head)
        return std::nullopt;

    Function function{.symbol = head->name, .returns = head->type};
    const QString list = parts.captured(2).trimmed();
    QStringList declarations = list.isEmpty() || list == "void" ? QStringList() : list.split(',');
    function.variadic = !declarations.isEmpty() && declarations.last().trimmed() == "...";
    if (function.variadic)
        declarations.removeLast();
    for (const QString& declaration : declarations) {
        const auto parameter = readDeclaration(declaration, known);
        if (!parameter || function.parameter(parameter->name))
            return std::nullopt;
        function.parameters.push_back(*parameter);
    }
    return function;
}

} // namespace assay::ui
