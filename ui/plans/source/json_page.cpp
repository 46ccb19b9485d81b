#include "ui/plans/source/json_page.h"

#include "ui/plans/document/plan_document.h"
#include "ui/plans/source/code_editor.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QVBoxLayout>

namespace assay::ui {
namespace {

using namespace std::chrono_literals;

std::optional<int> lineWith(const QString& json, const QString& key, const std::string& value)
{
    const auto at = json.indexOf(QStringLiteral(R"("%1": "%2")").arg(key, toQString(value)));
    if (at < 0)
        return std::nullopt;
    return static_cast<int>(QStringView(json).first(at).count('\n')) + 1;
}

} // namespace

JsonPage::JsonPage(PlanDocument& document, Background& background, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_banner(new Banner),
      m_code(new CodeEditor(Syntax::Json, tr("Plan JSON"))),
      m_reading(background, this)
{
    m_code->setObjectName("planJson");
    m_banner->setObjectName("jsonError");
    m_banner->addButton(tr("Discard"), [this] { discardDraft(); });
    setLayout(makeColumn({m_code, m_banner}, 0, 0));
    setFocusProxy(m_code);

    m_pause.setSingleShot(true);
    m_pause.setInterval(400ms);
    connect(&m_pause, &QTimer::timeout, this, &JsonPage::readInBackground);
    connect(m_code, &CodeEditor::edited, this, &JsonPage::takeTyping);
    connect(&document, &PlanDocument::opened, this, &JsonPage::showOpenedPlan);
    connect(&document, &PlanDocument::reviewed, this, &JsonPage::showPlan);
    connect(&document, &PlanDocument::selectionChanged, this, &JsonPage::showSelection);
    connect(&document, &PlanDocument::commitRequested, this, &JsonPage::commitTyping);
}

void JsonPage::takeTyping()
{
    m_drafts[m_document.id()] = m_code->text();
    m_unread = true;
    m_pause.start();
}

JsonPage::Reading JsonPage::read(const QString& text)
{
    try {
        return parsePlan(text.toStdString(), "plan.json");
    } catch (const FormatError& error) {
        return error;
    }
}

void JsonPage::readInBackground()
{
    m_reading.ask([text = m_code->text()] { return read(text); },
                  [this](const Reading& reading) {
                      if (m_unread && !m_pause.isActive() && !m_reading.isSuperseded())
                          apply(reading);
                  });
}

// The plan is about to be put away or used, so the last keystrokes cannot wait for an answer.
void JsonPage::commitTyping()
{
    if (m_unread)
        apply(read(m_code->text()));
}

void JsonPage::apply(const Reading& reading)
{
    m_unread = false;
    m_pause.stop();
    if (const auto* error = std::get_if<FormatError>(&reading))
        return refuse(error->message(), error->line());
    const Plan& plan = std::get<Plan>(reading);
    if (const auto objection = m_document.objectionToPlanName(plan.name))
        return refuse(*objection, lineWith(m_code->text(), "name", plan.name).value_or(1));
    m_typedPlan = plan;
    m_drafts.erase(m_document.id());
    m_code->clearError();
    m_banner->hide();
    m_document.change(tr("Edit JSON"), plan);
}

void JsonPage::refuse(const Message& why, int line)
{
    m_code->markError(line);
    m_banner->say(lookOf(Severity::Block), tr("Not applied. %1").arg(translated(why)));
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
    m_unread = false;
    m_typedPlan.reset();
    m_code->clearError();
    m_banner->hide();
    if (const auto draft = m_drafts.find(m_document.id()); draft != m_drafts.end()) {
        m_code->setText(draft->second);
        m_unread = true;
        readInBackground();
    }
}

void JsonPage::showPlan()
{
    const Review& review = m_document.review();
    // Loading the editor is the slowest part of an edit, so it waits until the page is looked at.
    if (!isVisible() || m_drafts.contains(m_document.id()) || m_typedPlan == review.plan)
        return;
    m_typedPlan.reset();
    m_code->setText(m_document.id() ? toQString(review.json) : QString());
    showSelection();
}

void JsonPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    showPlan();
    showSelection();
}

void JsonPage::showSelection()
{
    if (!isVisible())
        return;
    const QString text = m_code->text();
    std::vector<LineRange> lines;
    for (const Place& place : m_document.selection()) {
        if (const auto line = lineWith(text, "id", place.id))
            lines.push_back({*line, *line});
    }
    m_code->highlight(lines);
}

} // namespace assay::ui
