#include "ui/plans/source/harness_page.h"

#include "ui/plans/document/plan_document.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"
#include "ui/widgets/empty_state.h"

namespace assay::ui {

HarnessPage::HarnessPage(PlanDocument& document, QWidget* parent)
    : QStackedWidget(parent),
      m_document(document),
      m_code(new CodeEditor(Syntax::C, tr("Harness source"))),
      m_refusal(new EmptyState({}, {}, {}))
{
    m_code->setObjectName("harnessSource");
    addWidget(m_code);
    addWidget(m_refusal);
    connect(&document, &PlanDocument::opened, this, [this] { m_justOpened = true; });
    connect(&document, &PlanDocument::reviewed, this, &HarnessPage::showSource);
    connect(&document, &PlanDocument::selectionChanged, this, &HarnessPage::showSelection);
    connect(m_code, &CodeEditor::linePicked, this, &HarnessPage::selectLine);
}

void HarnessPage::showSource()
{
    const Review& review = m_document.review();
    if (!m_document.id()) {
        m_code->setText({});
        setCurrentWidget(m_code);
        return;
    }
    if (review.plan.target.program) {
        m_refusal->setText(tr("A program needs no harness"), tr("It is run as it is."));
        setCurrentWidget(m_refusal);
        return;
    }
    if (!review.emitted) {
        const Violation& refusal = resultOf(review.gates, Gate::Emit)->violations().front();
        m_refusal->setText(tr("This plan cannot be written as a harness"),
                           translated(refusal.message));
        setCurrentWidget(m_refusal);
        return;
    }
    m_code->setSyntax(syntaxOf(harnessFileName(review.plan.target)));
    m_code->setText(toQString(review.emitted->harness.text));
    setCurrentWidget(m_code);
    if (std::exchange(m_justOpened, false)) { // past the preamble, to the first step
        const auto& spans = review.emitted->spans;
        const auto first = std::ranges::find(spans, PlaceKind::Step,
                                             [](const LineSpan& span) { return span.place.kind; });
        m_code->scrollToTop(first == spans.end() ? 1 : first->first);
    }
    showSelection();
}

void HarnessPage::showSelection()
{
    const auto& emitted = m_document.review().emitted;
    if (!emitted)
        return;
    std::vector<LineRange> ranges;
    for (const Place& place : m_document.selection() | std::views::reverse) {
        for (const LineSpan& span : emitted->spans) {
            if (span.place.kind == place.kind && span.place.id == place.id)
                ranges.push_back({span.first, span.last});
        }
    }
    m_code->highlight(ranges);
}

void HarnessPage::selectLine(int line)
{
    const auto& emitted = m_document.review().emitted;
    if (const auto place = emitted ? emitted->placeAt(line) : std::nullopt)
        m_document.select({*place});
}

} // namespace assay::ui
