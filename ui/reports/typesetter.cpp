#include "ui/reports/typesetter.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QAbstractTextDocumentLayout>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextList>
#include <QTextTable>

#include <cmath>
#include <numeric>

namespace assay::ui {
namespace {

using namespace doc;

constexpr double bodyPoints = 8.5;
constexpr std::array headingPoints{17.0, 12.5, 10.0, 9.0}; // the title, then each level

Colour toneOf(Outcome outcome)
{
    constexpr std::array tones{Colour::Pass, Colour::Fail, Colour::Warning, Colour::Muted};
    return tones.at(static_cast<std::size_t>(outcome));
}

QTextCharFormat lettering(Colour ink, double points = bodyPoints, bool bold = false)
{
    QTextCharFormat format;
    format.setForeground(colour(ink, false));
    format.setFontPointSize(points);
    format.setFontWeight(bold ? QFont::Bold : QFont::Normal);
    return format;
}

QTextCharFormat letteringOf(const Phrase& phrase)
{
    if (phrase.mark)
        return lettering(toneOf(*phrase.mark), bodyPoints, true);
    QTextCharFormat format = lettering(phrase.style == Style::Faint ? Colour::Muted : Colour::Text,
                                       bodyPoints, phrase.style == Style::Strong);
    if (phrase.style == Style::Code) {
        format.setFontFamilies({monospaceFont().family()});
        format.setFontPointSize(bodyPoints - 1);
    }
    return format;
}

QString wordsIn(const Phrase& phrase)
{
    const QString words = toQString(textOf(phrase.words));
    return phrase.mark ? toQString(shapeOf(*phrase.mark)) + QChar::Nbsp + words : words;
}

// Narrow columns get what they need, and the wide ones share the rest.
QList<QTextLength> columnWidths(const Table& table, double lettersAcross)
{
    constexpr double lettersOfPadding = 5;
    std::vector<double> wanted;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        qsizetype widest = wordsIn(table.columns[column].title).size();
        for (const std::vector<Phrase>& row : table.rows)
            widest = std::max(widest, column < row.size() ? wordsIn(row[column]).size() : 0);
        wanted.push_back(static_cast<double>(widest) + lettersOfPadding);
    }
    double cap = lettersAcross;
    const auto total = [&] {
        return std::accumulate(wanted.begin(), wanted.end(), 0.0,
                               [&](double sum, double each) { return sum + std::min(each, cap); });
    };
    while (total() > lettersAcross)
        cap *= 0.95;
    QList<QTextLength> widths;
    for (const double each : wanted)
        widths << QTextLength(QTextLength::PercentageLength, 100 * std::min(each, cap) / total());
    return widths;
}

// Appends blocks to one frame.
class Typesetter {
public:
    explicit Typesetter(QTextFrame& frame) : m_frame(frame) {}

    void heading(const Phrase& title, std::size_t level, Colour ink = Colour::Text)
    {
        const bool opens = m_frame.firstPosition() == m_frame.lastPosition();
        QTextCursor cursor = newBlock(opens ? 0 : level > 1 ? spacing::wide : spacing::section);
        QTextBlockFormat format;
        format.setHeadingLevel(static_cast<int>(level) + 1);
        cursor.mergeBlockFormat(format);
        cursor.insertText(wordsIn(title), lettering(ink, headingPoints.at(level), true));
    }

    void add(const Blocks& blocks)
    {
        for (const Block& block : blocks)
            std::visit([this](const auto& each) { set(each); }, block);
    }

    void set(const Heading& each) { heading(each.title, static_cast<std::size_t>(each.level)); }
    void set(const Paragraph& paragraph) { write(newBlock(spacing::tight), paragraph.line); }

    void set(const List& list)
    {
        for (const Line& item : list.items) {
            QTextCursor cursor = newBlock(spacing::tight);
            cursor.setBlockCharFormat(lettering(Colour::Muted));
            cursor.createList(QTextListFormat::ListDisc);
            write(cursor, item);
        }
    }

    void set(const Listing& listing)
    {
        QStringList lines;
        for (const std::string& line : linesOf(listing))
            lines << toQString(line);
        QTextFrame* frame = newFrame(colour(Colour::Window, false), colour(Colour::Border, false));
        frame->firstCursorPosition().insertText(lines.join('\n'), letteringOf(code({})));
    }

    void set(const Panel& panel)
    {
        const Colour tone = panel.mark ? toneOf(*panel.mark) : Colour::Accent;
        Typesetter inside(*newFrame(wash(tone, false), colour(tone, false)));
        inside.heading(panel.mark ? marked(*panel.mark, panel.title) : panel.title, 1, tone);
        inside.add(panel.blocks);
    }

    void set(const Table& table)
    {
        constexpr double dotsInALetter = 6.4;
        const int titleRows = hasTitles(table) ? 1 : 0;
        QTextTableFormat format;
        format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
        format.setColumnWidthConstraints(
            columnWidths(table, m_frame.document()->pageSize().width() / dotsInALetter));
        format.setHeaderRowCount(titleRows);
        format.setBorder(0);
        format.setBorderCollapse(true);
        format.setCellPadding(3);
        format.setTopMargin(spacing::tight);
        format.setBottomMargin(spacing::wide);
        QTextTable* grid = m_frame.lastCursorPosition().insertTable(
            std::max(1, titleRows + static_cast<int>(table.rows.size())),
            static_cast<int>(table.columns.size()), format);
        std::vector<Phrase> titles;
        for (const Column& column : table.columns)
            titles.emplace_back(column.title, Style::Faint);
        int row = 0;
        if (titleRows > 0)
            fillRow(*grid, row++, titles, table.columns);
        for (const std::vector<Phrase>& cells : table.rows)
            fillRow(*grid, row++, cells, table.columns);
        shrinkLastBlock();
    }

private:
    static void write(QTextCursor cursor, const Line& line)
    {
        for (const Phrase& phrase : line)
            cursor.insertText((cursor.atBlockStart() ? "" : " ") + wordsIn(phrase),
                              letteringOf(phrase));
    }

    static void fillRow(QTextTable& grid, int row, const std::vector<Phrase>& cells,
                        const std::vector<Column>& columns)
    {
        QTextTableCellFormat ruled;
        ruled.setRightPadding(spacing::normal);
        ruled.setBottomBorder(0.5);
        ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        ruled.setBottomBorderBrush(colour(Colour::Border, false));
        for (std::size_t index = 0; index < cells.size(); ++index) {
            QTextTableCell cell = grid.cellAt(row, static_cast<int>(index));
            cell.setFormat(ruled);
            QTextBlockFormat aligned;
            aligned.setAlignment(columns.at(index).align == Align::Right ? Qt::AlignRight
                                                                         : Qt::AlignLeft);
            cell.firstCursorPosition().setBlockFormat(aligned);
            write(cell.firstCursorPosition(),
                  {cells[index].words.empty() ? Phrase("–", Style::Faint) : cells[index]});
        }
    }

    // A frame starts with an empty block, and Qt leaves one after each table and frame.
    QTextCursor newBlock(int gapAbove)
    {
        QTextCursor cursor = m_frame.lastCursorPosition();
        QTextBlockFormat format;
        format.setTopMargin(gapAbove);
        if (cursor.atBlockStart())
            cursor.setBlockFormat(format);
        else
            cursor.insertBlock(format);
        return cursor;
    }

    QTextFrame* newFrame(const QColor& fill, const QColor& outline)
    {
        QTextFrameFormat format;
        format.setBackground(fill);
        format.setBorder(1);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderBrush(outline);
        format.setPadding(spacing::normal + spacing::tight);
        format.setTopMargin(spacing::normal);
        format.setBottomMargin(spacing::wide);
        QTextFrame* frame = m_frame.lastCursorPosition().insertFrame(format);
        shrinkLastBlock();
        return frame;
    }

    void shrinkLastBlock()
    {
        m_frame.lastCursorPosition().setBlockCharFormat(lettering(Colour::Text, 1));
    }

    QTextFrame& m_frame;
};

void keepHeadingsWithTheirText(QTextDocument& text)
{
    constexpr double leastRoom = 90;
    const double pageHeight = text.pageSize().height();
    for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() == 0 || QTextCursor(block).currentFrame() != text.rootFrame())
            continue;
        const double top = text.documentLayout()->blockBoundingRect(block).top();
        if (std::fmod(top, pageHeight) > pageHeight - leastRoom) {
            format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(block).setBlockFormat(format);
        }
    }
}

} // namespace

void typeset(const Document& document, QTextDocument& text)
{
    text.setUndoRedoEnabled(false);
    text.setDocumentMargin(1);
    text.setIndentWidth(spacing::wide);
    QTextCursor editing(&text);
    editing.beginEditBlock(); // so that it is laid out once
    Typesetter typesetter(*text.rootFrame());
    typesetter.heading(document.title, 0);
    typesetter.set(Paragraph{{{document.subtitle, Style::Faint}}});
    typesetter.add(document.blocks);
    editing.endEditBlock();
    keepHeadingsWithTheirText(text);
}

} // namespace assay::ui
