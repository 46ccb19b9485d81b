#include "ui/plans/document/plan_evidence.h"

#include "engine/certify/certify.h"
#include "ui/plans/document/plan_document.h"
#include "ui/session/session.h"

namespace assay::ui {

PlanEvidence::PlanEvidence(Session& session, PlanDocument& document, QObject* parent)
    : QObject(parent),
      m_session(session),
      m_document(document),
      m_loading(session.background(), this)
{
    connect(&document, &PlanDocument::opened, this, [this] { take({}); });
    connect(&document, &PlanDocument::planChanged, this, &PlanEvidence::reload);
    connect(&session, &Session::plansChanged, this, [this](const std::vector<PlanId>& plans) {
        if (plans.empty() || std::ranges::count(plans, m_document.id()) > 0)
            reload();
    });
}

std::optional<Path> PlanEvidence::faultInput() const
{
    if (!certificate())
        return std::nullopt;
    for (const Fault& fault : certificate()->faults) {
        if (!fault.input.empty())
            return m_session.projectFolder() / fault.input;
    }
    return std::nullopt;
}

void PlanEvidence::reload()
{
    const auto load = [project = m_session.project(), id = m_document.id(),
                       plan = m_document.plan()]() -> Found {
        const auto stored = project && id ? project->certificate(*id) : std::nullopt;
        if (!stored)
            return {};
        return {stored->certificate, whyStale(stored->certificate, plan)};
    };
    m_loading.ask(load, [this](Found found) {
        if (!m_loading.isSuperseded())
            take(std::move(found));
    });
}

void PlanEvidence::take(Found found)
{
    if (found == m_found)
        return;
    m_found = std::move(found);
    Q_EMIT changed();
}

} // namespace assay::ui
