#include "ui/patch/patch_dialog.h"

#include "ui/patch/patch_book.h"
#include "ui/patch/patch_words.h"
#include "ui/session/job_specs.h"
#include "ui/session/places.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/fields.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

namespace assay::ui {
namespace {

using Holds = WordsField::Holds;

constexpr std::string_view betweenRevisions = "..";
constexpr int mostOfAnything = 10'000;

} // namespace

PatchDialog::PatchDialog(PatchBook& book, QWidget* parent)
    : FormDialog(book.session(), parent, PatchWords::tr("Check a Patch"),
                 PatchWords::tr("Assay looks for inputs that fault in the code around the patch, "
                                "and then replays and fuzzes a patched copy. Your files are only "
                                "read.")),
      m_book(book)
{
    addPatchFields();
    addLibraryFields();
    addLimitFields();
    m_useModel = new QCheckBox(PatchWords::tr("Ask a language model for plans too"));
    m_useModel->setAccessibleName(m_useModel->text());
    addField({}, m_useModel);
    m_model.emplace(*this);

    const StoredTarget* chosen = book.session().target();
    present(book.lastRequest().value_or(
        PatchRequest{.root = {}, .target = chosen ? chosen->request : TargetRequest()}));
    for (QComboBox* choice : {m_kind, m_library})
        connect(choice, &QComboBox::currentIndexChanged, this, [this] { followChoices(); });
    connect(m_useModel, &QCheckBox::toggled, this, [this] { followChoices(); });
    connect(m_library, &QComboBox::currentIndexChanged, this, [this] { suggestRoot(); });
    followChoices();
    if (m_root->value().empty())
        suggestRoot();
    ask(PatchWords::tr("Start the check"), [this] { submit(); });
    (isOfRevisions() ? m_old : m_file)->setFocus();
}

void PatchDialog::addPatchFields()
{
    m_kind = new QComboBox;
    m_kind->addItems({PatchWords::tr("A diff file"), PatchWords::tr("Two git revisions")});
    addField(PatchWords::tr("The patch is"), m_kind);
    m_file = addWords(PatchWords::tr("Diff file"), Holds::OnePath,
                      PatchWords::tr("A unified diff, as git diff or git format-patch writes it"));
    m_file->browseFiles(PatchWords::tr("Choose the patch"),
                        PatchWords::tr("Patches (*.patch *.diff)"));
    m_old = addWords(PatchWords::tr("Revision before"), Holds::Text,
                     PatchWords::tr("For example: HEAD~1"));
    m_new = addWords(PatchWords::tr("Revision after"), Holds::Text,
                     PatchWords::tr("For example: HEAD"));
    m_root = addWords(PatchWords::tr("Root"), Holds::OnePath,
                      PatchWords::tr("The folder that the patch's paths start from"));
    m_root->browseFolders(PatchWords::tr("Choose the root"));
    m_applied = new QCheckBox(PatchWords::tr("The root has the patch already"));
    addField({}, m_applied);
}

void PatchDialog::addLibraryFields()
{
    m_library = new QComboBox;
    for (const StoredTarget& stored : m_book.session().targets()) {
        if (stored.target.program)
            continue;
        m_libraries.push_back(stored.request);
        m_library->addItem(toQString(stored.target.name));
    }
    m_library->addItem(PatchWords::tr("The one with these files"));
    addField(PatchWords::tr("Library"), m_library);
    m_headers = addWords(PatchWords::tr("Headers"), Holds::Paths,
                         PatchWords::tr("The public headers; none for Java"));
    m_headers->browseFiles(PatchWords::tr("Add headers"), {});
    m_sources = addWords(PatchWords::tr("Sources"), Holds::Paths,
                         PatchWords::tr("C, C++ or Java files under the root, or folders of them"));
    m_sources->browseFiles(PatchWords::tr("Add source files"), {})
        .browseFolders(PatchWords::tr("Add a source folder"));
    m_reproducer = addWords(PatchWords::tr("Reproducer"), Holds::OnePath,
                            PatchWords::tr("Optional: an input that has the fault"));
    m_reproducer->browseFiles(PatchWords::tr("Choose the reproducer"), {});
    m_harness = addWords(PatchWords::tr("Its harness"), Holds::OnePath,
                         PatchWords::tr("Optional: the source or plan that takes it"));
    m_harness->browseFiles(PatchWords::tr("Choose the harness"), {});
}

void PatchDialog::addLimitFields()
{
    m_budget = makeSecondsBox(1);
    m_wanted = makeCountBox(1, 1, mostOfAnything);
    m_attempts = makeCountBox(1, 1, mostOfAnything);
    m_functions = makeCountBox(1, 1, mostOfAnything);
    m_depth = makeCountBox(0, 0, mostOfAnything);
    m_budget->setToolTip(PatchWords::tr("For everything, reading and building included"));
    m_wanted->setToolTip(PatchWords::tr("That fault in the region before the patch"));
    m_depth->setToolTip(PatchWords::tr("What a touched function calls itself is at depth 1"));
    addField(PatchWords::tr("Budget"), m_budget);
    addFields({{PatchWords::tr("Harnesses wanted"), m_wanted},
               {PatchWords::tr("Most attempts"), m_attempts}});
    addFields({{PatchWords::tr("Region's functions"), m_functions},
               {PatchWords::tr("Region's depth"), m_depth}});
}

void PatchDialog::present(const PatchRequest& request)
{
    const std::size_t dots = request.patch.find(betweenRevisions);
    if (Path(request.patch).is_absolute() || dots == std::string::npos) {
        m_file->add({request.patch});
    } else {
        m_kind->setCurrentIndex(1);
        m_old->add({request.patch.substr(0, dots)});
        m_new->add({request.patch.substr(dots + betweenRevisions.size())});
    }
    m_root->add({request.root});
    m_applied->setChecked(request.isApplied);
    m_library->setCurrentIndex(
        static_cast<int>(std::ranges::find(m_libraries, request.target) - m_libraries.begin()));
    if (namesOwnFiles()) {
        m_headers->add(request.target.headers);
        m_sources->add(request.target.sources);
    }
    m_reproducer->add({request.reproducer});
    m_harness->add({request.harness});
    m_budget->setValue(static_cast<int>(request.budgetSeconds));
    m_wanted->setValue(request.wanted);
    m_attempts->setValue(request.attempts);
    m_functions->setValue(request.region.functions);
    m_depth->setValue(request.region.depth);
}

void PatchDialog::setPatchFile(const Path& file)
{
    m_kind->setCurrentIndex(0);
    m_file->add({file});
}

bool PatchDialog::isOfRevisions() const
{
    return m_kind->currentIndex() == 1;
}

bool PatchDialog::namesOwnFiles() const
{
    return m_library->currentIndex() == std::ssize(m_libraries);
}

void PatchDialog::followChoices()
{
    showFields({m_file, m_applied}, !isOfRevisions());
    showFields({m_old, m_new}, isOfRevisions());
    showFields({m_library}, !m_libraries.empty());
    showFields({m_headers, m_sources}, namesOwnFiles());
    m_model->setShown(m_useModel->isChecked());
}

void PatchDialog::suggestRoot()
{
    Session& session = m_book.session();
    const auto stored = std::ranges::find(session.targets(), library(), &StoredTarget::request);
    if (stored == session.targets().end())
        return;
    session.background().run(
        this, [folder = folderAround(stored->target)] { return checkoutAround(folder); },
        [this, before = m_root->value()](const Path& root) {
            if (m_root->value() == before)
                m_root->add({root});
        });
}

TargetRequest PatchDialog::library() const
{
    if (!namesOwnFiles())
        return m_libraries.at(static_cast<std::size_t>(m_library->currentIndex()));
    TargetRequest own{.headers = m_headers->values(), .sources = m_sources->values()};
    if (own.headers.empty())
        own.language = Language::Jvm;
    return own;
}

PatchRequest PatchDialog::request() const
{
    PatchRequest request{.patch = isOfRevisions()
                                      ? m_old->value().append(betweenRevisions) + m_new->value()
                                      : m_file->value(),
                         .root = m_root->value(),
                         .isApplied = !isOfRevisions() && m_applied->isChecked(),
                         .target = library(),
                         .reproducer = m_reproducer->value(),
                         .harness = m_harness->value(),
                         .options = {m_book.session().projectFolder()},
                         .budgetSeconds = static_cast<double>(m_budget->value()),
                         .region = {m_functions->value(), m_depth->value()},
                         .wanted = m_wanted->value(),
                         .attempts = m_attempts->value()};
    if (!m_book.session().project())
        request.options.project = defaultProjectFolder(pathText(request.root.filename()));
    if (m_useModel->isChecked())
        request.model = m_model->settings();
    return request;
}

QString PatchDialog::whatIsMissing() const
{
    if (isOfRevisions() && (m_old->value().empty() || m_new->value().empty()))
        return PatchWords::tr("Name the revision before the patch, and the one after it.");
    if (!isOfRevisions() && m_file->value().empty())
        return PatchWords::tr("Choose the diff file.");
    if (m_root->value().empty())
        return PatchWords::tr("Choose the root, which the patch's paths start from.");
    if (namesOwnFiles() && m_sources->values().empty())
        return PatchWords::tr("Name the library's sources, which are built before and after.");
    return m_useModel->isChecked() ? m_model->whatIsMissing() : QString();
}

void PatchDialog::submit()
{
    if (const QString missing = whatIsMissing(); !missing.isEmpty())
        return complain(missing);
    m_book.start(request());
    accept();
}

} // namespace assay::ui
