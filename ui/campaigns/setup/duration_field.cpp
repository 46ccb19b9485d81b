#include "ui/campaigns/setup/duration_field.h"

#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QDoubleSpinBox>

#include <cmath>

namespace assay::ui {
namespace {

// With no trailing zeros.
class PlainNumber : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override
    {
        return locale()
            .toString(value, 'f', QLocale::FloatingPointShortest)
            .remove(locale().groupSeparator());
    }
};

} // namespace

DurationField::DurationField(const QString& accessibleName, double seconds)
    : m_number(new PlainNumber), m_unit(new QComboBox)
{
    constexpr double most = 1e9;
    m_number->setRange(0, most);
    m_number->setDecimals(3);
    m_number->setAccessibleName(accessibleName);
    m_unit->setAccessibleName(tr("%1: unit").arg(accessibleName));
    m_unit->addItem(tr("seconds"), 1.0);
    m_unit->addItem(tr("minutes"), 60.0);
    m_unit->addItem(tr("hours"), 3'600.0);
    m_unit->addItem(tr("days"), 86'400.0);
    QHBoxLayout* row = makeRow({m_number, m_unit}, 0, spacing::tight);
    row->setStretchFactor(m_number, 1);
    setLayout(row);
    setAccessibleName(accessibleName);
    setFocusProxy(m_number);
    setSeconds(seconds);
    connect(m_number, &QDoubleSpinBox::valueChanged, this, &DurationField::changed);
    connect(m_unit, &QComboBox::currentIndexChanged, this, &DurationField::changed);
}

double DurationField::seconds() const
{
    return m_number->value() * m_unit->currentData().toDouble();
}

void DurationField::setSeconds(double seconds)
{
    int unit = seconds > 0 ? m_unit->count() - 1 : 0;
    while (unit > 0 && std::fmod(seconds, m_unit->itemData(unit).toDouble()) != 0)
        --unit;
    m_unit->setCurrentIndex(unit);
    m_number->setValue(seconds / m_unit->currentData().toDouble());
}

} // namespace assay::ui
