#include "ui/theme/wording.h"

#include "model/match.h"
#include "ui/theme/looks.h"
#include "ui/theme/window_advice.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QLocale>
#include <QRegularExpression>

namespace assay::ui {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(Wording)
};

QString gateTooltipUnder(const QString& heading, Gate gate)
{
    return QString("<b>%1</b><br>%2").arg(escaped(heading), escaped(translated(purposeOf(gate))));
}

QString figureText(double value)
{
    constexpr double large = 1000;
    return std::abs(value) >= large ? QLocale().toString(value, 'f', 0)
                                    : QLocale().toString(value, 'g', 3);
}

} // namespace

QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString pathText(const Path& path)
{
    return toQString(path.string());
}

Path toPath(const QString& text)
{
    return text.toStdString();
}

QString shortPath(const Path& path)
{
    const QString text = pathText(path);
    const QString home = QDir::homePath();
    return text.startsWith(home + '/') ? '~' + text.mid(home.size()) : text;
}

QString locationText(const SourceLocation& location)
{
    const QString name = pathText(Path(location.file).filename());
    return location.line > 0 ? name + ':' + QString::number(location.line) : name;
}

QString briefTimeText(const std::string& isoTime)
{
    const auto time = QDateTime::fromString(toQString(isoTime), Qt::ISODate);
    return QLocale().toString(time.toLocalTime(), "d MMM, HH:mm");
}

QString withoutPackages(QString name)
{
    static const QRegularExpression package(R"((?<![\w.$])(?:[a-z_]\w*\.)+(?=[A-Z]))");
    return name.remove(package);
}

bool isJavaFile(const std::string& file)
{
    return file.ends_with(".java") || file.ends_with(".class") || file.ends_with(".jar");
}

QString producerText(const std::string& producer)
{
    constexpr std::string_view ofModel = "model:";
    if (producer.starts_with(ofModel))
        return Wording::tr("Proposed by the model %1")
            .arg(toQString(producer.substr(ofModel.size())));
    return producer == "hand" ? Wording::tr("Written by hand")
                              : Wording::tr("Proposed by %1").arg(toQString(producer));
}

QString translated(const Message& message)
{
    Message flat = message; // its arguments already in words, so that only its own pattern is left
    for (Message& argument : flat.arguments)
        argument = verbatim(translated(argument).toStdString());
    return toQString(inWords(flat, [&](std::string_view english) {
        const QString own = windowPatternFor(message);
        return (own.isEmpty()
                    ? QCoreApplication::translate("Messages", std::string(english).c_str())
                    : own)
            .toStdString();
    }));
}

QString translatedLines(const std::vector<Message>& messages)
{
    QStringList lines;
    for (const Message& message : messages)
        lines << translated(message);
    return lines.join('\n');
}

QString escaped(const QString& plain)
{
    return plain.toHtmlEscaped().replace('\n', "<br>");
}

QString plainTooltip(const QString& plain)
{
    return plain.isEmpty() ? plain : "<qt>" + escaped(plain) + "</qt>";
}

QString gateLabel(Gate gate)
{
    return toQString(wordFor(gate)) + ' ' + translated(titleOf(gate));
}

QString gateTooltip(Gate gate)
{
    return gateTooltipUnder(gateLabel(gate), gate);
}

QString gateTooltip(Gate gate, Outcome outcome)
{
    return gateTooltipUnder(Wording::tr("%1: %2").arg(gateLabel(gate), lookOf(outcome).label),
                            gate);
}

QString measurementText(const Measurement& measurement)
{
    return match(
        measurement.value, [](std::int64_t count) { return QLocale().toString(qlonglong{count}); },
        [](double value) { return figureText(value); },
        [](bool yes) { return yes ? Wording::tr("yes") : Wording::tr("no"); },
        [](const std::string& text) { return toQString(text); });
}

QString unmeasuredDash()
{
    return QStringLiteral("–");
}

} // namespace assay::ui
