#include "tests/ui/support/inspection.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QLineEdit>
#include <QProgressBar>

namespace assay::test {
namespace {

template <class... Kinds>
bool isA(const QObject* object)
{
    return (qobject_cast<const Kinds*>(object) || ...);
}

// Qt builds its compound controls from smaller ones, which speak under their owner's name.
bool isPartOfAControl(const QWidget& widget)
{
    for (const QObject* above = widget.parent(); above; above = above->parent()) {
        if (isA<QComboBox, QAbstractSpinBox>(above))
            return true;
    }
    return isA<QHeaderView>(&widget) || widget.objectName().startsWith("qt_") ||
           widget.inherits("QTableCornerButton");
}

bool hasName(QWidget& widget)
{
    // A combo box gives its current text as its name, which says nothing of its purpose.
    if (isA<QComboBox>(&widget))
        return !widget.accessibleName().isEmpty();
    return !QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name).isEmpty();
}

QString lineageOf(const QObject* object)
{
    QStringList names;
    for (; object; object = object->parent())
        names << object->metaObject()->className();
    return names.join(" < ");
}

QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().simplified() : QByteArray();
}

} // namespace

QStringList unnamedControls(const QWidget& root)
{
    QStringList unnamed;
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        const bool control = isA<QAbstractButton, QAbstractScrollArea, QAbstractSpinBox, QComboBox,
                                 QLineEdit, QProgressBar>(widget);
        if (control && !isPartOfAControl(*widget) && !hasName(*widget))
            unnamed << lineageOf(widget);
    }
    return unnamed;
}

QStringList childProcesses()
{
    QStringList names;
    const QDir threads("/proc/self/task");
    for (const QString& thread : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString children = contentsOf(threads.filePath(thread + "/children"));
        for (const QString& child : children.split(' ', Qt::SkipEmptyParts))
            names << contentsOf("/proc/" + child + "/comm");
    }
    return names;
}

} // namespace assay::test
