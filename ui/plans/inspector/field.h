// One row of the inspector, as a value: what it shows, and what to do when the user changes it.
#pragma once

#include <QStringList>

#include <functional>
#include <variant>
#include <vector>

namespace assay::ui {

namespace control {
struct Heading {};
struct Note {};
struct Line {
    QString text;
    std::function<QString(const QString&)> commit; // gives an objection, or nothing
    QStringList completions;                       // of the word after the last comma
};
struct Paragraph {
    QString text;
    std::function<void(const QString&)> commit;
    bool isCode = false;
};
struct Pick {
    QStringList options; // an empty one is a separator
    int current = -1;
    std::function<void(int)> commit;
};
struct Check {
    bool on = false;
    std::function<void(bool)> commit;
};
struct Command {
    QString group; // its submenu, if any
    QString text;
    std::function<void()> run;
};
struct Button { // runs the command that it is named after, or offers a menu
    std::vector<Command> commands;
};
struct Removable {
    QString detail;
    std::function<void()> remove;
};
} // namespace control

using Control = std::variant<control::Heading, control::Note, control::Line, control::Paragraph,
                             control::Pick, control::Check, control::Button, control::Removable>;

struct Field {
    QString key; // unique in its form, and the control's object name: "Call/size"
    QString label;
    Control control;
    bool isDetail = false; // of the field above it
    QString hint;
};

} // namespace assay::ui
