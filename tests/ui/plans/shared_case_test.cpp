#include "tests/support/checkout.h"
#include "tests/ui/support/plan_editor_driver.h"

using namespace assay;

class SharedCaseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aForgePlanIsFixedAndCertifiedAndUndoMakesItsCertificateStale()
    {
        const auto file = test::sharedMaterial("cases/plans/s2.hir.json");
        if (!file)
            QSKIP("The shared cases are not beside this checkout.");
        test::PlanEditorDriver user;
        test::checkFixCertifyAndUndo(user, *file, test::stepAt("o_parse", "value"));
    }
};

QTEST_MAIN(SharedCaseTest)
#include "shared_case_test.moc"
