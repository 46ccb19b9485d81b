#include "ui/target/machine_page.h"

#include "ui/theme/looks.h"
#include "ui/theme/wording.h"
#include "ui/widgets/empty_state.h"

#include <QGridLayout>

namespace assay::ui {
namespace {

QString headlineOf(const Diagnosis& diagnosis)
{
    return diagnosis.canCertify() ? MachinePage::tr("This machine can certify harnesses")
                                  : MachinePage::tr("A required tool is missing");
}

Look lookOf(const ToolStatus& tool)
{
    if (tool.present)
        return ui::lookOf(Outcome::Pass);
    return tool.required ? ui::lookOf(Outcome::Fail) : ui::lookOf(Severity::Warn);
}

QString detailOf(const ToolStatus& tool)
{
    if (tool.present)
        return shortPath(tool.path);
    const QString cost = translated(tool.costIfAbsent);
    return tool.package.empty()
               ? cost
               : MachinePage::tr("%1 Debian package: %2.").arg(cost, toQString(tool.package));
}

Card* makeTools(const QString& caption, const Diagnosis& diagnosis, bool required)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(spacing::normal);
    grid->setVerticalSpacing(spacing::normal);
    grid->setColumnStretch(1, 2);
    grid->setColumnStretch(2, 3);
    grid->setColumnStretch(3, 4);
    for (const ToolStatus& tool : diagnosis.tools) {
        if (tool.required != required)
            continue;
        const int row = grid->count() / grid->columnCount();
        const QString found =
            tool.version.empty() ? MachinePage::tr("works") : toQString(tool.version);
        grid->addWidget(new IconLabel(lookOf(tool).icon()), row, 0, Qt::AlignTop);
        grid->addWidget(makeParagraph(toQString(tool.name)), row, 1, Qt::AlignTop);
        grid->addWidget(makeParagraph(tool.present ? found : MachinePage::tr("missing")), row, 2,
                        Qt::AlignTop);
        grid->addWidget(makeParagraph(detailOf(tool), TextStyle::Muted), row, 3, Qt::AlignTop);
    }
    auto* card = new Card(caption);
    card->add(grid);
    return card;
}

} // namespace

MachinePage::MachinePage(Session& session) : Sheet(tr("This machine")), m_session(session)
{
    connect(&session.jobs(), &Jobs::ended, this, [this](JobId id) {
        if (id != m_job)
            return;
        if (m_session.jobs().status(id).state == JobState::Finished)
            return showDiagnosis(*m_diagnosis);
        auto* stopped = new EmptyState("machine", tr("The tools were not checked"),
                                       m_session.jobs().status(id).stage);
        stopped->addButton(tr("Check again"), [this] { probe(); });
        setContent(makeColumn({stopped}));
    });
}

void MachinePage::showEvent(QShowEvent* event)
{
    Sheet::showEvent(event);
    if (!m_job)
        probe();
}

void MachinePage::probe()
{
    setContent(makeColumn({new EmptyState("machine", tr("Checking this machine"),
                                          tr("Each tool is found, and then tried."))}));
    m_diagnosis = std::make_shared<Diagnosis>();
    m_job = m_session.jobs().start(
        {tr("Check this machine"),
         {{"assay", "doctor"}},
         [diagnosis = m_diagnosis, backends = m_session.backends()](const Job& job) {
             *diagnosis = doctor(backends, job);
             return headlineOf(*diagnosis);
         }});
}

void MachinePage::showDiagnosis(const Diagnosis& diagnosis)
{
    QHBoxLayout* headline =
        makeItem(ui::lookOf(diagnosis.canCertify() ? Outcome::Pass : Outcome::Fail).icon(),
                 headlineOf(diagnosis), toQString(diagnosis.platform), TextStyle::Strong);
    headline->addWidget(makeButton(tr("Check again"), [this] { probe(); }));
    setContent(makeColumn({widgetOf(headline), makeTools(tr("Required"), diagnosis, true),
                           makeTools(tr("Optional"), diagnosis, false), nullptr},
                          spacing::wide, spacing::wide));
}

} // namespace assay::ui
