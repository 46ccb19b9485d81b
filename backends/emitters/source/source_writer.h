// Writes C in LLVM's style, and remembers which lines each part of the plan became.
#pragma once

#include "backends/emitters/source/statement.h"
#include "engine/emit/emitter.h"

namespace assay::source {

class SourceWriter {
public:
    void verbatim(std::string_view lines); // at the margin
    void blankLine();                      // never two, and none after an opening brace
    void comment(std::string_view text);   // any bytes; it is escaped and wrapped
    void function(std::string_view signature, const std::vector<Place>& signatureStandsFor,
                  const Block& body);

    const std::string& text() const { return m_text; }
    const std::vector<LineSpan>& spans() const { return m_spans; }

private:
    void line(std::string_view text);
    void code(std::string_view text, std::string_view ending);
    void write(const Statement& statement);
    void writeIndented(const Block& block);
    void writeBraced(const Block& block, std::string_view closer, std::vector<Place> closing = {});
    void writeTry(const Statement& statement);
    void writeControl(const std::string& head, const Statement& statement);
    void writeTable(const Statement& statement);
    void writeRaw(std::string_view text);
    void mark(const std::vector<Place>& places, int first);

    std::string m_text;
    int m_lines = 0;
    std::size_t m_indent = 0;
    std::vector<LineSpan> m_spans;
};

} // namespace assay::source
