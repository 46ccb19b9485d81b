#include "ui/model_producer/mcp_dialog.h"

#include "model/file/shell_words.h"
#include "ui/model_producer/model_words.h"
#include "ui/session/places.h"
#include "ui/session/session.h"
#include "ui/theme/wording.h"
#include "ui/widgets/form_dialog.h"
#include "ui/window/actions.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPlainTextEdit>

namespace assay::ui {
namespace {

std::vector<std::string> mcpCommand(const std::string& root, bool mayBuild, const Path& project)
{
    std::vector<std::string> words{toPath(QCoreApplication::applicationDirPath()) / "assay", "mcp",
                                   "-o", project};
    if (!root.empty())
        words.insert(words.end(), {"--target-root", root});
    if (mayBuild)
        words.insert(words.end(), {"--ring", "2", "--allow-build"});
    return words;
}

// The shape that most clients keep their servers in.
QString clientSettingsFor(const std::vector<std::string>& command)
{
    QJsonArray arguments;
    for (const std::string& word : command | std::views::drop(1))
        arguments << toQString(word);
    const QJsonObject server{{"command", toQString(command.front())}, {"args", arguments}};
    return QJsonDocument(QJsonObject{{"mcpServers", QJsonObject{{"assay", server}}}}).toJson();
}

void showMcpCommand(Session& session, QWidget* window)
{
    auto* form = new FormDialog(
        session, window, ModelWords::tr("Connect an Assistant"),
        ModelWords::tr("An assistant that speaks the Model Context Protocol starts this command, "
                       "and can then propose and validate plans in this project. It reads only "
                       "under the root, and cannot set a verdict."));
    WordsField* root = form->addWords(ModelWords::tr("Root"), WordsField::Holds::OnePath,
                                      ModelWords::tr("The folder that it may read"));
    root->browseFolders(ModelWords::tr("Choose the root"));
    auto* mayBuild = new QCheckBox(ModelWords::tr("It may build and run code, to certify plans"));
    form->addField({}, mayBuild);
    QPlainTextEdit* line = form->addText(ModelWords::tr("Command"), {});
    line->setReadOnly(true);
    line->setProperty("card", true);
    line->setFont(monospaceFont());
    line->setFixedHeight(6 * line->fontMetrics().lineSpacing());

    const auto command = [=, project = session.projectFolder()] {
        return mcpCommand(root->value(), mayBuild->isChecked(), project);
    };
    const auto follow = [=] { line->setPlainText(toQString(shellLine(command()))); };
    QObject::connect(root, &WordsField::changed, form, follow);
    QObject::connect(mayBuild, &QCheckBox::toggled, form, follow);
    if (const StoredTarget* stored = session.target())
        root->add({folderAround(stored->target)});
    follow();

    const auto copy = [form](const QString& text) {
        QGuiApplication::clipboard()->setText(text);
        form->accept();
    };
    form->addOtherButton(ModelWords::tr("Copy as a client's JSON"),
                         [=] { copy(clientSettingsFor(command())); });
    form->ask(ModelWords::tr("Copy the command"), [=] { copy(line->toPlainText()); });
}

} // namespace

void addMcpAction(Actions& actions, Session& session, QWidget* owner)
{
    QAction* action = actions.add(
        {"help.mcp", ModelWords::tr("&Connect an Assistant (MCP)…"), Menu::Help, 0, {}, "terminal"},
        owner, [&session, owner] { showMcpCommand(session, owner->window()); });
    action->setEnabled(false);
    QObject::connect(&session, &Session::projectChanged, action,
                     [action, &session] { action->setEnabled(session.project() != nullptr); });
}

} // namespace assay::ui
