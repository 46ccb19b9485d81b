#include "ui/audit/audit_actions.h"

#include "ui/audit/audit_book.h"
#include "ui/audit/harness_table.h"
#include "ui/session/source_text.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/actions.h"

namespace assay::ui {
namespace {

constexpr int fileSection = 12;

class AuditActions : public QObject {
    Q_DECLARE_TR_FUNCTIONS(AuditActions)

public:
    AuditActions(Actions& actions, AuditBook& book, HarnessTable& table, QWidget* view)
        : QObject(view), m_actions(actions), m_book(book), m_table(table), m_view(view)
    {
        addOpening();
        addForTheChosen();
        addWriting();
        connect(&book, &AuditBook::stateChanged, this, &AuditActions::enable);
        connect(&table, &HarnessTable::choiceChanged, this, &AuditActions::enable);
        enable();
    }

private:
    void add(const char* id, const QString& text, const char* icon, std::function<bool()> applies,
             std::function<void()> run)
    {
        QAction* action =
            m_actions.add({id, text, Menu::PaletteOnly, 0, {}, icon}, this, std::move(run));
        m_conditions.emplace_back(action, std::move(applies));
    }

    void enable()
    {
        for (const auto& [action, applies] : m_conditions)
            action->setEnabled(applies());
    }

    void addOpening()
    {
        m_actions.add(
            {"audit.files", tr("Audit Harness Files…"), Menu::File, fileSection, {}, "audit"}, this,
            [this] {
                askForFiles(m_view->window(), tr("Audit harness files"),
                            tr("Harnesses (*.c *.cc *.cpp *.cxx *.java *.class *.jar)"),
                            [this](const std::vector<Path>& files) { m_book.open(files); });
            });
        m_actions.add(
            {"audit.folder", tr("Audit a Folder…"), Menu::File, fileSection, {}, "folder"}, this,
            [this] {
                askForFolder(m_view->window(), tr("Audit a folder"),
                             [this](const Path& folder) { m_book.open({folder}); });
            });
        const auto isOpen = [this] { return !m_book.request().audit.paths.empty(); };
        add("audit.again", tr("Audit Again"), "refresh", isOpen, [this] { m_book.audit(); });
        add("audit.baseline", tr("Use a Baseline…"), "diff", isOpen, [this] {
            askForFiles(m_view, tr("Use a baseline"), tr("Baselines (*.json)"),
                        [this](const std::vector<Path>& files) { m_book.setBaseline(files[0]); });
        });
        add(
            "audit.noBaseline", tr("Use No Baseline"), "close",
            [this] { return !m_book.request().baseline.empty(); },
            [this] { m_book.setBaseline({}); });
    }

    const CertifyResult* certified() const
    {
        const ScoredHarness* chosen = m_table.chosen();
        return chosen ? std::get_if<CertifyResult>(&chosen->certification) : nullptr;
    }

    void addForTheChosen()
    {
        const auto isGraded = [this] {
            return m_table.chosen() && m_table.chosen()->audit.status == AuditStatus::Graded;
        };
        add("audit.plan", tr("Open the Lift as a Plan"), "plans", isGraded,
            [this] { m_book.openAsPlan(*m_table.chosen()); });
        add(
            "audit.certify", tr("Certify the File as Written"), "run",
            [=, this] { return isGraded() && !isBytecodeFile(m_table.chosen()->audit.file); },
            [this] { m_book.certify(m_table.chosen()->audit.file); });
        add(
            "audit.certificate", tr("Read the File's Certificate"), "certificate",
            [this] { return certified() != nullptr; },
            [this] { m_book.showCertificate(*certified()); });
    }

    void addWriting()
    {
        const auto addSaving = [&](const char* id, const QString& text, const QString& name,
                                   const std::function<void(const Path&)>& save) {
            add(
                id, text, "export", [this] { return m_book.isComplete(); },
                [=, this] { askWhereToSave(m_view, text.chopped(1), name, save); });
        };
        const auto exportAs = [this](AuditFormat format) {
            return [this, format](const Path& file) { m_book.exportTo({format, file}); };
        };
        addSaving("audit.sarif", tr("Export the Audit as SARIF…"), "audit.sarif",
                  exportAs(AuditFormat::Sarif));
        addSaving("audit.json", tr("Export the Audit as JSON…"), "audit.json",
                  exportAs(AuditFormat::Json));
        addSaving("audit.text", tr("Export the Audit as Text…"), "audit.txt",
                  exportAs(AuditFormat::Text));
        addSaving("audit.saveBaseline", tr("Save as a Baseline…"), "assay-baseline.json",
                  [this](const Path& file) { m_book.saveBaseline(file); });
    }

    Actions& m_actions;
    AuditBook& m_book;
    HarnessTable& m_table;
    QWidget* m_view;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditions;
};

} // namespace

void addAuditActions(Actions& actions, AuditBook& book, HarnessTable& table, QWidget* view)
{
    new AuditActions(actions, book, table, view);
}

} // namespace assay::ui
