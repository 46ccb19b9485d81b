// The Plans view: the ranking table, and the editor of the plan that is picked in it.
#pragma once

#include "engine/project/project.h"
#include "model/plan/place.h"

#include <QWidget>

namespace assay::ui {

class ActionRegistry;
class PlanDocument;
class Session;

class PlansView : public QWidget {
    Q_OBJECT

public:
    PlansView(Session& session, ActionRegistry& actions, QWidget* parent = nullptr);
    ~PlansView() override;

    // Both return at once; currentPlanChanged follows.
    void openPlan(PlanId id, const Place& place = {});
    void openPlanFile(const Path& file); // imports it; the file itself is left as it is

    // Runs the open plan on an input, and shows where its bytes went.
    void tryInput(const Path& file);

    // Certifies the plans selected in the table, once their last edits are saved.
    void certifySelected();

    std::optional<PlanId> currentPlanId() const;
    PlanDocument* currentDocument() const; // null when no plan is open

    // For the window's bottom area, which takes ownership.
    QWidget* problemsPanel() const;

    // Waits for the edits that are not yet in the project. False if some could not be saved.
    bool finishSaving();

Q_SIGNALS:
    void currentPlanChanged(); // another plan was opened, or none
    void currentPlanEdited();  // at once; Session announces it again when it has been saved
    void problemCountChanged(int count);
    void certificateRequested(); // the user wants to see the open plan's certificate
};

} // namespace assay::ui
