#include "ui/findings/finding_actions.h"

#include "engine/triage/review.h"
#include "ui/findings/finding_book.h"
#include "ui/findings/finding_dialogs.h"
#include "ui/findings/finding_jobs.h"
#include "ui/findings/finding_words.h"
#include "ui/findings/triage_dialog.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/actions.h"
#include "ui/window/view.h"

#include <QMenu>

namespace assay::ui {
namespace {

constexpr int triageSection = 8; // of the Run menu

enum class Needs { Nothing, Project, Records, Target, Finding, Input, Judgement, Inputs, Several };

bool isMet(Needs needs, const FindingBook& book)
{
    const Finding* current = book.current();
    switch (needs) {
    case Needs::Nothing:
        return true;
    case Needs::Project:
        return book.session().project() != nullptr;
    case Needs::Records:
        return book.isRead();
    case Needs::Target:
        return book.session().target() != nullptr;
    case Needs::Finding:
        return current != nullptr;
    case Needs::Input:
        return current && current->bestInput();
    case Needs::Judgement:
        return current && current->judgement;
    case Needs::Inputs:
        return current && current->inputs.size() > 1;
    case Needs::Several:
        return book.chosen().size() > 1;
    }
    Q_UNREACHABLE();
}

struct FindingExport {
    const char* id;
    QString text;
    std::optional<FindingFormat> format; // none: PDF
    const char* ending;
};

std::vector<FindingExport> findingExports()
{
    using enum FindingFormat;
    return {{"markdown", FindingWords::tr("Export Findings as Markdown…"), Markdown, ".md"},
            {"html", FindingWords::tr("Export Findings as HTML…"), Html, ".html"},
            {"pdf", FindingWords::tr("Export Findings as PDF…"), std::nullopt, ".pdf"},
            {"sarif", FindingWords::tr("Export Findings as SARIF…"), Sarif, ".sarif"},
            {"csv", FindingWords::tr("Export Findings as CSV…"), Csv, ".csv"},
            {"c", FindingWords::tr("Export a Standalone C File…"), Source, ".c"},
            {"junit", FindingWords::tr("Export a JUnit Test…"), Source, ".java"},
            {"folder", FindingWords::tr("Export a Folder That Reproduces…"), Folder, ""}};
}

void askToExport(FindingBook& book, QWidget* parent, const FindingExport& choice)
{
    const bool isSource = choice.format == FindingFormat::Source;
    const std::vector<FindingId> ids = isSource ? std::vector{book.current()->id} : book.chosen();
    const QString name = ids.size() == 1 ? labelText(ids.front()) : QString("findings");
    const FindingExportRequest request{.findings = ids,
                                       .format = choice.format.value_or(FindingFormat::Html),
                                       .options = {book.session().projectFolder()}};
    askWhereToSave(parent, FindingWords::tr("Export %1").arg(labelsText(ids)), name + choice.ending,
                   [&book, request, jobFor = choice.format ? findingsExportJob : findingsPdfJob](
                       const Path& output) {
                       FindingExportRequest whole = request;
                       whole.output = output;
                       book.start(jobFor(whole, book.session().backends()));
                   });
}

// Adds actions that bring the view forward, and keeps each enabled while its need is met.
struct Registrar {
    Actions& actions;
    FindingBook& book;
    View* view;

    QAction* add(const QString& id, const QString& name, Needs needs, std::function<void()> deed,
                 Menu menu = Menu::PaletteOnly) const
    {
        QAction* action = actions.add({"findings." + id, name, menu, triageSection}, view,
                                      [view = view, needs, deed = std::move(deed)] {
                                          if (needs != Needs::Nothing)
                                              Q_EMIT view->raiseRequested();
                                          deed();
                                      });
        const auto follow = [action, needs, &book = book] {
            action->setEnabled(isMet(needs, book));
        };
        QObject::connect(&book, &FindingBook::choiceChanged, action, follow);
        QObject::connect(&book.session(), &Session::targetChanged, action, follow);
        follow();
        return action;
    }

    void addDialog(const QString& id, const QString& name, Needs needs,
                   void (*ask)(FindingBook&, QWidget*)) const
    {
        add(id, name, needs, [ask, &book = book, view = view] { ask(book, view); });
    }
};

// What is only for native code, or only for Java, is out of sight beside the other.
void followLanguage(const Actions& actions, FindingBook& book, QObject* owner)
{
    const auto follow = [&actions, &book] {
        const bool isJava = book.current() && isInJava(*book.current());
        actions.find("findings.export.junit")->setVisible(isJava);
        actions.find("findings.export.c")->setVisible(!isJava);
        actions.find("findings.debug")->setVisible(!isJava);
    };
    QObject::connect(&book, &FindingBook::choiceChanged, owner, follow);
    follow();
}

void addIntake(const Registrar& registrar, FindingBook& book, View* view)
{
    const auto openDialog = [&book, view] {
        return new TriageDialog(book, view->window(), [view] { Q_EMIT view->raiseRequested(); });
    };
    registrar.add("triage", FindingWords::tr("Tr&iage Crashes…"), Needs::Nothing, openDialog,
                  Menu::Run);
    registrar.add("paste", FindingWords::tr("Triage a Pasted Log…"), Needs::Nothing,
                  [openDialog] { openDialog()->focusOnLog(); });
    const auto triageOwn = [&book, &session = book.session()] {
        book.start(triageJob({.options = session.runOptions()}, session.backends()));
    };
    registrar.add("campaigns", FindingWords::tr("Triage This Pro&ject's Crashes"), Needs::Project,
                  triageOwn, Menu::Run);
}

void addRuns(const Registrar& registrar, FindingBook& book)
{
    Session& session = book.session();
    registrar.add("judge", FindingWords::tr("Minimise and Judge"), Needs::Finding, [&] {
        book.start(triageJob({.findings = book.chosen(), .options = session.runOptions()},
                             session.backends()));
    });
    QAction* debug =
        registrar.add("debug", FindingWords::tr("Open the Finding in gdb"), Needs::Input, [&] {
            book.start(debugJob({book.current()->id, {session.projectFolder()}, true},
                                session.backends()));
        });
    debug->setToolTip(
        FindingWords::tr("Runs the input under gdb in a terminal, outside the sandbox"));
    registrar.add("fprate", FindingWords::tr("Measure the False-Positive Rate"), Needs::Target,
                  [&] {
                      book.start(fprateJob({session.target()->request, {session.projectFolder()}},
                                           session.backends()));
                  });
    registrar.addDialog("recheck", FindingWords::tr("Re-check Findings…"), Needs::Finding,
                        askToRecheck);
    registrar.addDialog("bisect", FindingWords::tr("Find the Commit That Brought It In…"),
                        Needs::Input, askToBisect);
}

void addReviews(const Registrar& registrar, FindingBook& book)
{
    registrar.addDialog("override", FindingWords::tr("Record Your Own Verdict…"), Needs::Finding,
                        askToOverride);
    registrar.addDialog("attach", FindingWords::tr("Attach Evidence for Rung 5 or 6…"),
                        Needs::Judgement, askToAttach);
    registrar.addDialog("merge", FindingWords::tr("Merge the Chosen Findings…"), Needs::Several,
                        askToMerge);
    registrar.addDialog("split", FindingWords::tr("Split the Finding…"), Needs::Inputs, askToSplit);
    registrar.addDialog("ignore", FindingWords::tr("Frames to Ignore…"), Needs::Records,
                        askForIgnoredFrames);
    registrar.addDialog("known", FindingWords::tr("Import Known Bugs…"), Needs::Project,
                        askForKnownBugs);
    for (const FindingStatus status : allOf<FindingStatus>())
        registrar.add("mark." + toQString(wordFor(status)),
                      FindingWords::tr("Mark Findings as %1").arg(statusText(status)),
                      Needs::Finding,
                      [&book, status] { markFindings(book, book.chosen(), status); });
}

QList<QAction*> actionsNamed(const Actions& actions, const QStringList& ids)
{
    QList<QAction*> found;
    for (const QString& id : ids)
        found << (id.isEmpty() ? nullptr : actions.find("findings." + id));
    return found;
}

} // namespace

void addFindingActions(Actions& actions, FindingBook& book, View* view)
{
    const Registrar registrar{actions, book, view};
    addIntake(registrar, book, view);
    addRuns(registrar, book);
    addReviews(registrar, book);
    for (const FindingExport& choice : findingExports())
        registrar.add(QString("export.") + choice.id, choice.text,
                      choice.format == FindingFormat::Source ? Needs::Input : Needs::Finding,
                      [&book, view, choice] { askToExport(book, view, choice); });
    followLanguage(actions, book, view);
}

QList<QAction*> actionsOnTheChosen(const Actions& actions)
{
    return actionsNamed(
        actions, {"judge", "recheck", "bisect", "", "override", "attach", "", "merge", "split"});
}

QList<QAction*> actionsOnTheProject(const Actions& actions)
{
    return actionsNamed(actions,
                        {"campaigns", "paste", "recheck", "", "ignore", "known", "", "fprate"});
}

QList<QAction*> actionsThatExport(const Actions& actions)
{
    QStringList ids;
    for (const FindingExport& choice : findingExports())
        ids << QString("export.") + choice.id;
    return actionsNamed(actions, ids);
}

void markFindings(FindingBook& book, const std::vector<FindingId>& ids, FindingStatus status)
{
    book.change([ids, status](FindingStore& store) {
        for (const FindingId id : ids)
            setStatus(store, id, status);
    });
}

} // namespace assay::ui
