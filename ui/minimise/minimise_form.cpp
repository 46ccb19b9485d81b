#include "ui/minimise/minimise_form.h"

#include "ui/target/words_field.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace assay::ui {
namespace {

constexpr int mostWorkers = 1024;
constexpr int longestTimeout = 86400;
constexpr int largestByte = 255;
constexpr int browseButtonsWidth = 60; // which a WordsField keeps free, so all rows end level

void addField(QFormLayout& form, const QString& name, QWidget* field, const QString& tip)
{
    auto* words = qobject_cast<WordsField*>(field);
    (words ? &words->line() : field)->setAccessibleName(name);
    field->setToolTip(tip);
    QHBoxLayout* row = makeRow({field});
    row->setContentsMargins(0, 0, words ? 0 : browseButtonsWidth, 0);
    form.addRow(name, row);
}

QLabel* makeHeading(const QString& text)
{
    QLabel* label = makeLabel(text, TextStyle::Strong);
    label->setContentsMargins(0, spacing::normal, 0, 0);
    return label;
}

QDoubleSpinBox* makeShareBox(double share)
{
    auto* box = new QDoubleSpinBox;
    box->setDecimals(5);
    box->setRange(0, 1);
    box->setSingleStep(share);
    box->setValue(share);
    return box;
}

} // namespace

MinimiseForm::MinimiseForm()
    : m_script(new WordsField(WordsField::Holds::OnePath, tr("Exits with 0 on the fault"))),
      m_input(new WordsField(WordsField::Holds::OnePath, tr("It is never changed"))),
      m_output(new WordsField(WordsField::Holds::OnePath, tr("The input's name, with .min"))),
      m_limits(new WordsField(WordsField::Holds::Words, "RLIMIT_CPU=60")),
      m_workers(new QSpinBox),
      m_timeout(new QSpinBox),
      m_zeroChar(new QSpinBox),
      m_bisectSkip(makeShareBox(BisectionOptions().bisectSkip)),
      m_zeroSkip(makeShareBox(BisectionOptions().zeroSkip))
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setSpacing(spacing::normal);
    addFiles(*form);
    form->addRow(makeHeading(tr("Options")));
    addNumbers(*form);
    addSwitches(*form);
}

void MinimiseForm::addFiles(QFormLayout& form)
{
    m_script->browseFiles(tr("Choose the script"), {});
    m_input->browseFiles(tr("Choose the input"), {});
    addField(form, tr("Script"), m_script, tr("It runs as you, and not in the sandbox"));
    addField(form, tr("Input"), m_input, tr("The script gets it on standard input"));
    addField(form, tr("Save as"), m_output, tr("A file of this name is replaced"));
    for (WordsField* field : {m_script, m_input})
        connect(field, &WordsField::changed, field, &WordsField::clearComplaint);
}

void MinimiseForm::addNumbers(QFormLayout& form)
{
    m_workers->setRange(0, mostWorkers);
    m_workers->setSpecialValueText(tr("One for each core"));
    m_timeout->setRange(0, longestTimeout);
    m_timeout->setSpecialValueText(tr("None"));
    m_timeout->setSuffix(tr(" s"));
    m_zeroChar->setRange(0, largestByte);
    m_zeroChar->setDisplayIntegerBase(16);
    m_zeroChar->setPrefix("0x");
    addField(form, tr("Workers"), m_workers, tr("The result is the same for any number"));
    addField(form, tr("Timeout"), m_timeout, tr("Then the test gets SIGALRM"));
    addField(form, tr("Limits"), m_limits, tr("Resource limits for each test, apart by spaces"));
    addField(form, tr("Zero with"), m_zeroChar, tr("For text, try a space: 0x20"));
    addField(form, tr("Removal skip"), m_bisectSkip,
             tr("Only chunks above this share of the size are removed. 0 tries every byte."));
    addField(form, tr("Zeroing skip"), m_zeroSkip,
             tr("Only chunks above this share of the size are zeroed. 0 tries every byte."));
}

void MinimiseForm::addSwitches(QFormLayout& form)
{
    const auto add = [&](const QString& text, bool& isOn) {
        auto* box = new QCheckBox(text);
        box->setChecked(isOn);
        connect(box, &QCheckBox::toggled, this, [&isOn](bool checked) { isOn = checked; });
        form.addRow(box);
    };
    add(tr("Repeat until nothing changes"), m_switched.bisection.stable);
    add(tr("Test the original too"), m_switched.verifies);
    add(tr("End tests that are no longer needed"), m_switched.terminates);
    add(tr("Save each better result at once"), m_switched.savesEachBest);
    add(tr("Save the tree as a DOT file"), m_switched.writesDot);
}

std::optional<MinimiseRequest> MinimiseForm::request()
{
    for (WordsField* field : {m_script, m_input}) {
        if (field->value().empty()) {
            field->complain(lookOf(Severity::Block), tr("Choose a file."));
            return std::nullopt;
        }
    }
    MinimiseRequest request = m_switched;
    request.script = {.file = m_script->value(),
                      .timeoutSeconds = static_cast<double>(m_timeout->value()),
                      .limits = m_limits->values()};
    request.input = m_input->value();
    request.output = m_output->value().empty() ? m_input->value() + ".min" : m_output->value();
    request.workers = m_workers->value();
    request.bisection.zeroChar = static_cast<unsigned char>(m_zeroChar->value());
    request.bisection.bisectSkip = m_bisectSkip->value();
    request.bisection.zeroSkip = m_zeroSkip->value();
    return request;
}

} // namespace assay::ui
