#include "ui/certificate/export_actions.h"

#include "engine/export/certificate_report.h"
#include "engine/project/file_name.h"
#include "ui/reports/pdf.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/actions.h"

namespace assay::ui {
namespace {

constexpr int certificateSection = 10; // of the File menu

struct ExportChoice {
    const char* id;
    QString text;
    std::optional<ExportFormat> format;
    const char* ending;
};

std::vector<ExportChoice> exportChoices()
{
    using enum ExportFormat;
    return {{"save", ExportActions::tr("Export &Certificate as JSON…"), Json, ".certificate.json"},
            {"html", ExportActions::tr("Export Report as HTML…"), Html, ".html"},
            {"pdf", ExportActions::tr("Export Report as PDF…"), std::nullopt, ".pdf"},
            {"markdown", ExportActions::tr("Export Report as Markdown…"), Markdown, ".md"},
            {"csv", ExportActions::tr("Export Tables as CSV…"), Csv, ".csv"},
            {"bundle", ExportActions::tr("Export a Bundle That Builds…"), Bundle, "-bundle"},
            {"ossFuzz", ExportActions::tr("Export a Folder for OSS-Fuzz…"), OssFuzz, "-oss-fuzz"}};
}

ExportResult exportPdf(const ExportRequest& request, const Backends& backends, const Job& job)
{
    const ExportSubject subject = findExportSubject(request, backends, job);
    writeExportFile(request.output, pdfOf(reportOn(subject)), subject.madeFrom);
    return {.files = {request.output}, .warnings = warningsOn(subject)};
}

QString accountOf(const ExportResult& result, const Path& output)
{
    QStringList sentences{ExportActions::tr("Exported to %1.").arg(shortPath(output))};
    for (const Message& warning : result.warnings)
        sentences << translated(warning);
    return sentences.join(' ');
}

} // namespace

ExportActions::ExportActions(Session& session, Actions& actions, QWidget* parent)
    : QObject(parent), m_session(session), m_parent(parent)
{
    for (const ExportChoice& choice : exportChoices()) {
        const Menu menu = choice.format == ExportFormat::Json ? Menu::File : Menu::PaletteOnly;
        m_actions << actions.add({QString("certificate.") + choice.id,
                                  choice.text,
                                  menu,
                                  certificateSection,
                                  {},
                                  "export"},
                                 this, [this, choice] { ask(choice.format, choice.ending); });
    }
    setCertificate({}, {});
    connect(&session.jobs(), &Jobs::ended, this, [this](JobId id) {
        const auto ours = m_results.extract(id);
        const JobStatus& status = m_session.jobs().status(id);
        if (ours && status.state == JobState::Finished)
            Q_EMIT exported(status.stage, !ours.mapped()->warnings.empty());
    });
}

void ExportActions::setCertificate(const Path& file, const std::string& name)
{
    m_file = file;
    m_name = name;
    for (QAction* action : m_actions)
        action->setEnabled(!file.empty());
}

void ExportActions::ask(std::optional<ExportFormat> format, const QString& ending)
{
    // So that an edit which has made the certificate stale is in the project by then.
    Q_EMIT m_session.saveRequested();
    askWhereToSave(m_parent, format && isFolder(*format) ? tr("Name the Folder") : tr("Export"),
                   toQString(safeFileName(m_name)) + ending,
                   [this, format, source = m_file](const Path& output) {
                       m_session.background().inOrder(
                           this, [] {}, [=, this] { start(format, source, output); });
                   });
}

void ExportActions::start(std::optional<ExportFormat> format, const Path& source,
                          const Path& output)
{
    const ExportRequest request{source, format.value_or(ExportFormat::Html), output};
    const auto result = std::make_shared<ExportResult>();
    JobSpec spec{tr("Export %1").arg(pathText(output.filename()))};
    if (format)
        spec.commands = {commandFor(request)};
    spec.work = [request, result, write = format ? exportCertificate : exportPdf,
                 backends = m_session.backends()](const Job& job) {
        return accountOf(*result = write(request, backends, job), request.output);
    };
    m_results[m_session.jobs().start(std::move(spec))] = result;
}

} // namespace assay::ui
