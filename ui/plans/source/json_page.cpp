#include "ui/plans/source/json_page.h"

#include "model/format/plan_file.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QVBoxLayout>

namespace assay::ui {

using namespace std::chrono_literals;

JsonPage::JsonPage(PlanDocument& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_banner(new Banner),
      m_code(new CodeEditor(Syntax::Json, tr("Plan JSON")))
{
    m_code->setObjectName("planJson");
    m_banner->setObjectName("jsonError");
    m_banner->addButton(tr("Discard"), [this] { discardDraft(); });
    setLayout(makeColumn({m_code, m_banner}, 0, 0));
    setFocusProxy(m_code);

    m_pause.setSingleShot(true);
    m_pause.setInterval(400ms);
    connect(&m_pause, &QTimer::timeout, this, &JsonPage::applyText);
    connect(m_code, &CodeEditor::edited, this, &JsonPage::takeTyping);
    connect(&document, &PlanDocument::opened, this, &JsonPage::showOpenedPlan);
    connect(&document, &PlanDocument::reviewed, this, &JsonPage::showPlan);
    connect(&document, &PlanDocument::selectionChanged, this, &JsonPage::showSelection);
    connect(&document, &PlanDocument::commitRequested, this, [this] {
        if (m_pause.isActive())
            applyText();
    });
}

void JsonPage::takeTyping()
{
    m_drafts[m_document.id()] = m_code->text();
    m_pause.start();
}

void JsonPage::applyText()
{
    m_pause.stop();
    try {
        m_typedPlan = parsePlan(m_code->text().toStdString(), "plan.json");
    } catch (const FormatError& error) {
        m_code->markError(error.line());
        m_banner->say(lookOf(Severity::Block),
                      tr("Not applied. %1").arg(translated(error.message())));
        return;
    }
    m_drafts.erase(m_document.id());
    m_code->clearError();
    m_banner->hide();
    m_document.change(tr("Edit JSON"), *m_typedPlan);
}

void JsonPage::discardDraft()
{
    m_drafts.erase(m_document.id());
    showOpenedPlan();
    showPlan();
}

void JsonPage::showOpenedPlan()
{
    setEnabled(m_document.id().has_value());
    m_pause.stop();
    m_typedPlan.reset();
    m_code->clearError();
    m_banner->hide();
    if (const auto draft = m_drafts.find(m_document.id()); draft != m_drafts.end()) {
        m_code->setText(draft->second);
        applyText();
    }
}

void JsonPage::showPlan()
{
    const Review& review = m_document.review();
    if (m_drafts.contains(m_document.id()) || m_typedPlan == review.plan)
        return;
    m_typedPlan.reset();
    m_code->setText(m_document.id() ? toQString(review.json) : QString());
    showSelection();
}

void JsonPage::showSelection()
{
    const QString text = m_code->text();
    std::vector<LineRange> lines;
    for (const Place& place : m_document.selection()) {
        if (const auto at = text.indexOf("\"id\": \"" + toQString(place.id) + '"'); at >= 0) {
            const auto line = static_cast<int>(QStringView(text).first(at).count('\n')) + 1;
            lines.push_back({line, line});
        }
    }
    m_code->highlight(lines);
}

} // namespace assay::ui
