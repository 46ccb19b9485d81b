// One of a finding's inputs in hexadecimal, with the bytes that control the fault marked, above the
// calls that are made for it.
#pragma once

#include "model/file/files.h"
#include "model/finding/finding.h"
#include "ui/session/jobs.h"

#include <QStackedWidget>

class QComboBox;
class QPushButton;
class QVBoxLayout;

namespace assay {
struct FindingCalls;
}

namespace assay::ui {

class EmptyState;
class HexView;
class Session;
class TraceList;

class InputPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit InputPage(Session& session);

    void setFinding(const Finding& finding);

private:
    Path chosenFile() const;
    const ByteControl* controlOf(int choice) const;
    void listInputs();
    void showInput();
    void showLegend(QLayout* legend);
    void offerCalls();
    void traceCalls();
    void showCalls(JobId job);

    Session& m_session;
    Finding m_finding;
    QComboBox* m_inputs;
    QVBoxLayout* m_top;
    QWidget* m_legend = nullptr;
    HexView* m_bytes;
    QStackedWidget* m_calls;
    EmptyState* m_noCalls;
    QPushButton* m_trace;
    TraceList* m_list;
    int m_loads = 0; // only the answer to the latest counts
    std::optional<JobId> m_job;
    std::shared_ptr<FindingCalls> m_traced; // the job's, until it has ended
};

} // namespace assay::ui
