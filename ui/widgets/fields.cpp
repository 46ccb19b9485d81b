#include "ui/widgets/fields.h"

#include "ui/target/words_field.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace assay::ui {

QSpinBox* makeSecondsBox(int seconds, const QString& ofZero)
{
    constexpr int week = 7 * 24 * 60 * 60;
    auto* box = new QSpinBox;
    box->setRange(ofZero.isEmpty() ? 1 : 0, week);
    box->setSpecialValueText(ofZero);
    box->setSuffix(QSpinBox::tr(" s"));
    box->setValue(seconds);
    return box;
}

QSpinBox* makeCountBox(int count, int least, int most)
{
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setValue(count);
    return box;
}

void addLevelRow(QFormLayout& form, const QString& name, QWidget* field)
{
    constexpr int browseButtonsWidth = 60; // which a WordsField keeps free
    if (auto* words = qobject_cast<WordsField*>(field)) {
        words->line().setAccessibleName(name);
        return form.addRow(name, field);
    }
    if (!name.isEmpty())
        field->setAccessibleName(name);
    QHBoxLayout* row = makeRow({field});
    row->setContentsMargins(0, 0, browseButtonsWidth, 0);
    form.addRow(makeLabel(name), row);
}

} // namespace assay::ui
