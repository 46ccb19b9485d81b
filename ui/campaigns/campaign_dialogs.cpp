#include "ui/campaigns/campaign_dialogs.h"

#include "ui/campaigns/campaign_book.h"
#include "ui/campaigns/campaign_words.h"
#include "ui/campaigns/setup/duration_field.h"
#include "ui/campaigns/setup/entry_dialogs.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/form_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>

namespace assay::ui {
namespace {

using Holds = WordsField::Holds;
using Words = CampaignWords;

OnError complainIn(FormDialog* form)
{
    return [form](const Error& error) {
        form->setEnabled(true);
        form->complain(translated(error.message()));
    };
}

class ComparisonDialog : public FormDialog {
public:
    ComparisonDialog(CampaignBook& book, QWidget* parent)
        : FormDialog(
              book.session(), parent, Words::tr("Compare Campaigns"),
              Words::tr("Targets of the same name are compared, and whatever differs between "
                        "the campaigns is listed. Other projects are only read.")),
          m_book(book),
          m_project(addWords(Words::tr("Add a project"), Holds::OnePath, Words::tr("Its folder"))),
          m_list(new QListWidget)
    {
        m_project->browseFolders(Words::tr("Choose a project"));
        m_list->setProperty("card", true);
        addField(Words::tr("Compare with"), m_list);
        connect(m_project, &WordsField::browsed, this, [this] { list(m_project->value()); });
        connect(&m_project->line(), &QLineEdit::editingFinished, this,
                [this] { list(m_project->value()); });
        list(book.place().project);
        for (const CampaignPlace& other : book.question().others)
            list(other.project);
        ask(Words::tr("Compare"), [this] { compare(); });
    }

private:
    static bool isSame(const CampaignPlace& left, const CampaignPlace& right)
    {
        return left.project == right.project && left.id == right.id;
    }

    void list(const Path& project)
    {
        if (project.empty())
            return;
        const auto read = [project, open = m_book.session().backends().openCampaigns] {
            return open(project, OpenMode::ReadOnly)->campaigns();
        };
        const auto take = [this, project](const std::vector<StoredCampaign>& campaigns) {
            if (campaigns.empty())
                complain(Words::tr("%1 has no campaign.").arg(shortPath(project)));
            for (const StoredCampaign& campaign : campaigns)
                add({project, campaign.id}, campaign);
        };
        m_book.session().background().run(this, read, take, complainIn(this));
    }

    void add(const CampaignPlace& place, const StoredCampaign& campaign)
    {
        const auto isIt = std::bind_front(isSame, place);
        if (isIt(m_book.place()) || std::ranges::any_of(m_places, isIt))
            return;
        m_places.push_back(place);
        const QStringList parts{pathText(place.project.filename()), titleOf(campaign),
                                shapeText(campaign.spec)};
        auto* item = new QListWidgetItem(parts.join(" · "), m_list);
        item->setCheckState(std::ranges::any_of(m_book.question().others, isIt) ? Qt::Checked
                                                                                : Qt::Unchecked);
    }

    void compare()
    {
        std::vector<CampaignPlace> others;
        for (int row = 0; row < m_list->count(); ++row) {
            if (m_list->item(row)->checkState() == Qt::Checked)
                others.push_back(m_places.at(row));
        }
        if (others.empty() && m_book.question().others.empty())
            return complain(Words::tr("Tick at least one campaign."));
        m_book.ask([&](CampaignQuestion& question) { question.others = others; });
        accept();
    }

    CampaignBook& m_book;
    WordsField* m_project;
    QListWidget* m_list;
    std::vector<CampaignPlace> m_places;
};

class ImportDialog : public FormDialog {
public:
    ImportDialog(CampaignBook& book, QWidget* parent, const CampaignOffers& offers)
        : FormDialog(book.session(), parent, Words::tr("Import a Fuzzer's Output"),
                     Words::tr("Assay rebuilds each folder's timeline from its files' times, and "
                               "measures it as a trial. Your files are only read.")),
          m_book(book),
          m_folders(addWords(Words::tr("Output folders"), Holds::Paths,
                             Words::tr("Of AFL++ or libFuzzer, one a trial"))),
          m_plan(new QComboBox),
          m_fuzzer(new QComboBox),
          m_cadence(new DurationField(Words::tr("Snapshot every"), CampaignSpec().snapshotSeconds))
    {
        m_folders->browseFolders(Words::tr("Choose an output folder"));
        m_plan->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (const OfferedPlan& plan : offers.plans)
            m_plan->addItem(toQString(plan.name));
        addField(Words::tr("They fuzzed"), m_plan);
        m_file = addWords(Words::tr("Or else"), Holds::OnePath,
                          Words::tr("A plan's file, or a harness for the chosen target"));
        m_file->browseFiles(Words::tr("Choose a harness or a plan"), {});
        m_fuzzer->addItem(Words::tr("As each folder shows"));
        for (const FuzzerDefinition& fuzzer : offers.fuzzers)
            m_fuzzer->addItem(toQString(fuzzer.title), toQString(fuzzer.name));
        addField(Words::tr("Fuzzer"), m_fuzzer);
        addField(m_cadence->accessibleName(), m_cadence);
        connect(m_file, &WordsField::changed, this,
                [this] { m_plan->setEnabled(m_file->value().empty()); });
        ask(Words::tr("Import"), [this] { submit(); });
    }

private:
    void submit()
    {
        const std::vector<std::string> folders = m_folders->values();
        CampaignTarget target{m_plan->currentText().toStdString(), m_file->value()};
        if (!target.file.empty())
            target.name = Path(target.file).stem().stem().string();
        if (folders.empty() || target.name.empty())
            return complain(Words::tr("Choose an output folder, and what was fuzzed."));
        Session& session = m_book.session();
        lendLibrary(target, session);
        setEnabled(false);
        session.background().run(
            this,
            [target, folders, backends = session.backends(),
             fuzzer = m_fuzzer->currentData().toString().toStdString()] {
                return replaySpec(target, {folders.begin(), folders.end()}, fuzzer, backends);
            },
            [this, &session](CampaignSpec spec) {
                spec.snapshotSeconds = m_cadence->seconds();
                m_book.start(
                    {{std::move(spec)}, {session.projectFolder()}}, this, [this] { accept(); },
                    complainIn(this));
            },
            complainIn(this));
    }

    CampaignBook& m_book;
    WordsField* m_folders;
    QComboBox* m_plan;
    WordsField* m_file = nullptr;
    QComboBox* m_fuzzer;
    DurationField* m_cadence;
};

} // namespace

void askToExtend(CampaignBook& book, QWidget* parent, std::function<void(double)> extend)
{
    const double seconds = book.status()->campaign.spec.seconds;
    auto* form = new FormDialog(
        book.session(), parent, Words::tr("Extend the Campaign"),
        Words::tr("Each trial has %1 now. It goes on from its own corpus, even if it is "
                  "finished or stopped.")
            .arg(spanText(seconds)));
    auto* more = new DurationField(Words::tr("More time"), seconds);
    form->addField(more->accessibleName(), more);
    form->ask(Words::tr("Extend and run"), [form, more, extend = std::move(extend)] {
        if (more->seconds() <= 0)
            return form->complain(Words::tr("Give it some more time."));
        extend(more->seconds());
        form->accept();
    });
}

void askToImport(CampaignBook& book, QWidget* parent, const CampaignOffers& offers)
{
    new ImportDialog(book, parent, offers);
}

void askToCompareWith(CampaignBook& book, QWidget* parent)
{
    new ComparisonDialog(book, parent);
}

} // namespace assay::ui
