#include "ui/window/standard_actions.h"

#include "ui/jobs/stop_question.h"
#include "ui/session/recent_projects.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/window/opener.h"

#include <QApplication>
#include <QDialog>
#include <QMenu>

namespace assay::ui {
namespace {

struct FileSection {
    enum { Open = -1, Close = 20 };
};

struct StandardActions {
    Q_DECLARE_TR_FUNCTIONS(StandardActions)
};

QMenu* recentMenu(Opener& opener, QWidget* window)
{
    auto* menu = new QMenu(StandardActions::tr("Open &Recent"), window);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &opener] {
        menu->clear();
        for (const Path& folder : recentProjects())
            menu->addAction(shortPath(folder).replace('&', "&&"), menu,
                            [&opener, folder] { opener.openProject(folder); });
        if (menu->isEmpty())
            menu->addAction(StandardActions::tr("No recent projects"))->setEnabled(false);
    });
    return menu;
}

void closeProject(Session& session, QWidget* window)
{
    if (!askToStopJobs(session.jobs(), window, [&session] { session.closeProject(); }))
        session.closeProject();
}

void showAbout(QWidget* window)
{
    constexpr int logoSize = 56;
    constexpr int width = 420;
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(StandardActions::tr("About"));
    dialog->setFixedWidth(width);
    QVBoxLayout* column = makeColumn(
        {new IconLabel(themedIcon("assay"), logoSize),
         makeLabel(StandardActions::tr("Assay %1").arg(QApplication::applicationVersion()),
                   TextStyle::Title),
         makeParagraph(
             StandardActions::tr("Turns a library into fuzzing harnesses with evidence.")),
         makeParagraph(StandardActions::tr("Free software under the GNU GPL, version 3 or later, "
                                           "with no warranty. The harnesses that it writes are "
                                           "yours to license. Running on Qt %1.")
                           .arg(qVersion()),
                       TextStyle::Muted)},
        spacing::section);
    column->addLayout(makeRow(
        {nullptr, makeButton(StandardActions::tr("Close"), [dialog] { dialog->close(); })}));
    dialog->setLayout(column);
    dialog->show();
}

} // namespace

void addStandardActions(Actions& actions, Session& session, Opener& opener, QWidget* window)
{
    actions.add({"file.newTarget", StandardActions::tr("&New Target…"), Menu::File,
                 FileSection::Open, QKeySequence::New, "add"},
                window, [&opener] { opener.askForTarget(); });
    actions.add({"file.openProject", StandardActions::tr("&Open Project…"), Menu::File,
                 FileSection::Open, QKeySequence::Open, "folder"},
                window, [&opener] { opener.askForProject(); });
    actions.add({"file.openPlan", StandardActions::tr("Open &Plan…"), Menu::File, FileSection::Open,
                 QKeySequence("Ctrl+Shift+O"), "file"},
                window, [&opener] { opener.askForPlan(); });
    actions.adopt({"file.recent", {}, Menu::File, FileSection::Open},
                  recentMenu(opener, window)->menuAction());

    QAction* close = actions.add({"file.close", StandardActions::tr("&Close Project"), Menu::File,
                                  FileSection::Close, QKeySequence("Ctrl+W")},
                                 window, [&session, window] { closeProject(session, window); });
    close->setEnabled(false);
    QObject::connect(&session, &Session::projectChanged, close,
                     [close, &session] { close->setEnabled(session.project() != nullptr); });
    actions.add({"file.quit", StandardActions::tr("&Quit"), Menu::File, FileSection::Close,
                 QKeySequence("Ctrl+Q")},
                window, [window] { window->close(); });

    actions.add(
        {"help.example", StandardActions::tr("Open the &Example"), Menu::Help, 0, {}, "flask"},
        window, [&opener] { opener.openExample(); });
    actions.add({"help.about", StandardActions::tr("&About Assay"), Menu::Help, 1}, window,
                [window] { showAbout(window); });
}

} // namespace assay::ui
