#include "ui/charts/figure_cards.h"

#include "engine/export/report_writer.h"
#include "engine/project/file_name.h"
#include "ui/charts/chart_painter.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/phrase_table.h"
#include "ui/reports/pdf.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/file_dialogs.h"

#include <QMenu>

namespace assay::ui {
namespace {

QToolButton* makeExportButton()
{
    QToolButton* button = makeToolButton("export", ChartView::tr("Export"), [] {});
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    return button;
}

// `bytes` runs off the UI thread.
void askToSave(Session& session, QWidget* parent, const std::string& name,
               const std::function<std::string()>& bytes)
{
    askWhereToSave(parent->window(), ChartView::tr("Export"), toQString(name),
                   [&session, bytes](const Path& file) {
                       session.background().inOrder(
                           &session, [=] { writeFile(file, bytes()); }, [] {});
                   });
}

} // namespace

ChartCard::ChartCard(Session& session)
    : m_view(new ChartView),
      m_caption(makeParagraph({}, TextStyle::Muted)),
      m_export(makeExportButton())
{
    for (const PictureFormat format :
         {PictureFormat::Png, PictureFormat::Svg, PictureFormat::Pdf}) {
        const std::string ending(wordFor(format));
        const QString name = ChartView::tr("Export as %1…").arg(toQString(ending).toUpper());
        m_export->menu()->addAction(name, this, [=, this, &session] {
            askToSave(session, this, safeFileName(m_view->chart().key) + '.' + ending,
                      [shown = m_view->chart(), format] { return chartFileBytes(shown, format); });
        });
    }
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_view->addActions(m_export->menu()->actions());
    m_caption->setFont(scaledFont(0.9));
    QHBoxLayout* foot = makeRow({m_caption});
    foot->setStretchFactor(m_caption, 1);
    foot->addWidget(m_export, 0, Qt::AlignBottom);
    foot->setContentsMargins(spacing::normal + spacing::tight, 0, 0, 0);
    layout()->setContentsMargins(spacing::normal, spacing::tight, spacing::normal, spacing::normal);
    layout()->setSpacing(0);
    add(m_view);
    add(foot);
}

void ChartCard::present(const chart::Chart& chart)
{
    m_view->setChart(chart);
    m_caption->setText(translated(chart.caption));
    m_export->setAccessibleName(ChartView::tr("Export %1").arg(translated(chart.title)));
    m_export->setHidden(std::holds_alternative<chart::Absent>(chart.content));
}

TableCard::TableCard(Session& session)
    : m_heading(makeLabel({}, TextStyle::Strong)),
      m_table(new PhraseTable),
      m_export(makeExportButton())
{
    const auto offer = [&](const QString& name, const std::string& ending, auto write) {
        m_export->menu()->addAction(name, this, [=, this, &session] {
            doc::Table table = m_table->table();
            if (table.key.empty())
                table.key = "table";
            const doc::Document document{.title = m_title, .blocks = {table}};
            askToSave(session, this, table.key + ending, [=] { return write(document); });
        });
    };
    offer(PhraseTable::tr("Export as CSV…"), ".csv",
          [backends = session.backends()](const doc::Document& document) {
              return writeReport(document, ReportFormat::Csv, backends);
          });
    offer(PhraseTable::tr("Export as PDF…"), ".pdf", pdfOf);
    m_heading->setIndent(spacing::tight);
    const int side = spacing::normal + spacing::tight;
    layout()->setContentsMargins(side, spacing::normal, spacing::normal, spacing::normal);
    layout()->setSpacing(0);
    add(makeRow({m_heading, nullptr, m_export}));
    add(m_table);
}

void TableCard::present(const TitledTable& table)
{
    m_title = table.title;
    m_heading->setText(translated(m_title));
    m_table->setAccessibleName(m_heading->text());
    m_table->setTable(table.table);
    m_export->setAccessibleName(PhraseTable::tr("Export %1").arg(m_heading->text()));
}

} // namespace assay::ui
