// A length of time, as a number and its unit.
#pragma once

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace assay::ui {

class DurationField : public QWidget {
    Q_OBJECT

public:
    DurationField(const QString& accessibleName, double seconds);

    double seconds() const;
    void setSeconds(double seconds); // in the largest unit that leaves a whole number

Q_SIGNALS:
    void changed();

private:
    QDoubleSpinBox* m_number;
    QComboBox* m_unit;
};

} // namespace assay::ui
