#include "ui/target/left_out_banner.h"

#include "model/message/texts/target.def"
#include "ui/theme/wording.h"

namespace assay::ui {

LeftOutBanner::LeftOutBanner(Session& session) : m_session(session)
{
    addButton(tr("Add defines or folders…"),
              [&session] { Q_EMIT session.navigation().editTargetRequested(); });
    connect(&session.jobs(), &Jobs::started, this, [this](JobId job) { m_reasons[job] = {}; });
    connect(&session.jobs(), &Jobs::progressed, this, &LeftOutBanner::follow);
    connect(&session, &Session::targetChanged, this, &LeftOutBanner::refresh);
    connect(&session, &Session::projectChanged, this, [this] {
        m_reasons.clear();
        m_latestReading.clear();
    });
}

void LeftOutBanner::follow(JobId job, const Progress& progress)
{
    if (!m_reasons.contains(job))
        return;
    const auto* note = std::get_if<progress::Note>(&progress);
    if (note && note->text.id == text::sourceLeftOutBroken.id)
        m_reasons[job] << translated(note->text);
    else if (const auto* stored = std::get_if<progress::TargetStored>(&progress))
        m_latestReading[stored->target] = job;
    else
        return;
    refresh();
}

void LeftOutBanner::refresh()
{
    const StoredTarget* target = m_session.target();
    const bool wasRead = target && m_latestReading.contains(target->id);
    const QStringList reasons = wasRead ? m_reasons[m_latestReading[target->id]] : QStringList();
    if (reasons.isEmpty())
        return hide();
    const QString others = tr("%1\nThe Log names the others: %2 in all.");
    say(lookOf(Severity::Warn), reasons.size() == 1
                                    ? reasons.front()
                                    : others.arg(reasons.front(), QString::number(reasons.size())));
}

} // namespace assay::ui
