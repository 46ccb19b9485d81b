// Names the sources of the chosen target that its latest reading left out because they do not
// compile. That is the usual reason why little can be called, and no job fails over it.
#pragma once

#include "ui/session/session.h"
#include "ui/widgets/banner.h"

namespace assay::ui {

class LeftOutBanner : public Banner {
    Q_OBJECT

public:
    explicit LeftOutBanner(Session& session);

private:
    void follow(JobId job, const Progress& progress);
    void refresh();

    Session& m_session;
    std::map<JobId, QStringList> m_reasons; // for each job that was started in this project
    std::map<TargetId, JobId> m_latestReading;
};

} // namespace assay::ui
