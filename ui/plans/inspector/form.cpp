#include "ui/plans/inspector/form.h"

#include "engine/draw/outline.h"
#include "engine/edit/rename.h"
#include "engine/jvm/jvm_backends.h"
#include "model/api/java_types.h"
#include "model/plan/outline.h"
#include "ui/plans/palette/prototype.h"

#include <QScopedValueRollback>

namespace assay::ui {
namespace {

QStringList toList(const Words& words)
{
    QStringList list;
    for (const std::string& word : words)
        list << toQString(word);
    return list;
}

Words splitAt(const QString& text, QChar separator)
{
    Words words;
    for (const QString& part : text.split(separator)) {
        if (const QString word = part.trimmed(); !word.isEmpty())
            words.push_back(word.toStdString());
    }
    return words;
}

} // namespace

bool Form::isJava() const
{
    return isJvm(plan().target);
}

const std::map<Place, Place>& Form::outOfReach(const std::string& step) const
{
    const auto [entry, isNew] = m_outOfReach.try_emplace(step);
    if (isNew) {
        Folds folds = optionalStepsOf(plan());
        for (const Step* around : pathTo(plan().body, step))
            folds.erase(around->id);
        entry->second = outlineOf(plan(), folds).hidden;
    }
    return entry->second;
}

void Form::add(const QString& label, Control control)
{
    QString key = m_section + '/' + label;
    while (std::ranges::count(m_fields, key, &Field::key) > 0)
        key += '+';
    m_fields.push_back({key, label, std::move(control), m_inDetails});
}

void Form::hint(const QString& text)
{
    m_fields.back().hint = text;
}

void Form::heading(const QString& title)
{
    m_section = title;
    m_fields.push_back({title, title, control::Heading{}});
}

void Form::within(const QString& label, const std::function<void()>& describeDetails)
{
    const QScopedValueRollback section(m_section, QString(m_section + '/' + label));
    const QScopedValueRollback inDetails(m_inDetails, true);
    describeDetails();
}

void Form::note(const QString& text)
{
    add(text, control::Note{});
}

void Form::button(const QString& text, std::function<void()> run)
{
    add(text, control::Button{{{{}, text, std::move(run)}}});
}

void Form::name(const Place& place)
{
    const auto commit = [&document = m_document, place](const QString& typed) {
        const std::string id = typed.trimmed().toStdString();
        auto objection = objectionToName(document.plan(), place, id);
        if (!objection && place.kind == PlaceKind::Plan)
            objection = document.objectionToPlanName(id);
        if (objection)
            return translated(*objection);
        document.change(tr("Rename"), renamePlace(document.plan(), place, id));
        return QString();
    };
    add(tr("Name"),
        control::Line{toQString(place.kind == PlaceKind::Plan ? plan().name : place.id), commit});
}

void Form::text(const QString& label, const Lens<std::string>& lens, const Words& completions)
{
    const auto commit = [set = setter(label, lens)](const QString& typed) {
        set(typed.toStdString());
        return QString();
    };
    add(label, control::Line{toQString(*lens), commit, toList(completions)});
}

void Form::paragraph(const QString& label, const Lens<std::string>& lens, bool isCode)
{
    const auto commit = [set = setter(label, lens)](const QString& typed) {
        set(typed.toStdString());
    };
    add(label, control::Paragraph{toQString(*lens), commit, isCode});
}

void Form::type(const QString& label, const Lens<Type>& lens)
{
    const KnownTypes known = typesIn(m_document.api());
    const auto commit = [set = setter(label, lens), known,
                         isJava = isJava()](const QString& typed) {
        const std::string spelling = typed.simplified().toStdString();
        if (spelling.empty())
            return isJava ? tr("Give a Java type, such as “java.lang.String”.")
                          : tr("Give a C type, such as “const char *”.");
        set(isJava && !known.contains(spelling) ? javaType(spelling)
                                                : typeSpelled(spelling, known));
        return QString();
    };
    const Words spellings = namesOf(known, [](const auto& entry) { return entry.first; });
    add(label, control::Line{toQString(lens->name), commit, toList(spellings)});
}

void Form::check(const QString& label, const Lens<bool>& lens)
{
    add(label, control::Check{*lens, setter(label, lens)});
}

void Form::commaList(const QString& label, const Lens<Words>& lens, const Words& completions)
{
    const auto commit = [set = setter(label, lens)](const QString& typed) {
        set(splitAt(typed, ','));
        return QString();
    };
    add(label, control::Line{toList(*lens).join(", "), commit, toList(completions)});
    hint(tr("Separate them with commas."));
}

void Form::lineList(const QString& label, const Lens<Words>& lens)
{
    const auto commit = [set = setter(label, lens)](const QString& typed) {
        set(splitAt(typed, '\n'));
    };
    add(label, control::Paragraph{toList(*lens).join('\n'), commit, true});
    hint(tr("One on each line."));
}

void Form::reference(const QString& label, const Lens<std::string>& lens, Words ids,
                     const QString& none)
{
    if (!none.isEmpty())
        ids.insert(ids.begin(), std::string());
    pickAmong(label, std::move(ids), *lens, none, setter(label, lens));
}

void Form::pickAmong(const QString& label, Words words, const std::string& current,
                     const QString& none, std::function<void(std::string)> set)
{
    const auto index = static_cast<std::size_t>(std::ranges::find(words, current) - words.begin());
    QStringList options = toList(words);
    if (!none.isEmpty())
        options.front() = none;
    if (index == words.size()) {
        words.push_back(current);
        options << (current.empty() ? tr("(choose)") : tr("%1 (unknown)").arg(toQString(current)));
    }
    add(label, control::Pick{options, static_cast<int>(index), [words, set](int picked) {
                                 set(words.at(static_cast<std::size_t>(picked)));
                             }});
}

} // namespace assay::ui
