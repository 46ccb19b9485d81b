#include "ui/campaigns/saturation_dialog.h"

#include "model/file/shell_words.h"
#include "ui/campaigns/setup/stopping_fields.h"
#include "ui/charts/section_view.h"
#include "ui/session/session.h"
#include "ui/target/words_field.h"
#include "ui/theme/wording.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/sheet.h"

#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>

namespace assay::ui {
namespace {

std::vector<Path> pathsIn(const WordsField& field)
{
    const std::vector<std::string> values = field.values();
    return {values.begin(), values.end()};
}

} // namespace

SaturationDialog::SaturationDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      m_session(session),
      m_files(new WordsField(WordsField::Holds::Paths,
                             tr("CSV files in the published form, or folders of them"))),
      m_plotData(
          new WordsField(WordsField::Holds::Paths, tr("Optional: AFL++'s plot_data, one a trial"))),
      m_bugTimes(
          new WordsField(WordsField::Holds::Paths,
                         tr("Optional: when each bug was found, in seconds; one file a trial"))),
      m_fuzzer(new QComboBox),
      m_problem(new Banner),
      m_rules(new TriedRules),
      m_section(new SectionView(session)),
      m_asking(session.background(), this)
{
    constexpr QSize firstSize{980, 740};
    setWindowTitle(tr("Stopping Rules on Recorded Trials"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* fields = new QFormLayout;
    for (const auto& [name, field] :
         {std::pair(tr("Trials"), m_files), std::pair(tr("Crashes"), m_plotData),
          std::pair(tr("Bugs"), m_bugTimes)}) {
        field->line().setAccessibleName(name);
        field->browseFiles(tr("%1: choose files").arg(name), {});
        fields->addRow(name, field);
        connect(field, &WordsField::browsed, this, &SaturationDialog::study);
        connect(&field->line(), &QLineEdit::editingFinished, this, &SaturationDialog::study);
    }
    m_files->browseFolders(tr("Choose a folder of trials"));
    m_fuzzer->setAccessibleName(tr("Made by"));
    m_fuzzer->addItem(tr("Not known"));
    m_fuzzer->addItem("AFL++", "aflplusplus");
    m_fuzzer->addItem("libFuzzer", "libfuzzer");
    fields->addRow(m_fuzzer->accessibleName(), makeRow({m_fuzzer, nullptr}));

    auto* sheet = new Sheet(tr("What the rules make of them"));
    sheet->setContent(makeColumn({m_section, nullptr}, spacing::wide));
    QPushButton* copy = makeButton(tr("Copy as command"), [this] {
        QGuiApplication::clipboard()->setText(toQString(shellLine(commandFor(request()))));
    });
    QVBoxLayout* column = makeColumn({m_rules, m_problem, sheet}, spacing::wide);
    column->insertLayout(0, fields);
    column->addLayout(makeRow({copy, nullptr, makeButton(tr("Close"), [this] { accept(); })}));
    setLayout(column);
    resize(firstSize);
    connect(m_rules, &TriedRules::changed, this, &SaturationDialog::study);
    connect(m_fuzzer, &QComboBox::currentIndexChanged, this, &SaturationDialog::study);
    m_files->setFocus();
    show();
}

SaturationRequest SaturationDialog::request() const
{
    StudyOptions options;
    m_rules->fill(options);
    return {.sources = pathsIn(*m_files),
            .plotData = pathsIn(*m_plotData),
            .bugTimes = pathsIn(*m_bugTimes),
            .fuzzer = m_fuzzer->currentData().toString().toStdString(),
            .settings = {options.warmUpSeconds, options.thresholds}};
}

void SaturationDialog::study()
{
    using Answer = std::pair<StudySection, Message>;
    m_asking.ask(
        [wanted = request(), backends = m_session.backends()]() -> Answer {
            try {
                return {wanted.sources.empty() ? StudySection()
                                               : applyStoppingRules(wanted, backends).section,
                        {}};
            } catch (const Error& error) {
                return {{}, error.message()};
            }
        },
        [this](const Answer& answer) {
            const auto& [section, problem] = answer;
            m_section->present(section);
            if (problem.empty())
                m_problem->hide();
            else
                m_problem->say(lookOf(Severity::Block), translated(problem));
        });
}

} // namespace assay::ui
