#include "backends/jvm/emitter/method_writer.h"

#include <fmt/format.h>

namespace assay::java {
namespace {

constexpr std::size_t javaIndent = 4;

std::string spelledLiteral(const JavaTerm& literal)
{
    if (literal.type == stringType)
        return stringLiteralOf(literal.text);
    return literal.type == "long" ? literal.text + "L" : literal.text;
}

// Whether the statement after a declaration closes its object, and nothing later names that.
bool opensWhatNextCloses(std::span<const JavaStatement> statements)
{
    const int local = statements.front().local;
    const auto names = [&](const JavaStatement& each) { return localsOf(each).contains(local); };
    return statements.size() > 1 && statements.front().declares &&
           statements[1].act == Act::Closing && statements[1].local == local &&
           std::ranges::none_of(statements.subspan(2), names);
}

} // namespace

std::string MethodWriter::claim(const std::string& wanted)
{
    // The number that keeps an id apart in the whole plan is seldom needed in one scope.
    const std::size_t end = wanted.find_last_not_of("0123456789");
    const bool isNumbered = end != std::string::npos && wanted[end] == '_';
    const std::string stem = camelCase(isNumbered ? wanted.substr(0, end) : wanted);
    std::string name = stem;
    for (int number = 2; isReservedWord(name) || m_packages.contains(name) ||
                         std::ranges::count(m_inScope, name) > 0;
         ++number)
        name = stem + std::to_string(number);
    return m_inScope.emplace_back(name);
}

std::string MethodWriter::declaration(int local)
{
    const JavaLocal& declared = m_locals[static_cast<std::size_t>(local)];
    m_names[local] = claim(declared.id);
    return m_imports.nameOf(declared.type) + " " + m_names[local];
}

std::string MethodWriter::list(std::span<const JavaTerm> terms)
{
    std::string text;
    for (const JavaTerm& term : terms) {
        if (term.operation != Operation::Spread || !term.operands.empty())
            text += (text.empty() ? "" : ", ") + spelled(term);
    }
    return text;
}

// An element needs no cast to a supertype.
std::string MethodWriter::arrayOf(const JavaTerm& array)
{
    std::vector<JavaTerm> elements = array.operands;
    for (JavaTerm& element : elements) {
        if (element.operation == Operation::Cast &&
            (element.type == objectType || element.operands.front().operation == Operation::Null ||
             element.operands.front().operation == Operation::ClassLiteral))
            element = JavaTerm(element.operands.front());
    }
    return fmt::format("new {} {{{}}}", m_imports.nameOf(array.type), list(elements));
}

std::string MethodWriter::operand(const JavaTerm& term)
{
    const bool isLoose = term.operation == Operation::Cast || term.operation == Operation::Binary ||
                         term.operation == Operation::NewArray ||
                         (term.operation == Operation::Literal && term.text.starts_with('-'));
    return isLoose ? "(" + spelled(term) + ")" : spelled(term);
}

std::string MethodWriter::spelled(const JavaTerm& term)
{
    const std::span<const JavaTerm> operands = term.operands;
    switch (term.operation) {
    case Operation::Literal:
        return spelledLiteral(term);
    case Operation::Null:
        return "null";
    case Operation::ClassLiteral:
        return m_imports.nameOf(term.owner) + ".class";
    case Operation::Local:
        return m_names.at(term.local);
    case Operation::Field:
        return m_imports.nameOf(term.owner) + "." + term.text;
    case Operation::Static:
        return fmt::format("{}.{}({})", m_imports.nameOf(term.owner), term.text, list(operands));
    case Operation::Method:
        return fmt::format("{}.{}({})", operand(operands[0]), term.text, list(operands.subspan(1)));
    case Operation::Construct:
        return fmt::format("new {}({})", m_imports.nameOf(term.owner), list(operands));
    case Operation::Helper:
        return fmt::format("{}({})", term.text, list(operands));
    case Operation::Cast:
        return fmt::format("({}) {}", m_imports.nameOf(term.type),
                           operands[0].operation == Operation::Cast ? spelled(operands[0])
                                                                    : operand(operands[0]));
    case Operation::Narrow:
        return fmt::format("as({}.class, {})", m_imports.nameOf(term.type), spelled(operands[0]));
    case Operation::NewArray: {
        std::string type = m_imports.nameOf(term.type);
        return "new " + type.insert(type.find('[') + 1, spelled(operands[0]));
    }
    case Operation::ArrayOf:
        return arrayOf(term);
    case Operation::Spread:
        return list(operands);
    case Operation::Element:
        return fmt::format("{}[{}]", spelled(operands[0]), spelled(operands[1]));
    case Operation::Length:
        return operand(operands[0]) + ".length";
    case Operation::Binary: // only ever nested in the order of precedence
        return fmt::format("{} {} {}", spelled(operands[0]), term.text, spelled(operands[1]));
    case Operation::Not:
        return "!" + operand(operands[0]);
    }
    return {};
}

void MethodWriter::line(const std::string& code)
{
    const std::string lines = code.empty() ? "\n" : wrappedCode(code, m_indent);
    m_text += lines;
    m_lines += static_cast<int>(std::ranges::count(lines, '\n'));
}

// A step is one span. A variable has one for its declaration.
void MethodWriter::mark(const std::vector<Place>& places, int first)
{
    for (const Place& place : places) {
        const auto earlier = std::ranges::find(m_spans, place, &LineSpan::place);
        if (earlier != m_spans.end() && earlier->last + 1 >= first)
            earlier->last = m_lines;
        else
            m_spans.push_back({place, std::min(first, m_lines), m_lines});
    }
}

void MethodWriter::method(std::string_view access, const HarnessMethod& method,
                          const std::vector<Place>& signatureStandsFor)
{
    m_indent = javaIndent;
    m_inScope.clear();
    std::vector<std::string> parameters;
    parameters.reserve(method.parameters.size());
    for (const int local : method.parameters)
        parameters.push_back(declaration(local));
    line("");
    const int first = m_lines + 1;
    line(fmt::format("{} static void {}({}) throws Throwable {{", access, method.name,
                     fmt::join(parameters, ", ")));
    mark(signatureStandsFor, first);
    writeIndented(method.body);
    line("}");
}

void MethodWriter::writeIndented(const JavaBlock& block)
{
    const std::size_t outer = m_inScope.size();
    m_indent += javaIndent;
    write(block);
    m_indent -= javaIndent;
    m_inScope.resize(outer);
}

void MethodWriter::write(const JavaBlock& block)
{
    for (std::span<const JavaStatement> rest = block; !rest.empty(); rest = rest.subspan(1)) {
        if (opensWhatNextCloses(rest)) {
            writeClosing(rest.data(), rest[1]);
            rest = rest.subspan(1);
        } else {
            write(rest.front());
        }
    }
}

void MethodWriter::write(const JavaStatement& statement)
{
    const int first = m_lines + 1;
    switch (statement.act) {
    case Act::Do:
        line(spelled(statement.value) + ";");
        break;
    case Act::Set: {
        const std::string value = spelled(statement.value);
        line((statement.declares ? declaration(statement.local) : m_names.at(statement.local)) +
             " = " + value + ";");
        break;
    }
    case Act::If:
        writeIf(statement);
        break;
    case Act::Loop: {
        const std::string counter = declaration(statement.local);
        line(fmt::format("for ({} = 0; {}; {}++) {{", counter, spelled(statement.value),
                         m_names.at(statement.local)));
        writeIndented(statement.body);
        line("}");
        m_inScope.pop_back();
        break;
    }
    case Act::Try:
        writeTry(statement);
        break;
    case Act::Closing:
        writeClosing(nullptr, statement);
        break;
    case Act::Finally:
        line("try {");
        writeIndented(statement.body);
        line("} finally {");
        writeIndented({doing(statement.value)});
        line("}");
        break;
    case Act::Break:
        line("break;");
        break;
    case Act::Return:
        line("return;");
        break;
    }
    mark(statement.places, first);
}

void MethodWriter::writeIf(const JavaStatement& statement)
{
    if (statement.value.text == "true" && statement.otherwise.empty() &&
        canComplete(statement.body))
        return write(statement.body);
    line("if (" + spelled(statement.value) + ") {");
    writeIndented(statement.body);
    if (!statement.otherwise.empty()) {
        line("} else {");
        writeIndented(statement.otherwise);
    }
    line("}");
}

void MethodWriter::writeTry(const JavaStatement& statement)
{
    const JavaBlock& body = statement.body;
    std::vector<Place> closed;
    if (body.size() == 2 && opensWhatNextCloses(body)) {
        writeResources(body.data(), body[1]);
        closed.push_back({PlaceKind::Step, body[1].step});
    } else {
        line("try {");
        writeIndented(body);
    }
    const int end = m_lines + 1;
    const std::string thrown = claim(statement.isCatchable ? "expected" : "thrown");
    std::vector<std::string> types;
    types.reserve(statement.catches.size());
    for (const std::string& type : statement.catches)
        types.push_back((statement.isCatchable ? "" : thrown + " instanceof ") +
                        m_imports.nameOf(type));
    if (statement.isCatchable) {
        line(fmt::format("}} catch ({} {}) {{", fmt::join(types, " | "), thrown));
        mark(closed, end);
        m_indent += javaIndent;
        line("// The library refuses this input.");
    } else {
        line("} catch (Throwable " + thrown + ") {");
        mark(closed, end);
        m_indent += javaIndent;
        line(fmt::format("if (!({})) {{", fmt::join(types, " || ")));
        line(std::string(javaIndent, ' ') + "throw " + thrown + ";");
        line("}");
    }
    m_indent -= javaIndent;
    writeIndented(statement.otherwise);
    m_inScope.pop_back();
    line("}");
}

// All but the closing brace, which a catch clause may share.
void MethodWriter::writeResources(const JavaStatement* opening, const JavaStatement& closing)
{
    const int first = m_lines + 1;
    if (opening) {
        const std::string value = spelled(opening->value);
        line(fmt::format("try ({} = {}) {{", declaration(closing.local), value));
        mark(opening->places, first);
    } else {
        const std::string& type = m_locals[static_cast<std::size_t>(closing.local)].type;
        line(fmt::format("try ({} {} = {}) {{", m_imports.nameOf(type), claim("closing"),
                         m_names.at(closing.local)));
    }
    writeIndented(closing.body);
    m_inScope.pop_back();
}

void MethodWriter::writeClosing(const JavaStatement* opening, const JavaStatement& closing)
{
    writeResources(opening, closing);
    line("}");
    mark({{PlaceKind::Step, closing.step}}, m_lines);
}

} // namespace assay::java
