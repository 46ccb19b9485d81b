// The open plan: its present version, its undo stack, what the gates say of it, and the selection
// that all its views share. Views change it only through here, and follow its signals.
#pragma once

#include "engine/edit/edited.h"
#include "engine/project/project.h"
#include "model/api/api.h"
#include "ui/plans/document/review.h"

#include <QFutureWatcher>
#include <QObject>
#include <QUndoGroup>
#include <QUndoStack>

namespace assay::ui {

class PlanDocument : public QObject {
    Q_OBJECT

public:
    PlanDocument(Plan plan, Backends backends, QObject* parent = nullptr);
    ~PlanDocument() override;

    // Turns to another plan. Each keeps its undo stack and selection for when it is opened again.
    void open(PlanId id, Plan plan);
    void close();
    void forgetAll();                 // when the ids come to mean another project's plans
    std::optional<PlanId> id() const; // none while the plan is in no project

    // Turns for good to plans that are only looked at, each with verdicts that were reached
    // elsewhere. Every change is then refused.
    void exhibit(Plan plan, GateResults gates);

    const Plan& plan() const { return m_sheet->plan; }
    const Backends& backends() const { return m_backends; }
    QUndoStack& undoStack() { return m_sheet->undoStack; }
    QUndoGroup& undoGroup() { return m_undoGroup; }

    // The target's API; empty until its headers have been read.
    const Api& api() const { return *m_api; }
    void setApi(std::shared_ptr<const Api> api);

    // A plan cannot take the name of another plan of its target.
    using NameCheck = std::function<bool(PlanId asking, const std::string& name)>;
    void setNameCheck(NameCheck isTaken) { m_isNameTaken = std::move(isTaken); }
    std::optional<Message> objectionToPlanName(const std::string& name) const;

    // The latest answer of the gates. It lags plan() by a few milliseconds after an edit.
    const Review& review() const { return *m_review; }
    bool isReviewed() const { return m_reviewedVersion == m_version; }

    // One step of undo. A change that changes nothing is dropped.
    void change(const QString& label, Plan next);
    void change(const QString& label, Plan next, std::vector<Place> selection);
    void change(const QString& label, Edited edited); // selects what was made
    void change(const QString& label, const std::vector<Edit>& edits);
    void applyFix(const Fix& fix);

    // Places that an edit removes leave the selection. The last one is what the inspector shows;
    // with none selected that is the plan itself.
    const std::vector<Place>& selection() const { return m_sheet->selection; }
    Place currentPlace() const { return selection().empty() ? Place{} : selection().back(); }
    void select(std::vector<Place> places);
    std::vector<std::string> selectedSteps() const; // in source order
    const Function* selectedFunction() const;       // or the one that the selected step calls

    // Where a new step goes: after the selected step, or else before the plan's clean-up.
    Position insertionPoint() const;

    void deleteSelection();
    void copySelection() const;
    void paste();
    void duplicateSelection();

Q_SIGNALS:
    void commitRequested(); // the last moment to commit what the user has half typed
    void opened();          // another plan; planChanged, selectionChanged and reviewed follow
    void edited();          // by a change, an undo or a redo; after planChanged
    void planChanged();
    void reviewed();
    void selectionChanged();
    void apiChanged();
    void editRefused(const QString& why);

private:
    class Change;

    struct Sheet {
        Plan plan;
        std::vector<Place> selection;
        QUndoStack undoStack;
    };

    void turnTo(PlanId id);
    void setPlan(Plan plan, std::vector<Place> selection);
    void startReview();
    void takeReview();

    Backends m_backends;
    std::shared_ptr<const Api> m_api;
    NameCheck m_isNameTaken;
    QUndoGroup m_undoGroup;
    std::map<PlanId, Sheet> m_sheets;
    PlanId m_id = 0;
    Sheet* m_sheet = nullptr;

    std::optional<GateResults> m_exhibited;
    std::shared_ptr<const Review> m_review;
    QFutureWatcher<std::shared_ptr<const Review>> m_reviewer;
    int m_version = 0;
    int m_reviewedVersion = -1;
    std::optional<int> m_versionInReview;
};

} // namespace assay::ui
