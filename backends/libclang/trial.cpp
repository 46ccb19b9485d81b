#include "backends/libclang/trial.h"

#include <algorithm>

namespace assay::libclang {
namespace {

std::string nameOnLine(int line)
{
    return "assay_trial_" + std::to_string(line);
}

} // namespace

Trial::Trial(std::string file, std::vector<std::string> flags, std::string includes)
    : m_file(std::move(file)),
      m_flags(std::move(flags)),
      m_text(std::move(includes)),
      m_lines(static_cast<int>(std::ranges::count(m_text, '\n')))
{
}

void Trial::define(const std::string& line)
{
    m_text += line + "\n";
    ++m_lines;
}

void Trial::ask(std::string declaration, Answer answer)
{
    define(declaration.replace(declaration.find('@'), 1, nameOnLine(m_lines + 1)));
    m_answers[m_lines] = std::move(answer);
}

void Trial::run() const
{
    if (m_answers.empty())
        return;
    const Unit unit(m_file, m_flags, m_text);
    const std::set<int> failed = unit.linesWithErrors();
    for (const CXCursor declaration : unit.declarations()) {
        if (clang_isDeclaration(declaration.kind) == 0 ||
            !nameOf(declaration).starts_with("assay_trial_"))
            continue;
        const int line = locationOf(declaration).line;
        if (m_answers.contains(line) && !failed.contains(line) &&
            clang_isInvalidDeclaration(declaration) == 0)
            m_answers.at(line)(declaration);
    }
}

} // namespace assay::libclang
