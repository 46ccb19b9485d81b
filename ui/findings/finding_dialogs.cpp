#include "ui/findings/finding_dialogs.h"

#include "engine/cluster/cluster.h"
#include "engine/ladder/amendments.h"
#include "engine/triage/grouping.h"
#include "engine/triage/review.h"
#include "ui/devices/run_on_box.h"
#include "ui/findings/finding_form.h"
#include "ui/findings/finding_jobs.h"
#include "ui/findings/finding_words.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/confirmation.h"
#include "ui/widgets/file_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QPlainTextEdit>

namespace assay::ui {
namespace {

using Holds = WordsField::Holds;

struct Asking {
    Q_DECLARE_TR_FUNCTIONS(Asking)
};

void addRungs(QComboBox& box, int lowest, const Finding& finding)
{
    for (int rung = lowest; rung <= topRung; ++rung)
        box.addItem(rungText(rung, ladderOf(finding.crash)), rung);
}

std::string typedIn(const QPlainTextEdit& field)
{
    return field.toPlainText().trimmed().toStdString();
}

} // namespace

void askToOverride(FindingBook& book, QWidget* parent)
{
    const FindingId id = book.current()->id;
    const std::optional<FindingOverride> before = book.current()->overridden;
    auto* form =
        new FindingForm(book, parent, Asking::tr("Your Verdict on %1").arg(labelText(id)),
                        Asking::tr("It is recorded beside Assay's, which stays as it is."));
    auto* rung = new QComboBox;
    rung->addItem(Asking::tr("No opinion"));
    addRungs(*rung, 0, *book.current());
    auto* blame = new QComboBox;
    blame->addItem(Asking::tr("No opinion"));
    for (const Party party : allOf<Party>())
        blame->addItem(blameLook(party).icon(), blameLook(party).label);
    form->addField(Asking::tr("Rung"), rung);
    form->addField(Asking::tr("Blame"), blame);
    QPlainTextEdit* reason = form->addText(Asking::tr("Reason"), Asking::tr("What you know"));
    const auto record = [form, id](const std::optional<FindingOverride>& verdict) {
        form->change([id, verdict](FindingStore& store) { overrideVerdict(store, id, verdict); });
    };
    if (before) {
        rung->setCurrentIndex(before->rung.value_or(-1) + 1);
        blame->setCurrentIndex(before->blame ? static_cast<int>(*before->blame) + 1 : 0);
        reason->setPlainText(toQString(before->reason));
        form->addOtherButton(Asking::tr("Withdraw it"), [record] { record(std::nullopt); });
    }
    form->ask(Asking::tr("Record"), [=] {
        FindingOverride verdict{.reason = typedIn(*reason), .author = userName()};
        if (rung->currentIndex() > 0)
            verdict.rung = rung->currentData().toInt();
        if (blame->currentIndex() > 0)
            verdict.blame = static_cast<Party>(blame->currentIndex() - 1);
        if (verdict.reason.empty() || (!verdict.rung && !verdict.blame))
            return form->complain(Asking::tr("Choose a rung or a blame, and give a reason."));
        record(verdict);
    });
}

void askToAttach(FindingBook& book, QWidget* parent)
{
    const FindingId id = book.current()->id;
    auto* form = new FindingForm(
        book, parent, Asking::tr("Attach Evidence to %1").arg(labelText(id)),
        Asking::tr("Assay keeps it under your name, and never runs or checks it. It counts only "
                   "once the rungs below are reached."));
    auto* rung = new QComboBox;
    addRungs(*rung, Attachment().rung, *book.current());
    form->addField(Asking::tr("Rung"), rung);
    QPlainTextEdit* shown = form->addText(Asking::tr("What it shows"), {});
    WordsField* file = form->addWords(Asking::tr("File"), Holds::OnePath, Asking::tr("Optional"));
    file->browseFiles(Asking::tr("Choose the evidence"), {});
    form->ask(Asking::tr("Attach"), [=] {
        const Attachment attachment{rung->currentData().toInt(), typedIn(*shown), file->value(),
                                    userName()};
        if (attachment.description.empty())
            return form->complain(Asking::tr("Say what the evidence shows."));
        form->change([=](FindingStore& store) { attachEvidence(store, id, attachment); });
    });
}

void askToMerge(FindingBook& book, QWidget* parent)
{
    const std::vector<FindingId> ids = book.chosen();
    askToConfirm(
        parent,
        {Asking::tr("Merge Findings"),
         Asking::tr("Merge %1 into %2?").arg(labelsText(ids), labelText(std::ranges::min(ids))),
         Asking::tr("It takes their inputs and notes, and stays one through later triages."),
         Asking::tr("Merge")},
        [&book, ids] { book.change([ids](FindingStore& store) { mergeFindings(store, ids); }); });
}

void askToSplit(FindingBook& book, QWidget* parent)
{
    const FindingId id = book.current()->id;
    auto* form = new FindingForm(book, parent, Asking::tr("Split %1").arg(labelText(id)),
                                 Asking::tr("The inputs that you choose become a finding of their "
                                            "own, and stay apart through later triages."));
    auto* list = new QListWidget;
    list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    for (const FindingInput& input : book.current()->inputs)
        (new QListWidgetItem(inputText(input), list))
            ->setData(Qt::UserRole, toQString(input.sha256));
    form->addField(Asking::tr("Inputs to move"), list);
    form->ask(Asking::tr("Split"), [=] {
        std::vector<std::string> digests;
        for (const QListWidgetItem* item : list->selectedItems())
            digests.push_back(item->data(Qt::UserRole).toString().toStdString());
        if (digests.empty() || std::ssize(digests) == list->count())
            return form->complain(Asking::tr("Choose some of the inputs, but not all."));
        form->change([=](FindingStore& store) { splitFinding(store, id, digests); });
    });
}

void askForIgnoredFrames(FindingBook& book, QWidget* parent)
{
    auto* form = new FindingForm(
        book, parent, Asking::tr("Frames to Ignore"),
        Asking::tr("Grouping looks past these to their callers. Name one function or source file "
                   "a line; * stands for anything. The project's crashes are grouped again."));
    QPlainTextEdit* field = form->addText(Asking::tr("Frames"), {});
    for (const std::string& frame : book.records().ignored)
        field->appendPlainText(toQString(frame));
    form->ask(Asking::tr("Group again"), [=] {
        IgnoredFrames frames;
        for (const QString& line : field->toPlainText().split('\n')) {
            const std::string frame = line.trimmed().toStdString();
            if (!frame.empty() && std::ranges::count(frames, frame) == 0)
                frames.push_back(frame);
        }
        form->change([frames](FindingStore& store) { ignoreFrames(store, frames); });
    });
}

void askForKnownBugs(FindingBook& book, QWidget* parent)
{
    const auto take = [&book](const std::vector<Path>& files) {
        const auto count = std::make_shared<std::size_t>();
        book.change(
            [files, count](FindingStore& store) {
                for (const Path& file : files)
                    *count = importKnownBugs(store, file);
            },
            [&book, count] {
                Q_EMIT book.announced(Asking::tr("Known bugs on the list: %L1.").arg(*count));
            });
    };
    askForFiles(parent, Asking::tr("Import Known Bugs"), {}, take);
}

void askToRecheck(FindingBook& book, QWidget* parent)
{
    auto* form = new FindingForm(
        book, parent, Asking::tr("Re-check Findings"),
        Asking::tr("Runs their inputs on new sources, to see which are fixed. No status changes."));
    WordsField* root = form->addWords(Asking::tr("Sources"), Holds::OnePath,
                                      Asking::tr("The library's own, as they are now"));
    root->browseFolders(Asking::tr("Choose another checkout"));
    const std::vector<FindingId> ids = book.chosen();
    auto* onlyChosen = new QCheckBox(Asking::tr("Only %1").arg(labelsText(ids)));
    auto* device = new RunOnBox(book.session(), std::not_fn(namesCluster));
    form->addField(Asking::tr("Run on"), device);
    form->addField({}, onlyChosen);
    form->ask(Asking::tr("Re-check"), [=, &session = book.session()] {
        form->start(recheckJob({onlyChosen->isChecked() ? ids : std::vector<FindingId>(),
                                root->value(),
                                {.project = session.projectFolder(), .device = device->device()}},
                               session.backends()));
    });
}

void askToBisect(FindingBook& book, QWidget* parent)
{
    const FindingId id = book.current()->id;
    auto* form = new FindingForm(
        book, parent, Asking::tr("Bisect %1").arg(labelText(id)),
        Asking::tr("Finds the commit that brought it in. Your repository is only read."));
    WordsField* good =
        form->addWords(Asking::tr("Good revision"), Holds::Text, Asking::tr("Assay looks for one"));
    WordsField* bad =
        form->addWords(Asking::tr("Bad revision"), Holds::Text, toQString(BisectRequest().bad));
    WordsField* root = form->addWords(Asking::tr("Checkout"), Holds::OnePath,
                                      Asking::tr("The library's own folder"));
    root->browseFolders(Asking::tr("Choose a checkout with the history"));
    form->ask(Asking::tr("Bisect"), [=, &session = book.session()] {
        BisectRequest request{.finding = id,
                              .good = good->value(),
                              .root = root->value(),
                              .options = {session.projectFolder()}};
        if (!bad->value().empty())
            request.bad = bad->value();
        form->start(bisectJob(request, session.backends()));
    });
}

} // namespace assay::ui
