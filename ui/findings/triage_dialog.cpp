#include "ui/findings/triage_dialog.h"

#include "engine/jvm/jvm_backends.h"
#include "engine/target/source_folder.h"
#include "ui/devices/run_on_box.h"
#include "ui/findings/finding_jobs.h"
#include "ui/findings/finding_words.h"
#include "ui/session/places.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace assay::ui {
namespace {

using Holds = WordsField::Holds;

constexpr int secondsInMinute = 60;
constexpr int longestTimeout = 24 * 60 * secondsInMinute;
constexpr int longestCampaign = 365 * 24 * 60; // minutes

// At 0 it is not given.
QSpinBox* addDuration(FindingForm& form, const QString& name, int most, const QString& unit,
                      const QString& whenNotGiven)
{
    auto* box = new QSpinBox;
    box->setRange(0, most);
    box->setSuffix(unit);
    box->setSpecialValueText(whenNotGiven);
    form.addField(name, box);
    return box;
}

QString sourcesHint(const StoredTarget* target)
{
    if (target == nullptr)
        return FindingWords::tr("Of the library, for a harness source");
    return FindingWords::tr("For a harness source; by default those of %1, with its flags")
        .arg(toQString(target->target.name));
}

QString whatIsMissingFrom(const TriageRequest& request)
{
    if (request.inputs.empty() && request.pastedLog.empty())
        return FindingWords::tr("Choose crashing files or a folder of them, or paste a log.");
    if (!request.inputs.empty() && request.subject.empty())
        return FindingWords::tr("Choose the plan, harness source or fuzzer that they crash.");
    return {};
}

} // namespace

TriageDialog::TriageDialog(FindingBook& book, QWidget* parent, std::function<void()> started)
    : FindingForm(book, parent, FindingWords::tr("Triage Crashes"),
                  FindingWords::tr("Assay replays the crashes, groups them by cause, and minimises "
                                   "and judges each group. Your files are only read.")),
      m_findings(book),
      m_started(std::move(started)),
      m_crashes(addWords(FindingWords::tr("Crashes"), Holds::Paths,
                         FindingWords::tr("Files, or a folder such as libFuzzer's or AFL++'s"))),
      m_subject(addWords(FindingWords::tr("They crash"), Holds::OnePath,
                         FindingWords::tr("A plan, a harness source or a built fuzzer"))),
      m_sources(addWords(FindingWords::tr("Sources"), Holds::Paths,
                         sourcesHint(book.session().target()))),
      m_arguments(addWords(FindingWords::tr("Arguments"), Holds::Words,
                           FindingWords::tr("For a built program; @@ is the input's file"))),
      m_sanitizers(addWords(FindingWords::tr("Sanitizers"), Holds::Words,
                            FindingWords::tr("The plan's, or address undefined"))),
      m_timeout(addDuration(*this, FindingWords::tr("Timeout"), longestTimeout,
                            FindingWords::tr(" s"), FindingWords::tr("The plan's, or 10 s"))),
      m_campaign(addDuration(*this, FindingWords::tr("Fuzzed for"), longestCampaign,
                             FindingWords::tr(" min"),
                             FindingWords::tr("Not known, so A4 Capacity does not run"))),
      m_log(addText(FindingWords::tr("Or a log"),
                    FindingWords::tr("Paste what a sanitizer, valgrind or the JVM printed"))),
      m_device(new RunOnBox(book.session())),
      m_groupOnly(new QCheckBox(FindingWords::tr("Only group them, and judge later")))
{
    m_crashes->browseFiles(FindingWords::tr("Choose crashing files"), {})
        .browseFolders(FindingWords::tr("Choose a folder of crashes"));
    m_subject->browseFiles(FindingWords::tr("Choose what they crash"), {});
    m_sources->browseFiles(FindingWords::tr("Choose the library's sources"), {})
        .browseFolders(FindingWords::tr("Choose the library's folder"));
    m_log->setLineWrapMode(QPlainTextEdit::NoWrap);
    addField(FindingWords::tr("Run on"), m_device);
    addField({}, m_groupOnly);
    if (const StoredTarget* chosen = book.session().target(); chosen && isJvm(chosen->target)) {
        showFields({m_arguments, m_sanitizers}, false);
        m_subject->line().setPlaceholderText(
            FindingWords::tr("A plan, or a Jazzer harness's source or class file"));
    }
    ask(FindingWords::tr("Start triage"), [this] { submit(); });
}

void TriageDialog::addCrashes(const std::vector<Path>& paths)
{
    m_crashes->add({paths.begin(), paths.end()});
    m_subject->setFocus();
}

void TriageDialog::focusOnLog()
{
    m_log->setFocus();
}

TriageRequest TriageDialog::request() const
{
    const std::vector<std::string> crashes = m_crashes->values();
    TriageRequest request{
        .subject = m_subject->value(),
        .arguments = m_arguments->values(),
        .inputs = {crashes.begin(), crashes.end()},
        .pastedLog = m_log->toPlainText().trimmed().toStdString(),
        .options = {.project = m_findings.session().projectFolder(), .device = m_device->device()},
        .sanitizers = m_sanitizers->values(),
        .groupOnly = m_groupOnly->isChecked()};
    if (m_timeout->value() > 0)
        request.timeoutSeconds = m_timeout->value();
    if (m_campaign->value() > 0)
        request.campaignSeconds = m_campaign->value() * secondsInMinute;
    // A plan names its own library, and a built program has it inside.
    const StoredTarget* chosen = m_findings.session().target();
    request.target.sources = m_sources->values();
    if (request.target.sources.empty() && chosen &&
        (isSourceFile(request.subject) || isJavaFile(request.subject)))
        request.target = chosen->request;
    return request;
}

void TriageDialog::submit()
{
    TriageRequest wanted = request();
    if (const QString missing = whatIsMissingFrom(wanted); !missing.isEmpty())
        return complain(missing);
    Session& session = m_findings.session();
    if (!session.project())
        wanted.options.project = defaultProjectFolder(
            wanted.subject.empty() ? QString("crashes") : pathText(wanted.subject.stem()));
    session.openProject(wanted.options.project, OpenMode::CreateIfMissing,
                        [&book = m_findings, wanted, started = m_started] {
                            book.start(triageJob(wanted, book.session().backends()));
                            started();
                        });
    accept();
}

} // namespace assay::ui
