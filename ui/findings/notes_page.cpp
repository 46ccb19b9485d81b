#include "ui/findings/notes_page.h"

#include "engine/triage/review.h"
#include "ui/findings/finding_book.h"
#include "ui/findings/finding_words.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/sheet.h"

#include <QPlainTextEdit>

#include <ranges>

namespace assay::ui {

NotesPage::NotesPage(FindingBook& book)
    : m_book(book), m_notes(new Sheet(FindingWords::tr("Notes"))), m_draft(new QPlainTextEdit)
{
    constexpr int linesOfADraft = 4;
    setAttribute(Qt::WA_StyledBackground);
    setProperty("surface", true);
    m_draft->setAccessibleName(FindingWords::tr("New note"));
    m_draft->setPlaceholderText(FindingWords::tr("Write a note"));
    m_draft->setTabChangesFocus(true);
    m_draft->setFixedHeight(linesOfADraft * fontMetrics().lineSpacing() + spacing::wide);
    setFocusProxy(m_draft);
    QPushButton* add = makeButton(FindingWords::tr("Add the note"), [this] { save(); });
    add->setEnabled(false);
    QHBoxLayout* entry = makeRow({m_draft, add}, spacing::wide);
    entry->setAlignment(add, Qt::AlignBottom);
    QVBoxLayout* column = makeColumn({m_notes}, 0, 0);
    column->addLayout(entry);
    setLayout(column);
    connect(m_draft, &QPlainTextEdit::textChanged, add,
            [this, add] { add->setEnabled(!m_draft->toPlainText().trimmed().isEmpty()); });
    connect(&book.session(), &Session::projectChanged, this, [this] {
        m_drafts.clear();
        m_draft->clear();
    });
}

void NotesPage::setFinding(const Finding& finding)
{
    if (finding.id != m_id) {
        m_drafts[m_id] = m_draft->toPlainText();
        m_id = finding.id;
        m_draft->setPlainText(m_drafts[m_id]);
    }
    QVBoxLayout* notes = makeColumn({}, spacing::wide, spacing::wide);
    for (const FindingNote& note : std::views::reverse(finding.notes))
        notes->addLayout(makeItem(themedIcon("edit", Colour::Muted), toQString(note.text),
                                  bylineText(note.author, note.at)));
    if (finding.notes.empty())
        notes->addWidget(makeLabel(FindingWords::tr("It has no notes yet."), TextStyle::Muted));
    notes->addStretch(1);
    m_notes->setContent(notes);
}

void NotesPage::save()
{
    const QString note = m_draft->toPlainText();
    m_draft->clear();
    m_book.change([id = m_id, note](
                      FindingStore& store) { addNote(store, id, note.toStdString(), userName()); },
                  {},
                  [this, id = m_id, note](const Error& error) {
                      if (id == m_id)
                          m_draft->insertPlainText(note);
                      else
                          m_drafts[id].prepend(note);
                      Q_EMIT m_book.session().background().failed(error);
                  });
}

} // namespace assay::ui
