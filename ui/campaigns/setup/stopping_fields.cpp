#include "ui/campaigns/setup/stopping_fields.h"

#include "engine/stopping/rules.h"
#include "ui/campaigns/setup/duration_field.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace assay::ui {
namespace {

QString thresholdName(StoppingRule rule)
{
    switch (rule) {
    case StoppingRule::Benford:
        return StoppingFields::tr("MAD at most");
    case StoppingRule::CoveragePlateau:
        return StoppingFields::tr("No new coverage for");
    case StoppingRule::CrashPlateau:
        return StoppingFields::tr("No new crash for");
    case StoppingRule::ResidualRisk:
        return StoppingFields::tr("Risk at most");
    }
    Q_UNREACHABLE();
}

DurationField* makeWarmUp()
{
    return new DurationField(StoppingFields::tr("Warm-up"), StoppingChoice().warmUpSeconds);
}

} // namespace

// A time for a plateau, and else a number such as 0.012 or 1e-6.
class ThresholdField : public QWidget {
public:
    ThresholdField(StoppingRule rule, const std::function<void()>& changed)
        : m_usual(thresholdOf({rule}))
    {
        setAccessibleName(thresholdName(rule));
        if (rule == StoppingRule::CoveragePlateau || rule == StoppingRule::CrashPlateau) {
            m_time = new DurationField(accessibleName(), m_usual);
            connect(m_time, &DurationField::changed, this, changed);
            setLayout(makeRow({m_time}));
            return;
        }
        m_number = new QLineEdit(textOf(m_usual));
        m_number->setAccessibleName(accessibleName());
        m_number->setPlaceholderText(textOf(m_usual));
        connect(m_number, &QLineEdit::textChanged, this, changed);
        connect(m_number, &QLineEdit::editingFinished, this, [this] { setThreshold(threshold()); });
        setLayout(makeRow({m_number}));
    }

    void setThreshold(std::optional<double> threshold)
    {
        if (m_time)
            m_time->setSeconds(threshold.value_or(m_usual));
        else
            m_number->setText(textOf(threshold.value_or(m_usual)));
    }

    std::optional<double> threshold() const // none: the usual one
    {
        bool isNumber = true;
        const double value =
            m_time ? m_time->seconds() : m_number->text().replace(',', '.').toDouble(&isNumber);
        return isNumber && std::isfinite(value) && value != m_usual ? std::optional(value)
                                                                    : std::nullopt;
    }

private:
    static QString textOf(double value)
    {
        return QString::number(value, 'g', QLocale::FloatingPointShortest);
    }

    double m_usual;
    DurationField* m_time = nullptr;
    QLineEdit* m_number = nullptr;
};

StoppingFields::StoppingFields(QFormLayout& form, QObject* parent)
    : QObject(parent), m_rule(new QComboBox), m_warmUp(makeWarmUp())
{
    m_rule->setAccessibleName(tr("Stopping rule"));
    m_rule->addItem(tr("None: run for the whole time"));
    form.addRow(m_rule->accessibleName(), m_rule);
    for (const StoppingRule rule : allOf<StoppingRule>()) {
        m_rule->addItem(translated(titleOf(rule)));
        m_thresholds[rule] = new ThresholdField(rule, [this] { Q_EMIT changed(); });
        form.addRow(thresholdName(rule), m_thresholds[rule]);
    }
    form.addRow(m_warmUp->accessibleName(), m_warmUp);
    const auto showRows = [this, &form] {
        for (const auto& [its, field] : m_thresholds)
            form.setRowVisible(field, its == rule());
        form.setRowVisible(m_warmUp, rule().has_value());
        Q_EMIT changed();
    };
    showRows();
    connect(m_rule, &QComboBox::currentIndexChanged, this, showRows);
    connect(m_warmUp, &DurationField::changed, this, &StoppingFields::changed);
}

std::optional<StoppingRule> StoppingFields::rule() const
{
    const int index = m_rule->currentIndex();
    return index > 0 ? std::optional(static_cast<StoppingRule>(index - 1)) : std::nullopt;
}

void StoppingFields::present(const std::optional<StoppingChoice>& choice)
{
    m_rule->setCurrentIndex(choice ? static_cast<int>(choice->rule) + 1 : 0);
    if (!choice)
        return;
    m_thresholds.at(choice->rule)->setThreshold(choice->threshold);
    m_warmUp->setSeconds(choice->warmUpSeconds);
}

std::optional<StoppingChoice> StoppingFields::choice() const
{
    if (!rule())
        return std::nullopt;
    return StoppingChoice{*rule(), m_thresholds.at(*rule())->threshold(), m_warmUp->seconds()};
}

TriedRules::TriedRules() : m_warmUp(makeWarmUp())
{
    QHBoxLayout* row = makeRow({}, 0, spacing::normal + spacing::tight);
    const auto add = [row](QWidget* field, int share) {
        QLabel* name = makeLabel(field->accessibleName(), TextStyle::Muted);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addLayout(makeColumn({name, field}, 0, 2), share);
    };
    add(m_warmUp, 2);
    for (const StoppingRule rule : allOf<StoppingRule>()) {
        m_thresholds[rule] = new ThresholdField(rule, [this] { Q_EMIT changed(); });
        add(m_thresholds[rule], m_thresholds[rule]->findChild<DurationField*>() ? 2 : 1);
    }
    setLayout(row);
    connect(m_warmUp, &DurationField::changed, this, &TriedRules::changed);
}

void TriedRules::present(const std::optional<StoppingChoice>& own)
{
    const QSignalBlocker unchanged(this);
    m_warmUp->setSeconds(own.value_or(StoppingChoice()).warmUpSeconds);
    for (const auto& [rule, field] : m_thresholds)
        field->setThreshold(own && own->rule == rule ? own->threshold : std::nullopt);
}

void TriedRules::fill(StudyOptions& options) const
{
    options.warmUpSeconds = m_warmUp->seconds();
    for (const auto& [rule, field] : m_thresholds)
        options.thresholds[rule] = thresholdOf({rule, field->threshold()});
}

} // namespace assay::ui
