#include "ui/campaigns/inputs/inputs_dialog.h"

#include "ui/campaigns/inputs/inputs_page.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QTabWidget>

namespace assay::ui {

InputsDialog::InputsDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      m_session(session),
      m_target(session.target()->target),
      m_problem(new Banner),
      m_tabs(new QTabWidget),
      m_seeds(new InputsPage(tr("Seeds"), tr("New seed"))),
      m_entries(new InputsPage(tr("Dictionary"), tr("New entry")))
{
    constexpr QSize firstSize{980, 580};
    setWindowTitle(tr("Seeds and Dictionary of %1").arg(toQString(m_target.name)));
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptDrops(true);
    m_tabs->addTab(m_seeds, tr("Seeds"));
    m_tabs->addTab(m_entries, tr("Dictionary"));
    addControls();
    QLabel* purpose = makeParagraph(tr("Every trial of a new campaign on %1 starts from these. "
                                       "Campaigns that exist keep theirs.")
                                        .arg(toQString(m_target.name)),
                                    TextStyle::Muted);
    QVBoxLayout* column = makeColumn({purpose, m_problem, m_tabs}, spacing::wide);
    column->setStretchFactor(m_tabs, 1);
    column->addLayout(makeRow({nullptr, makeButton(tr("Close"), [this] { accept(); })}));
    setLayout(column);
    resize(firstSize);
    connect(&session, &Session::targetChanged, this, &QDialog::reject);
    change([](const AddedInputs&) {});
    show();
}

void InputsDialog::addControls()
{
    for (InputsPage* page : {m_seeds, m_entries}) {
        connect(page, &InputsPage::additionTyped, this,
                [this, page] { addTyped(*page, page == m_seeds); });
        connect(page, &InputsPage::removalRequested, this,
                [this](const std::vector<std::string>& ids) {
                    change([ids](const AddedInputs& added) { added.remove(ids); });
                });
    }
    m_seeds->addButton(makeButton(tr("Add files…"), [this] {
        askForFiles(this, tr("Choose seeds"), {},
                    [this](const std::vector<Path>& files) { addSeedFiles(files); });
    }));
    m_seeds->addButton(makeButton(tr("Add a folder…"), [this] {
        askForFolder(this, tr("Choose a folder of seeds"),
                     [this](const Path& folder) { addSeedFiles({folder}); });
    }));
    const auto addDictionaries = [this](const std::vector<Path>& files) {
        change([files](const AddedInputs& added) {
            for (const Path& file : files)
                added.addEntries(readDictionary(file));
        });
    };
    m_entries->addButton(makeButton(tr("Add a dictionary…"), [this, addDictionaries] {
        askForFiles(this, tr("Choose dictionaries"), tr("Dictionaries (*.dict)"), addDictionaries);
    }));
}

void InputsDialog::addTyped(InputsPage& page, bool asSeed)
{
    change(
        [typed = page.typing().text().toStdString(), asSeed](const AddedInputs& added) {
            const std::vector bytes{unescapedEntry(typed)};
            if (asSeed)
                added.addSeeds(bytes);
            else
                added.addEntries(bytes);
        },
        [&page] { page.typing().clear(); });
}

void InputsDialog::addSeedFiles(const std::vector<Path>& paths)
{
    m_tabs->setCurrentWidget(m_seeds);
    change([paths](const AddedInputs& added) { added.addSeedFiles(paths); });
}

void InputsDialog::change(Change work, std::function<void()> done)
{
    const auto changeAndRead = [work = std::move(work), target = m_target,
                                project = m_session.projectFolder()] {
        work(AddedInputs(project, target.name));
        return startingInputs(target, project);
    };
    const auto present = [this, done = std::move(done)](StartingInputs inputs) {
        m_problem->hide();
        m_tabs->setTabText(0, tr("Seeds (%L1)").arg(inputs.seeds.size()));
        m_tabs->setTabText(1, tr("Dictionary (%L1)").arg(inputs.entries.size()));
        m_seeds->setInputs(std::move(inputs.seeds));
        m_entries->setInputs(std::move(inputs.entries));
        if (done)
            done();
    };
    m_session.background().inOrder(this, changeAndRead, present, [this](const Error& error) {
        m_problem->say(lookOf(Severity::Block), translated(error.message()));
    });
}

void InputsDialog::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localPathsIn(*event->mimeData()).empty())
        event->acceptProposedAction();
}

void InputsDialog::dropEvent(QDropEvent* event)
{
    addSeedFiles(localPathsIn(*event->mimeData()));
    event->acceptProposedAction();
}

} // namespace assay::ui
