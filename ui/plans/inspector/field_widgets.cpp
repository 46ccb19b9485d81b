#include "ui/plans/inspector/field_widgets.h"

#include "model/match.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QStringListModel>

namespace assay::ui {
namespace {

QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

template <class Base, class Shown>
class Showing : public Base, public FieldWidget {
public:
    QWidget* widget() override { return this; }

    void display(const Field& field) override
    {
        m_shown = std::get<Shown>(field.control);
        refresh(field.label);
    }

protected:
    virtual void refresh(const QString& label) = 0;

    // A copy, since committing replaces the field while its function is still running.
    Shown shown() const { return m_shown; }

private:
    Shown m_shown;
};

template <class Shown>
class TextWidget : public Showing<QWidget, Shown> {
public:
    TextWidget(QLabel* label, int marginAbove) : m_label(label)
    {
        this->setLayout(makeColumn({label}));
        this->setContentsMargins(0, marginAbove, 0, 0);
    }

private:
    void refresh(const QString& label) override { m_label->setText(label); }

    QLabel* m_label;
};

class LastWordCompleter : public QCompleter {
public:
    explicit LastWordCompleter(QLineEdit* line) : QCompleter(line), m_line(line)
    {
        setCaseSensitivity(Qt::CaseInsensitive);
        setFilterMode(Qt::MatchContains);
    }

    QStringList splitPath(const QString& text) const override
    {
        return {text.section(',', -1).trimmed()};
    }

    QString pathFromIndex(const QModelIndex& index) const override
    {
        const QString earlier = m_line->text().left(m_line->text().lastIndexOf(',') + 1);
        return (earlier.isEmpty() ? earlier : earlier + ' ') + QCompleter::pathFromIndex(index);
    }

private:
    QLineEdit* m_line;
};

class LineWidget : public Showing<QLineEdit, control::Line> {
public:
    explicit LineWidget(std::function<void(const QString&)> object) : m_object(std::move(object))
    {
        setCompleter(new LastWordCompleter(this));
        completer()->setModel(m_words);
        // Queued, because the line takes the completion after this signal.
        connect(
            completer(), qOverload<const QString&>(&QCompleter::activated), this,
            [this] { commitTyping(); }, Qt::QueuedConnection);
        connect(this, &QLineEdit::editingFinished, this, [this] { commitTyping(); });
    }

    void commitTyping() override
    {
        if (std::exchange(m_taken, text()) == text())
            return;
        if (const QString objection = shown().commit(text()); !objection.isEmpty()) {
            refresh({});
            m_object(objection);
        }
    }

private:
    void refresh(const QString&) override
    {
        const control::Line line = shown();
        if (std::exchange(m_taken, line.text) != line.text || !isModified()) {
            setText(line.text);
            setCursorPosition(hasFocus() ? static_cast<int>(line.text.size()) : 0);
        }
        if (m_words->stringList() != line.completions)
            m_words->setStringList(line.completions);
    }

    // Undo belongs to the plan, unless there is typing to take back.
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::ShortcutOverride && text() == m_taken) {
            const auto* key = static_cast<QKeyEvent*>(event);
            if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
                return false;
        }
        return QLineEdit::event(event);
    }

    std::function<void(const QString&)> m_object;
    QStringListModel* m_words = new QStringListModel(this);
    QString m_taken;
};

class ParagraphWidget : public Showing<QPlainTextEdit, control::Paragraph> {
public:
    ParagraphWidget()
    {
        setTabChangesFocus(true);
        onThemeChange(this, [this] {
            setStyleSheet(QStringLiteral("QPlainTextEdit { border: 1px solid %1; }")
                              .arg(colour(Colour::Line).name()));
        });
        setFixedHeight(fontMetrics().lineSpacing() * 4 + spacing::wide);
    }

    void commitTyping() override
    {
        if (!document()->isModified())
            return;
        document()->setModified(false);
        shown().commit(toPlainText());
    }

private:
    void refresh(const QString&) override
    {
        if (shown().isCode)
            setFont(monospaceFont());
        if (!document()->isModified() && toPlainText() != shown().text)
            setPlainText(shown().text);
    }

    void focusOutEvent(QFocusEvent* event) override
    {
        QPlainTextEdit::focusOutEvent(event);
        commitTyping();
    }
};

class PickWidget : public Showing<QComboBox, control::Pick> {
public:
    PickWidget()
    {
        setFocusPolicy(Qt::StrongFocus);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMaxVisibleItems(20);
        connect(this, &QComboBox::activated, this, [this](int index) {
            if (index != shown().current)
                shown().commit(index);
        });
    }

private:
    void refresh(const QString&) override
    {
        const control::Pick pick = shown();
        if (std::exchange(m_options, pick.options) != pick.options) {
            clear();
            for (const QString& option : pick.options)
                option.isEmpty() ? insertSeparator(count()) : addItem(option);
        }
        setCurrentIndex(pick.current);
    }

    void showPopup() override
    {
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + spacing::section);
        QComboBox::showPopup();
    }

    // Scrolling the page must not edit the plan.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    QStringList m_options;
};

class CheckWidget : public Showing<QCheckBox, control::Check> {
public:
    CheckWidget()
    {
        connect(this, &QCheckBox::clicked, this, [this](bool on) { shown().commit(on); });
    }

private:
    void refresh(const QString& label) override
    {
        setText(withoutMnemonics(label));
        setChecked(shown().on);
    }
};

class ButtonWidget : public Showing<QPushButton, control::Button> {
public:
    ButtonWidget()
    {
        connect(this, &QPushButton::clicked, this, [this] {
            const auto commands = shown().commands;
            const bool saysItAll =
                commands.size() == 1 && withoutMnemonics(commands.front().text) == text();
            saysItAll ? commands.front().run() : offer(commands);
        });
    }

private:
    void refresh(const QString& label) override { setText(withoutMnemonics(label)); }

    void offer(const std::vector<control::Command>& commands)
    {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        std::map<QString, QMenu*> groups{{{}, menu}};
        for (const control::Command& command : commands) {
            QMenu*& group = groups[command.group];
            if (!group)
                group = menu->addMenu(withoutMnemonics(command.group));
            group->addAction(withoutMnemonics(command.text), this, command.run);
        }
        menu->popup(mapToGlobal(rect().bottomLeft()));
    }
};

class RemovableWidget : public Showing<QWidget, control::Removable> {
public:
    RemovableWidget()
        : m_text(makeParagraph({})),
          m_detail(makeParagraph({}, TextStyle::Muted)),
          m_remove(makeToolButton("close", QObject::tr("Remove"), [this] { shown().remove(); }))
    {
        QHBoxLayout* row = makeRow({widgetOf(makeColumn({m_text, m_detail}, 0, 0)), m_remove});
        row->setStretch(0, 1);
        setLayout(row);
        setFocusProxy(m_remove);
        setFocusPolicy(Qt::TabFocus);
    }

private:
    void refresh(const QString& label) override
    {
        m_text->setText(label);
        m_detail->setText(shown().detail);
        m_remove->setAccessibleName(QObject::tr("Remove: %1").arg(label));
    }

    QLabel* m_text;
    QLabel* m_detail;
    QToolButton* m_remove;
};

} // namespace

FieldWidget* makeFieldWidget(const Control& control, std::function<void(const QString&)> object)
{
    using namespace control;
    using Made = FieldWidget*;
    return match(
        control,
        [](const Heading&) -> Made {
            return new TextWidget<Heading>(makeLabel({}, TextStyle::Strong), spacing::normal);
        },
        [](const Note&) -> Made {
            return new TextWidget<Note>(makeParagraph({}, TextStyle::Muted), 0);
        },
        [&](const Line&) -> Made { return new LineWidget(std::move(object)); },
        [](const Paragraph&) -> Made { return new ParagraphWidget; },
        [](const Pick&) -> Made { return new PickWidget; },
        [](const Check&) -> Made { return new CheckWidget; },
        [](const Button&) -> Made { return new ButtonWidget; },
        [](const Removable&) -> Made { return new RemovableWidget; });
}

} // namespace assay::ui
