// The real window with a plan open in the Plans view, and the moves that a user makes on the plan.
#pragma once

#include "tests/ui/support/drawing_driver.h"
#include "tests/ui/support/workbench_driver.h"

namespace assay::ui {
class CodeEditor;
}

namespace assay::test {

class PlanEditorDriver : public WorkbenchDriver {
public:
    using WorkbenchDriver::WorkbenchDriver;

    // The first of them is opened.
    std::vector<PlanId> start(const std::vector<Plan>& plans, const std::optional<Api>& api = {});
    void settleEdits(); // until the plan is saved, reviewed and drawn

    ui::PlanDocument& document();
    const Plan& plan() { return document().plan(); }
    Plan storedPlan();
    ui::Canvas& canvas();

    void clickPlace(const Place& place);
    void clickPlan(const QString& name, Qt::KeyboardModifiers modifiers = {});
    void keys(const QString& sequence); // "Ctrl+Z"; and settles
    void addCall(const QString& search);

    // Inspector fields are known by section and label: "Slice/Kind".
    QWidget& field(const QString& key);
    void fill(const QString& key, const QString& text);
    void pick(const QString& key, const QString& option);
    void toggle(const QString& key);

    ui::CodeEditor& showSource(const QString& tab);
    QStringList problems();
    QString certificateState();
    void certifyBriefly();

private:
    void returnToWindow();
};

// Opens a plan whose C string parameter is given bytes, and takes it from the violation on its node
// through the fix and a certificate to that certificate's going stale. Reports through Qt Test.
void checkFixCertifyAndUndo(PlanEditorDriver& user, const Path& planFile, const Place& argument);

} // namespace assay::test
