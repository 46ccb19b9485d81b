// Writes methods as Java, and remembers which lines each part of the plan became.
#pragma once

#include "backends/jvm/emitter/methods.h"
#include "backends/jvm/emitter/spelling.h"
#include "engine/emit/emitter.h"

#include <span>

namespace assay::java {

class MethodWriter {
public:
    // No variable gets a name among `packages`, which it would hide.
    MethodWriter(const std::vector<JavaLocal>& locals, JavaImports& imports,
                 std::set<std::string> packages)
        : m_locals(locals), m_imports(imports), m_packages(std::move(packages))
    {
    }

    void method(std::string_view access, const HarnessMethod& method,
                const std::vector<Place>& signatureStandsFor = {});

    const std::string& text() const { return m_text; }
    const std::vector<LineSpan>& spans() const { return m_spans; } // from the first line of text()

private:
    std::string claim(const std::string& wanted);
    std::string declaration(int local);
    std::string list(std::span<const JavaTerm> terms);
    std::string arrayOf(const JavaTerm& array);
    std::string operand(const JavaTerm& term);
    std::string spelled(const JavaTerm& term);

    void line(const std::string& code);
    void write(const JavaBlock& block);
    void write(const JavaStatement& statement);
    void writeIndented(const JavaBlock& block);
    void writeIf(const JavaStatement& statement);
    void writeTry(const JavaStatement& statement);
    void writeResources(const JavaStatement* opening, const JavaStatement& closing);
    void writeClosing(const JavaStatement* opening, const JavaStatement& closing);
    void mark(const std::vector<Place>& places, int first);

    const std::vector<JavaLocal>& m_locals;
    JavaImports& m_imports;
    std::set<std::string> m_packages;
    std::map<int, std::string> m_names;
    std::vector<std::string> m_inScope;
    std::string m_text;
    int m_lines = 0;
    std::size_t m_indent = 0;
    std::vector<LineSpan> m_spans;
};

} // namespace assay::java
