#include "ui/findings/finding_pane.h"

#include "engine/followup/finding_report.h"
#include "ui/certificate/source_window.h"
#include "ui/findings/finding_actions.h"
#include "ui/findings/finding_words.h"
#include "ui/findings/gate_pages.h"
#include "ui/findings/input_page.h"
#include "ui/findings/notes_page.h"
#include "ui/findings/screenshot_page.h"
#include "ui/findings/stack_page.h"
#include "ui/findings/verdict_page.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/menu_button.h"
#include "ui/widgets/sheet.h"
#include "ui/window/actions.h"

#include <QComboBox>
#include <QScrollBar>
#include <QTabWidget>

namespace assay::ui {
namespace {

void replaceContent(Sheet& sheet, QLayout* content, bool keepsPlace)
{
    QScrollBar* bar = sheet.verticalScrollBar();
    const int scrolled = keepsPlace ? bar->value() : 0;
    sheet.setContent(content);
    QTimer::singleShot(0, bar, [bar, scrolled] { bar->setValue(scrolled); });
}

QString originText(const Finding& finding)
{
    QStringList parts{inputsText(finding)};
    if (finding.origin.kind != SubjectKind::Log)
        parts << FindingPane::tr("found with %1").arg(toQString(finding.origin.name));
    parts << bylineText({}, finding.firstSeen);
    return parts.join(" · ");
}

// Only a failure shows on a tab, since no one mark can stand for passed and not run together.
QIcon failureMark(const FindingGateResults& results)
{
    return isBlocked(results) ? lookOf(Outcome::Fail).icon() : QIcon();
}

} // namespace

FindingPane::FindingPane(FindingBook& book, const Actions& actions)
    : m_book(book),
      m_actions(actions),
      m_headline(new ElidedLabel(Colour::Text)),
      m_origin(new ElidedLabel),
      m_status(new QComboBox),
      m_tabs(new QTabWidget),
      m_verdict(new Sheet(tr("Verdict"))),
      m_gates(new Sheet(tr("Gates of the finding"))),
      m_stack(new Sheet(tr("Stack"))),
      m_input(new InputPage(book.session())),
      m_screenshot(new ScreenshotPage(book.session())),
      m_notes(new NotesPage(book)),
      m_audit(new Sheet(tr("Audit")))
{
    setAttribute(Qt::WA_StyledBackground);
    setProperty("surface", true);
    m_tabs->setAccessibleName(tr("Evidence"));
    m_tabs->addTab(m_verdict, tr("Verdict"));
    m_tabs->addTab(m_gates, tr("Gates"));
    m_tabs->addTab(m_stack, tr("Stack"));
    m_tabs->addTab(m_input, tr("Input"));
    m_tabs->addTab(m_screenshot, tr("Screenshot"));
    m_tabs->addTab(m_notes, tr("Notes"));
    m_tabs->addTab(m_audit, tr("Audit of all"));
    QVBoxLayout* column = makeColumn({m_tabs}, 0, 0);
    column->insertLayout(0, makeHead());
    setLayout(column);
    connect(&book, &FindingBook::choiceChanged, this, &FindingPane::showCurrent);
    connect(&book, &FindingBook::changed, this, &FindingPane::showAudit);
}

QLayout* FindingPane::makeHead()
{
    m_headline->setFont(scaledFont(1.25, QFont::DemiBold));
    m_status->setAccessibleName(tr("Status"));
    for (const FindingStatus status : allOf<FindingStatus>())
        m_status->addItem(statusText(status));
    connect(m_status, &QComboBox::activated, this, [this](int index) {
        markFindings(m_book, {m_shown.id}, static_cast<FindingStatus>(index));
    });
    QAction* debug = m_actions.find("findings.debug");
    QPushButton* gdb = makeButtonFor(debug, tr("Open in gdb"));
    connect(debug, &QAction::visibleChanged, gdb, [=] { gdb->setVisible(debug->isVisible()); });
    QHBoxLayout* row = makeRow(
        {m_origin, m_status, gdb, makeMenuButton(tr("More"), actionsOnTheChosen(m_actions))});
    row->setStretchFactor(m_origin, 1);
    QVBoxLayout* head = makeColumn({m_headline}, 0, spacing::tight);
    head->setContentsMargins(spacing::wide, spacing::normal, spacing::wide, 0);
    head->addLayout(row);
    return head;
}

void FindingPane::startNote()
{
    m_tabs->setCurrentWidget(m_notes);
    m_notes->setFocus();
}

void FindingPane::showCurrent()
{
    const Finding* current = m_book.current();
    if (current == nullptr) {
        m_shown = {};
        return m_input->setFinding(m_shown);
    }
    if (*current == m_shown)
        return;
    const bool isSame = current->id == m_shown.id;
    m_shown = *current;
    m_headline->setLine(withoutPackages(translated(headlineOf(m_shown))));
    m_origin->setLine(originText(m_shown));
    m_status->setCurrentIndex(static_cast<int>(m_shown.status));
    const ShowSource reveal = [this](const SourceLocation& location) { showSource(location); };
    replaceContent(*m_verdict, makeVerdictPage(m_shown, m_book.session().projectFolder()), isSame);
    replaceContent(*m_gates, makeGatesPage(m_shown), isSame);
    replaceContent(*m_stack, makeStackPage(m_shown, reveal), isSame);
    m_input->setFinding(m_shown);
    const std::optional<ProgramTarget>& program = m_shown.origin.target.program;
    const bool hasWindow = program && program->kind == ProgramKind::Desktop;
    m_tabs->setTabVisible(m_tabs->indexOf(m_screenshot), hasWindow);
    if (hasWindow)
        m_screenshot->setFinding(m_shown);
    m_notes->setFinding(m_shown);
    m_tabs->setTabIcon(m_tabs->indexOf(m_gates),
                       m_shown.judgement ? failureMark(m_shown.judgement->gates) : QIcon());
    m_tabs->setTabText(m_tabs->indexOf(m_notes), m_shown.notes.empty()
                                                     ? tr("Notes")
                                                     : tr("Notes (%1)").arg(m_shown.notes.size()));
}

void FindingPane::showAudit()
{
    const FindingRecords& all = m_book.records();
    const FindingRecords records{{}, all.audit, all.ignored, all.knownBugs, all.falsePositives};
    if (std::exchange(m_audited, records) == records)
        return;
    replaceContent(*m_audit, makeAuditPage(records, m_actions), true);
    m_tabs->setTabIcon(m_tabs->indexOf(m_audit), failureMark(records.audit));
}

void FindingPane::showSource(const SourceLocation& location)
{
    if (m_source == nullptr)
        m_source = new SourceWindow(m_book.session(), this);
    const std::optional<BuildRecord>& build = m_shown.origin.build;
    m_source->reveal(location, build ? build->inputs : std::vector<FileDigest>(),
                     m_shown.origin.target);
}

} // namespace assay::ui
