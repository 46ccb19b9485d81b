#include "ui/window/opener.h"

#include "engine/jvm/jvm_backends.h"
#include "ui/session/job_specs.h"
#include "ui/session/places.h"
#include "ui/session/session.h"
#include "ui/target/target_guess.h"
#include "ui/theme/wording.h"
#include "ui/widgets/file_dialogs.h"

namespace assay::ui {
namespace {

struct Sorted {
    std::optional<Path> project;
    std::vector<Path> plans;
    std::optional<Path> patch;
    std::optional<TargetRequest> target;
};

Sorted sortByKind(const std::vector<Path>& paths)
{
    Sorted sorted;
    std::vector<Path> targetParts;
    for (const Path& path : paths) {
        if (isProject(path))
            sorted.project = path;
        else if (path.extension() == ".patch" || path.extension() == ".diff")
            sorted.patch = absolutePath(path);
        else if (isPartOfTarget(path))
            targetParts.push_back(absolutePath(path));
        else
            sorted.plans.push_back(path);
    }
    if (!targetParts.empty())
        sorted.target = guessTarget(targetParts);
    return sorted;
}

} // namespace

Opener::Opener(Session& session, UnpackExample unpackExample, QWidget* window)
    : m_session(session), m_unpackExample(std::move(unpackExample)), m_window(window)
{
    connect(&session.navigation(), &Navigation::newTargetRequested, this,
            [this] { askForTarget(); });
    connect(&session.navigation(), &Navigation::editTargetRequested, this,
            &Opener::askToEditTarget);
    for (const auto signal : {&Session::targetsChanged, &Session::targetChanged})
        connect(&session, signal, this, [this] { m_unstored.reset(); });
}

void Opener::askForTarget()
{
    const bool retry = m_unstored && !isUnstoredAnEdit();
    showTargetDialog(TargetDialog::Purpose::New, retry ? *m_unstored : TargetRequest());
}

void Opener::askToEditTarget()
{
    const StoredTarget* stored = m_session.target();
    if (!stored)
        return askForTarget();
    TargetRequest request = isUnstoredAnEdit() ? *m_unstored : stored->request;
    if (isJvm(stored->target) && !isUnstoredAnEdit() &&
        (request.sources.empty() || !request.headers.empty())) {
        // The command takes one class path, and Assay has since found which part is the library.
        request.sources = stored->target.sources;
        request.classPath = stored->target.linkLibs;
    }
    request.name = stored->target.name;
    showTargetDialog(TargetDialog::Purpose::Edit, request);
}

bool Opener::isUnstoredAnEdit() const
{
    const StoredTarget* stored = m_session.target();
    return m_unstored && stored && nameOf(*m_unstored) == toQString(stored->target.name);
}

void Opener::showTargetDialog(TargetDialog::Purpose purpose, const TargetRequest& request)
{
    auto* dialog = new TargetDialog(m_session, purpose, request, m_window);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { proposeIn(dialog->projectFolder(), dialog->request()); });
    dialog->open();
}

void Opener::askForProject()
{
    askForFolder(m_window, tr("Open Project"), [this](const Path& folder) { openProject(folder); });
}

void Opener::askForPlan()
{
    askForFiles(m_window, tr("Open Plan"), tr("Plans (*.json)"),
                [this](const std::vector<Path>& files) { open(files); });
}

void Opener::open(const std::vector<Path>& paths)
{
    m_session.background().run(
        this, [paths] { return sortByKind(paths); },
        [this](const Sorted& sorted) {
            const auto openTheRest = [this, sorted] {
                for (const Path& plan : sorted.plans)
                    m_session.openPlanFile(plan);
                if (sorted.patch)
                    Q_EMIT m_session.navigation().patchRequested(*sorted.patch);
                else if (sorted.target)
                    showTargetDialog(TargetDialog::Purpose::New, *sorted.target);
            };
            if (sorted.project)
                m_session.openProject(*sorted.project, OpenMode::Existing, openTheRest);
            else
                openTheRest();
        });
}

void Opener::openProject(const Path& folder)
{
    m_session.openProject(folder, OpenMode::Existing);
}

void Opener::openExample()
{
    const Path folder = dataFolder() / "example";
    m_session.background().run(
        this, [unpack = m_unpackExample, folder] { return unpack(folder / "library"); },
        [this, folder](const TargetRequest& request) {
            m_session.openProject(folder / toPath(nameOf(request)), OpenMode::CreateIfMissing,
                                  [this, request] {
                                      if (m_session.targets().empty())
                                          m_session.propose(request);
                                  });
        });
}

void Opener::proposeIn(const Path& project, const TargetRequest& request)
{
    m_session.openProject(project, OpenMode::CreateIfMissing, [this, request] {
        m_unstored = request;
        m_session.propose(request);
    });
}

} // namespace assay::ui
