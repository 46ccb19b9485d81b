// Describes an inspector page field by field. Each field that the user changes is one undo step.
#pragma once

#include "ui/plans/document/plan_document.h"
#include "ui/plans/inspector/field.h"
#include "ui/plans/inspector/lens.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

#include <charconv>

namespace assay::ui {

using Words = std::vector<std::string>;

template <class Items, class Name>
Words namesOf(const Items& items, Name name)
{
    Words names;
    for (const auto& item : items)
        names.emplace_back(std::invoke(name, item));
    return names;
}

class Form {
    Q_DECLARE_TR_FUNCTIONS(Form)

public:
    explicit Form(PlanDocument& document) : m_document(document) {}

    PlanDocument& document() const { return m_document; }
    const Plan& plan() const { return m_document.plan(); }
    bool isJava() const;
    const std::vector<Field>& fields() const { return m_fields; }

    // What lies inside optional steps that are not around this one, or serves only those.
    const std::map<Place, Place>& outOfReach(const std::string& step) const;

    void add(const QString& label, Control control);
    void hint(const QString& text); // for the field just added
    void heading(const QString& title);
    void within(const QString& label, const std::function<void()>& describeDetails);
    void note(const QString& text);
    void button(const QString& text, std::function<void()> run);

    void name(const Place& place); // renames its references too
    void text(const QString& label, const Lens<std::string>& lens, const Words& completions = {});
    void paragraph(const QString& label, const Lens<std::string>& lens, bool isCode = false);
    void type(const QString& label, const Lens<Type>& lens);
    void check(const QString& label, const Lens<bool>& lens);
    void commaList(const QString& label, const Lens<Words>& lens, const Words& completions = {});
    void lineList(const QString& label, const Lens<Words>& lens);

    // An id that is not among `ids` is shown too. With a `none`, the id may be empty.
    void reference(const QString& label, const Lens<std::string>& lens, Words ids,
                   const QString& none = {});

    template <std::integral Number>
    void number(const QString& label, const Lens<Number>& lens,
                std::type_identity_t<Number> least = 0)
    {
        const auto commit = [set = setter(label, lens), least](const QString& typed) {
            const std::string digits = typed.trimmed().toStdString();
            const char* const last = digits.data() + digits.size();
            Number value{};
            const auto [end, error] = std::from_chars(digits.data(), last, value);
            if (error != std::errc() || end != last || value < least) {
                return tr("Give a whole number from %1 to %2.")
                    .arg(least)
                    .arg(std::numeric_limits<Number>::max());
            }
            set(value);
            return QString();
        };
        add(label, control::Line{QString::number(*lens), commit});
    }

    template <class Enum, class Set>
    void pickWord(const QString& label, const std::string& current, Set set,
                  const std::vector<Enum>& offered = allOf<Enum>())
    {
        pickAmong(label, namesOf(offered, wordFor<Enum>), current, {},
                  [set](const std::string& word) {
                      if (const auto known = fromWord<Enum>(word))
                          set(*known);
                  });
    }

    template <class Enum>
    void word(const QString& label, const Lens<Enum>& lens)
    {
        pickWord<Enum>(label, std::string(wordFor(*lens)), setter(label, lens));
    }

    template <class Enum>
    void word(const QString& label, const Lens<Lenient<Enum>>& lens)
    {
        pickWord<Enum>(label, lens->word(), setter(label, lens));
    }

    // A tick that makes or drops the value. The lens on it is empty while it is absent.
    template <class T>
    Lens<T> optional(const QString& label, const Lens<std::optional<T>>& lens)
    {
        add(label, control::Check{lens->has_value(), [set = setter(label, lens)](bool on) {
                                      set(on ? std::optional(T{}) : std::nullopt);
                                  }});
        return lens.content();
    }

    // Gives a function that changes the value in place, as one undo step.
    template <class T>
    auto changer(const QString& label, const Lens<T>& lens) const
    {
        return [&document = m_document, label, locate = lens.locate](const auto& change) {
            Plan next = document.plan();
            if (T* found = locate(next)) {
                change(*found);
                document.change(tr("Change %1").arg(label), std::move(next));
            }
        };
    }

    template <class T>
    std::function<void(T)> setter(const QString& label, const Lens<T>& lens) const
    {
        return [change = changer(label, lens)](T value) {
            change([&](T& old) { old = std::move(value); });
        };
    }

private:
    void pickAmong(const QString& label, Words words, const std::string& current,
                   const QString& none, std::function<void(std::string)> set);

    PlanDocument& m_document;
    std::vector<Field> m_fields;
    mutable std::map<std::string, std::map<Place, Place>> m_outOfReach; // by step
    QString m_section;
    bool m_inDetails = false;
};

} // namespace assay::ui
