// One open plan: its present version, its undo stack, what the gates say of it, and the selection
// that all its views share. Views change it only through here, and follow its signals.
#pragma once

#include "model/api/api.h"
#include "ui/plans/document/review.h"

#include <QObject>
#include <QUndoStack>

namespace assay::ui {

class PlanDocument : public QObject {
    Q_OBJECT

public:
    PlanDocument(Plan plan, Backends backends, QObject* parent = nullptr);

    const Plan& plan() const { return m_plan; }
    const Backends& backends() const { return m_backends; }
    QUndoStack& undoStack() { return m_undoStack; }

    // The target's API, or failing that the functions that the plan itself declares.
    const Api& api() const { return *m_api; }
    void setApi(std::shared_ptr<const Api> api);

    // The latest answer of the gates. It lags plan() by a few milliseconds after an edit.
    const Review& review() const { return *m_review; }
    bool isReviewed() const { return m_reviewedVersion == m_version; }

    // One step of undo. A change that changes nothing is dropped.
    void change(const QString& label, Plan next);
    void change(const QString& label, const std::vector<Edit>& edits);
    void applyFix(const Fix& fix);

    // Places that an edit removes leave the selection. The last one is what the inspector shows;
    // with none selected that is the plan itself.
    const std::vector<Place>& selection() const { return m_selection; }
    Place currentPlace() const { return m_selection.empty() ? Place{} : m_selection.back(); }
    void select(std::vector<Place> places);

    // Where a new step goes: after the selected step, or else before the plan's clean-up.
    Position insertionPoint() const;

    void deleteSelection();
    void copySelection() const;
    void paste();
    void duplicateSelection();

Q_SIGNALS:
    void planChanged();
    void reviewed();
    void selectionChanged();
    void apiChanged();
    void editRefused(const QString& why);

private:
    class Change;

    void setPlan(Plan plan, std::vector<Place> selection);
    void startReview();

    Plan m_plan;
    Backends m_backends;
    std::shared_ptr<const Api> m_api;
    std::shared_ptr<const Review> m_review;
    std::vector<Place> m_selection;
    QUndoStack m_undoStack;
    int m_version = 1;
    int m_reviewedVersion = 0;
    bool m_reviewing = false;
};

} // namespace assay::ui
