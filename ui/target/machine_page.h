// What this machine can do. The tools are probed when the page is first shown.
#pragma once

#include "engine/doctor/doctor.h"
#include "ui/session/session.h"
#include "ui/widgets/sheet.h"

namespace assay::ui {

class MachinePage : public Sheet {
    Q_OBJECT

public:
    explicit MachinePage(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void probe();
    void showDiagnosis(const Diagnosis& diagnosis);

    Session& m_session;
    std::optional<JobId> m_job;
    std::shared_ptr<Diagnosis> m_diagnosis; // the job's until it ends
};

} // namespace assay::ui
