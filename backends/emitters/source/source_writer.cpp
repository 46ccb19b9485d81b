#include "backends/emitters/source/source_writer.h"

#include "backends/emitters/source/columns.h"
#include "backends/emitters/source/escaping.h"
#include "backends/emitters/source/line_wrap.h"

#include <algorithm>
#include <fmt/format.h>
#include <span>
#include <sstream>

namespace assay::source {
namespace {

constexpr std::size_t blockIndent = 2;

bool needsBraces(const Block& block)
{
    if (block.size() != 1)
        return true;
    const Form form = block.front().form;
    return form == Form::If || form == Form::Loop || form == Form::Raw || form == Form::Comment ||
           form == Form::Jumpable || form == Form::Try || form == Form::Scope;
}

std::size_t roomAfter(std::size_t indent)
{
    return lineWidth - std::min(indent, lineWidth);
}

} // namespace

void SourceWriter::verbatim(std::string_view lines)
{
    const std::size_t start = m_text.size();
    m_text += lines;
    if (!lines.ends_with('\n'))
        m_text += '\n';
    m_lines += static_cast<int>(std::ranges::count(std::string_view(m_text).substr(start), '\n'));
}

void SourceWriter::blankLine()
{
    if (!m_text.ends_with("\n\n") && !m_text.ends_with("{\n"))
        verbatim("");
}

void SourceWriter::comment(std::string_view text)
{
    std::istringstream words(commentText(text) + " */");
    std::string row = "/*";
    for (std::string word; words >> word; row += " " + word) {
        if (row.size() > 2 && row.size() + 1 + word.size() > roomAfter(m_indent)) {
            line(row);
            row = word == "*/" ? "" : " *";
        }
    }
    line(row);
}

void SourceWriter::function(std::string_view signature,
                            const std::vector<Place>& signatureStandsFor, const Block& body)
{
    const int first = m_lines + 1;
    code(signature, " {");
    mark(signatureStandsFor, first);
    writeIndented(body);
    line("}");
}

void SourceWriter::line(std::string_view text)
{
    verbatim(std::string(text.empty() ? 0 : m_indent, ' ').append(text));
}

void SourceWriter::code(std::string_view text, std::string_view ending)
{
    verbatim(wrapped(text, ending, m_indent));
}

void SourceWriter::write(const Statement& statement)
{
    const int first = m_lines + 1;
    switch (statement.form) {
    case Form::Simple:
    case Form::Update:
    case Form::Leave:
        code(statement.text, ";");
        break;
    case Form::Store:
        code(statement.variable + " = " + statement.text, ";");
        break;
    case Form::Table:
        writeTable(statement);
        break;
    case Form::If:
    case Form::Jumpable:
        writeControl("if (" + statement.text + ")", statement);
        break;
    case Form::Loop:
        writeControl("for (" + statement.text + ")", statement);
        break;
    case Form::Try:
        writeTry(statement);
        break;
    case Form::Scope:
        line("{");
        writeBraced(statement.body, "}", statement.closing);
        break;
    case Form::Break:
        line("break;");
        break;
    case Form::Raw:
        writeRaw(statement.text);
        break;
    case Form::Label:
        verbatim(statement.text + ":");
        break;
    case Form::Comment:
        comment(statement.text);
        break;
    case Form::Blank:
        blankLine();
        break;
    }
    mark(statement.places, first);
}

void SourceWriter::writeIndented(const Block& block)
{
    m_indent += blockIndent;
    for (const Statement& statement : block)
        write(statement);
    m_indent -= blockIndent;
}

// A scope that ends the block needs no braces of its own.
void SourceWriter::writeBraced(const Block& block, std::string_view closer,
                               std::vector<Place> closing)
{
    const bool endsInScope = !block.empty() && block.back().form == Form::Scope;
    m_indent += blockIndent;
    for (const Statement& statement : std::span(block).first(block.size() - (endsInScope ? 1 : 0)))
        write(statement);
    m_indent -= blockIndent;
    if (endsInScope) {
        std::ranges::copy(block.back().closing, std::back_inserter(closing));
        writeBraced(block.back().body, closer, std::move(closing));
        return;
    }
    line(closer);
    mark(closing, m_lines);
}

void SourceWriter::writeControl(const std::string& head, const Statement& statement)
{
    const bool hasElse = !statement.otherwise.empty();
    if (!hasElse && !needsBraces(statement.body)) {
        code(head, "");
        writeIndented(statement.body);
        return;
    }
    code(head, " {");
    writeBraced(statement.body, hasElse ? "} else {" : "}");
    if (hasElse)
        writeBraced(statement.otherwise, "}");
}

void SourceWriter::writeTry(const Statement& statement)
{
    line("try {");
    const Block* block = &statement.body;
    for (const std::string& type : statement.items) {
        writeBraced(*block, "} catch (const " + type + " &) {");
        block = &statement.otherwise;
    }
    writeBraced(*block, "}");
}

void SourceWriter::writeTable(const Statement& statement)
{
    const std::string whole =
        fmt::format("{} = {{{}}};", statement.text, fmt::join(statement.items, ", "));
    if (whole.size() <= roomAfter(m_indent)) {
        line(whole);
        return;
    }
    line(statement.text + " = {");
    for (const auto& row : inColumns(statement.items, roomAfter(m_indent + continuationIndent)))
        line(std::string(continuationIndent, ' ') + row);
    line("};");
}

void SourceWriter::writeRaw(std::string_view text)
{
    std::istringstream rows{std::string(text)};
    bool continues = false; // indenting the rest of a spliced line could change a string
    for (std::string row; std::getline(rows, row); continues = row.ends_with('\\')) {
        if (row.ends_with('\r'))
            row.pop_back();
        if (continues || row.starts_with('#'))
            verbatim(row);
        else
            line(row);
    }
}

// A step is one span. A variable has one for each stretch of lines that makes or frees it.
void SourceWriter::mark(const std::vector<Place>& places, int first)
{
    for (const Place& place : places) {
        const auto earlier = std::ranges::find_if(m_spans, [&](const LineSpan& span) {
            return (span.last + 1 >= first || place.kind == PlaceKind::Step) && span.place == place;
        });
        if (earlier != m_spans.end())
            earlier->last = m_lines;
        else if (first <= m_lines)
            m_spans.push_back({place, first, m_lines});
    }
}

} // namespace assay::source
