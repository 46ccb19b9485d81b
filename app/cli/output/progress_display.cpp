#include "app/cli/output/progress_display.h"

#include "app/cli/output/terminal.h"
#include "model/text/printable.h"

#include <fmt/format.h>

namespace assay::cli {
namespace {

constexpr std::size_t barCells = 20;

std::string bar(double fraction)
{
    const double share = std::clamp(fraction, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(share * barCells), '#');
    return fmt::format("[{:-<{}}] {:3.0f}% ", filled, barCells, share * 100);
}

} // namespace

ProgressDisplay::ProgressDisplay(bool verbose) : m_verbose(verbose), m_width(styleOf(stderr).width)
{
}

ProgressDisplay::~ProgressDisplay()
{
    eraseBar();
}

void ProgressDisplay::show(const Progress& progress)
{
    const std::scoped_lock lock(m_mutex);
    if (const auto* note = std::get_if<progress::Note>(&progress))
        log(note->text);
    if (const auto* stage = std::get_if<progress::Stage>(&progress)) {
        const std::string doing = printable(inWords(stage->doing));
        if (std::exchange(m_doing, doing) != doing)
            log(stage->doing);
        if (stage->fraction)
            m_fraction = stage->fraction;
    }
    drawBar();
}

void ProgressDisplay::log(const Message& line)
{
    if (!m_verbose)
        return;
    eraseBar();
    write(stderr, printable(inWords(line)) + '\n');
}

// One column short of the width, so that the cursor never moves to the next line.
void ProgressDisplay::drawBar()
{
    if (m_width == 0)
        return;
    m_drawn = m_width - 1;
    const std::string line = (m_fraction ? bar(*m_fraction) : "") + m_doing;
    write(stderr, fmt::format("\r{0:<{1}.{1}}", line, m_drawn));
}

void ProgressDisplay::eraseBar()
{
    if (m_drawn > 0)
        write(stderr, fmt::format("\r{:{}}\r", "", std::exchange(m_drawn, 0)));
}

} // namespace assay::cli
