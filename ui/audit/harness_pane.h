// One harness: its marked source beside its lifted graph, over what the audit found. What is
// chosen in one of the three is shown in the others.
#pragma once

#include "ui/audit/remark_list.h"

#include <QSplitter>

namespace assay::ui {

class FilePane;
class PlanDocument;
class PlanDrawing;
class Session;

class HarnessPane : public QSplitter {
    Q_OBJECT

public:
    explicit HarnessPane(Session& session);

    void present(const ScoredHarness* harness); // may be null
    PlanDocument& document() const { return *m_document; }

Q_SIGNALS:
    void editRefused();

private:
    void point(const Pointed& at);
    void pickLine(int line);
    void followGraph();
    void mark(const std::string& file, const std::vector<int>& lines);

    ScoredHarness m_harness;
    std::vector<SourceLocation> m_path; // to the violation that is chosen
    bool m_isSelecting = false;

    FilePane* m_source;
    PlanDocument* m_document;
    PlanDrawing* m_drawing;
    RemarkList* m_remarks;
};

} // namespace assay::ui
