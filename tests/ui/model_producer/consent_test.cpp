// The cases share one window and one server on loopback, and each builds on those before it.
#include "tests/support/example_library.h"
#include "tests/support/scripted_model.h"
#include "tests/ui/support/example_patch.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSpinBox>

using namespace assay;
using namespace assay::test;

class ConsentTest : public QObject {
    Q_OBJECT

    static constexpr const char* key = "typed-for-this-run";

    ScriptedModel m_server{{modelSays("I would rather not."), modelSays(soundReply())}};
    WorkbenchDriver m_user;

    QString firstRequest()
    {
        return m_user.find<QPlainTextEdit>("The first request").toPlainText();
    }

    void askForOnePlan()
    {
        m_user.click("Ask a model…");
        m_user.enter("Key", key);
        m_user.find<QSpinBox>("Plans wanted").setValue(1);
        m_user.inspect("model-dialog", &m_user.find<QDialog>());
        m_user.click("Show the request…");
        m_user.waitForJobs();
    }

private Q_SLOTS:
    void proposingAsksNoModel()
    {
        qputenv("LOCAL_LLM_BASE_URL", m_server.url().c_str());
        qputenv("LOCAL_LLM_MODEL", "small");
        qunsetenv("LOCAL_LLM_API_KEY");
        m_user.click("Try the example");
        m_user.waitForJobs();
        QVERIFY(m_user.session().api());
        QVERIFY(m_server.requests().empty());
    }

    void returnRefusesAndNothingIsSent()
    {
        askForOnePlan();
        QVERIFY(firstRequest().contains("miniconf_parse_buffer"));
        QVERIFY(m_user.shows(ui::toQString(m_server.url())));
        QVERIFY(m_user.shows("Your key goes with each request."));
        m_user.inspect("model-consent", &m_user.find<QDialog>());
        QTest::keyClick(&m_user.find<QDialog>(), Qt::Key_Return);
        m_user.waitForJobs();
        QVERIFY(!m_user.shown<QDialog>());
        QVERIFY(m_server.requests().empty());
    }

    void aPatchCheckAsksToo()
    {
        writeFile(m_user.home() / "fix.patch", overfittingPatch());
        m_user.drop({m_user.home() / "fix.patch"});
        auto& useModel = m_user.find<QCheckBox>("Ask a language model for plans too");
        QVERIFY(!useModel.isChecked() && !m_user.shown<QLineEdit>("Server"));
        useModel.setChecked(true);
        m_user.inspect("patch-dialog-model", &m_user.find<QDialog>());
        m_user.click("Start the check");
        m_user.waitForJobs();
        QVERIFY(firstRequest().contains("if (*at == 'q')"));
        m_user.click("Do not send");
        m_user.waitForJobs();
        QVERIFY(m_server.requests().empty());
    }

    void whatIsSentIsWhatWasShown()
    {
        m_user.showView("target");
        askForOnePlan();
        const QString shown = firstRequest();
        m_user.click("Send");
        m_user.waitForJobs();
        const auto requests = m_server.requests();
        QCOMPARE(requests.size(), 2U);
        for (const auto& turn : requests.front().at("messages"))
            QVERIFY(shown.contains(ui::toQString(turn.at("content").get<std::string>())));
        QVERIFY(requests.front().at("authorization") == std::string("Bearer ") + key);
    }

    void eachReplyHasItsOutcomeAndThePlanItsProducer()
    {
        QVERIFY(m_user.shows("Replies: 2. Plans accepted: 1."));
        QVERIFY(m_user.shows("Reply 2, a repair"));
        auto& replies = m_user.find<QDialog>();
        m_user.inspect("model-replies", &replies);
        for (QAbstractButton* link : replies.findChildren<QAbstractButton*>()) {
            if (link->text().startsWith("Open "))
                link->click();
        }
        replies.close();
        m_user.waitUntil([&] { return m_user.shows("Proposed by the model small"); }, "its plan");
        m_user.inspect("model-plan");
    }

    void theKeyIsKeptNowhere()
    {
        for (const ui::JobStatus& job : m_user.session().jobs().statuses())
            QVERIFY(!job.command.contains(key) && !job.stage.contains(key));
        QSettings().sync();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(m_user.home())) {
            QVERIFY2(!entry.is_regular_file() ||
                         readBytes(entry.path()).find(key) == std::string::npos,
                     entry.path().c_str());
        }
        m_user.trigger("model.ask");
        QCOMPARE(m_user.find<QLineEdit>("Key").text(), "");
        m_user.find<QDialog>().reject();
    }

    void theMcpCommandBuildsOnlyIfAsked()
    {
        m_user.trigger("help.mcp");
        auto& command = m_user.find<QPlainTextEdit>("Command");
        QVERIFY(command.toPlainText().contains("--target-root"));
        QVERIFY(!command.toPlainText().contains("--allow-build"));
        m_user.find<QDialog>().findChild<QCheckBox*>()->setChecked(true);
        m_user.inspect("mcp", &m_user.find<QDialog>());
        m_user.click("Copy as a client's JSON");
        const auto copied = QJsonDocument::fromJson(QApplication::clipboard()->text().toUtf8());
        const QJsonArray arguments = copied["mcpServers"]["assay"]["args"].toArray();
        QVERIFY(arguments.contains("--allow-build"));
        QVERIFY(arguments.contains(ui::pathText(m_user.session().projectFolder())));
    }
};

QTEST_MAIN(ConsentTest)
#include "consent_test.moc"
