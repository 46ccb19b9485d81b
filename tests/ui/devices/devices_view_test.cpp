// The window with a real sshd, adbd, Slurm and qemu. The cases share one project, and those on the
// SSH host build on each other.
#include "ui/devices/devices_view.h"

#include "tests/support/android_stand_in.h"
#include "tests/support/plan_builder.h"
#include "tests/support/slurm_cluster.h"
#include "tests/support/stand_in_ndk.h"
#include "tests/support/test_sshd.h"
#include "tests/support/written_library.h"
#include "tests/ui/support/workbench_driver.h"
#include "ui/campaigns/campaign_book.h"
#include "ui/campaigns/setup/duration_field.h"
#include "ui/campaigns/trial_strip.h"
#include "ui/devices/device_book.h"
#include "ui/devices/run_on_box.h"
#include "ui/platforms/platform_list.h"
#include "ui/theme/wording.h"

#include <QDialog>
#include <QSpinBox>

using namespace assay;
using namespace assay::test;

namespace {

constexpr auto bigEndian = "linux-s390x-glibc";

// For an input that starts with `B` it returns the first byte of a word. It reads out of bounds
// on `silent overflow`, which no fuzzer comes upon.
constexpr std::string_view orderedSource = R"(
int lib_parse(const char *text) {
    const uint32_t length = (uint32_t)strlen(text);
    if (text[0] == 'B')
        return *(const uint8_t *)&length;
    if (text[0] == 'X' && text[1] == 'Y' && text[2] == 'Z')
        return 2;
    uint32_t hash = 0;
    for (uint32_t at = 0; at < length; ++at)
        hash = hash * 31 + (uint8_t)text[at];
    if (hash == 4254142317u) {
        char *block = calloc(16, 1);
        const int beyond = ((volatile char *)block)[length + 1];
        free(block);
        return beyond;
    }
    return 0;
})";

Plan planFor(const WrittenLibrary& library)
{
    Target target = library.read().target;
    writeFile(library.folder() / "seeds/b", "Big");
    target.seedDirs = {library.folder() / "seeds"};
    const Function parse = function("int", "lib_parse", {{"const char *", "text"}}, Role::Consume,
                                    {claim::Has{"text", Property::NulTerminated}});
    Plan plan = PlanBuilder("parse")
                    .target(target)
                    .declare({parse})
                    .input("text", SliceKind::CString)
                    .body({CallBuilder("parse", parse, {value::Input{"text"}})});
    plan.functions.at("lib_parse").header = "lib.h";
    return plan;
}

} // namespace

class DevicesViewTest : public QObject {
    Q_OBJECT

    WrittenLibrary m_library{"int lib_parse(const char *text);", orderedSource};
    std::optional<TestSshd> m_sshd;
    // Asked first, since adbd is looked for in the home that the driver replaces.
    std::optional<std::string> m_whyNoAndroid = AndroidStandIn::whyUnavailable();
    WorkbenchDriver m_user;

    ui::CampaignBook& book() { return *m_user.window().findChild<ui::CampaignBook*>(); }
    const CampaignStatus& status() { return *book().status(); }
    const CampaignTrial& trial() { return status().trials.front(); }
    const ui::JobStatus& lastJob() { return m_user.session().jobs().statuses().back(); }
    QDialog& dialog() { return m_user.find<QDialog>(); }

    QString stateOf(const QString& device)
    {
        const QWidget* card = m_user.shown<QWidget>(device);
        return card ? card->accessibleDescription() : "not listed";
    }

    void addHost(const QString& name)
    {
        m_user.click("Add SSH host…");
        m_user.enter("Host", name);
        m_user.click("Add and probe");
        m_user.settle();
    }

    // As a user does: it is opening the list that looks for devices.
    void runOn(const QString& device, const QWidget& within)
    {
        auto* box = within.findChild<ui::RunOnBox*>();
        box->showPopup();
        m_user.waitUntil([&] { return box->findText(device) >= 0; }, device + " to be offered");
        box->view()->setCurrentIndex(box->model()->index(box->findText(device), 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
    }

    void tick(const QString& platform)
    {
        auto& list = m_user.find<ui::PlatformList>();
        m_user.waitUntil([&] { return rowWith(list, platform).isValid(); }, platform);
        list.findItems(platform, Qt::MatchExactly).front()->setCheckState(0, Qt::Checked);
    }

    bool canRun(const std::string& platform)
    {
        return std::ranges::any_of(m_user.session().devices().platforms(), [&](const auto& row) {
            return row.platform.id == platform && row.readiness == Readiness::Ready;
        });
    }

    void startCampaign(const QString& device, int trials, double seconds)
    {
        m_user.trigger("campaigns.new");
        auto& fuzzers = m_user.find<QTreeWidget>("Fuzzers");
        fuzzers.findItems("aflplusplus", Qt::MatchExactly).front()->setCheckState(0, Qt::Unchecked);
        runOn(device, dialog());
        m_user.find<QSpinBox>("Repetitions").setValue(trials);
        m_user.find<ui::DurationField>("Time of a trial").setSeconds(seconds);
        m_user.find<ui::DurationField>("Snapshot every").setSeconds(1);
        m_user.inspect("new-campaign", &dialog());
        m_user.click("Start campaign");
        m_user.waitForJobs();
        waitFor([&] { return status().campaign.spec.device == device.toStdString(); });
    }

    // A campaign is no job of the window's, so the driver would give up on it too soon.
    void waitFor(const std::function<bool()>& holds)
    {
        const auto isOver = [&] { return book().status() && holds(); };
        if (!QTest::qWaitFor(isOver, patience / 2))
            throw std::runtime_error("Waited in vain for the campaign");
    }

    void stopAnyCampaign()
    {
        if (book().status() && status().campaign.state == CampaignState::Running)
            stopCampaign(book().place(), m_user.session().backends(), {});
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (TestSshd::isInstalled())
            m_sshd.emplace();
        m_user.openProjectWith({planFor(m_library)});
    }

    void cleanup() // either would outlive a case that fails
    {
        for (QDialog* open : m_user.window().findChildren<QDialog*>())
            open->close();
        stopAnyCampaign();
    }

    void nothingIsProbedUntilTheViewIsShown()
    {
        QCOMPARE(m_user.session().devices().device({})->status.state, DeviceState::Unknown);
        m_user.press(QKeySequence("Ctrl+9"));
        QCOMPARE(m_user.shownView(), "devices");
        QTRY_COMPARE_WITH_TIMEOUT(stateOf("This machine"), "Ready", patience);
        QVERIFY(m_user.shows("Work runs here"));
        m_user.inspect("devices-alone");
    }

    void theMatrixTellsHowEachPlatformWasTested()
    {
        m_user.openTab("Platforms");
        auto& matrix = m_user.find<QTreeWidget>("Platform matrix");
        QTRY_COMPARE_WITH_TIMEOUT(matrix.topLevelItemCount(), std::ssize(allPlatforms()), patience);
        const auto supportOf = [&](const QString& id) {
            return rowWith(matrix, id).siblingAtColumn(1).data().toString();
        };
        QCOMPARE(supportOf("linux-x86_64-glibc"), "run for real");
        QCOMPARE(supportOf(bigEndian), "emulated");
        QCOMPARE(supportOf("tvos-arm64-device"), "not supported");
        m_user.clickRow(matrix, rowWith(matrix, "windows-x86_64-mingw"));
        QVERIFY(m_user.shows("Wine"));
        m_user.inspect("matrix");
        m_user.openTab("Devices");
    }

    void hostsAreAddedShownAsTheyAnswerAndForgotten()
    {
        if (!m_sshd)
            QSKIP("openssh-server is not installed");
        addHost("-oProxyCommand=true");
        QVERIFY(m_user.shows("-oProxyCommand=true"));
        m_user.inspect("add-host", &dialog());
        dialog().reject();

        for (const char* host : {"board", "impostor", "ssh:locked"})
            addHost(host);
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(TestSshd::device), "Ready", patience);
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(TestSshd::withWrongHostKey), "Untrusted", patience);
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(TestSshd::withWrongUserKey), "Unauthorised", patience);
        QVERIFY(!m_user.shown<QAbstractButton>("Run on ssh:impostor"));
        m_user.click("Run on ssh:board");
        QCOMPARE(m_user.find<ui::RunOnBox>().currentText(), TestSshd::device);
        m_user.click("Forget ssh:impostor");
        m_user.inspect("devices");
        m_user.click("Run on this machine");
        m_user.click("Forget ssh:locked");
        QTRY_COMPARE(stateOf(TestSshd::withWrongUserKey), "not listed");
        QCOMPARE(stateOf(TestSshd::withWrongHostKey), "not listed");
    }

    void aCampaignOnAHostOutlastsACutLink()
    {
        if (!m_sshd)
            QSKIP("openssh-server is not installed");
        startCampaign(TestSshd::device, 1, 600);
        waitFor([&] { return trial().latest && trial().latest->corpusFiles > 2; });
        QVERIFY(m_user.shows("on ssh:board"));

        m_sshd->cut();
        waitFor([&] { return trial().state == TrialState::Lost; });
        QVERIFY(m_user.shows("ssh:board is lost"));
        const Snapshot gathered = *trial().latest;
        QVERIFY(gathered.coverage->branches > 0);
        m_user.inspect("campaign-lost");
        m_user.click("Show Devices");
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(TestSshd::device), "Lost", patience);
        m_user.inspect("devices-lost");

        m_sshd->restore();
        m_user.click("Probe ssh:board");
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(TestSshd::device), "Ready", patience);
        m_user.showView("campaigns");
        waitFor([&] {
            return trial().state == TrialState::Running &&
                   trial().latest->executions > gathered.executions;
        });
        QVERIFY(!m_user.shows("is lost"));
        QVERIFY(trial().latest->coverage->branches >= gathered.coverage->branches);
        m_user.inspect("campaign-resumed");
    }

    void eachPlatformsRunIsOnTheCertificate()
    {
        if (!m_sshd || !canRun(bigEndian))
            QSKIP("openssh-server, qemu-user or gcc-s390x-linux-gnu is not installed");
        const QString host =
            ui::toQString(m_user.session().devices().device(TestSshd::device)->status.platform) +
            "@ssh:board";
        m_user.showView("certificate");
        m_user.trigger("platforms.certify");
        tick(host);
        tick(bigEndian);
        m_user.find<QSpinBox>("Fuzz for").setValue(1);
        m_user.inspect("certify-where", &dialog());
        m_user.click("Start certifying");
        m_user.waitForJobs();
        QVERIFY2(lastJob().command.contains(bigEndian), qPrintable(lastJob().command));
        QTRY_VERIFY2(m_user.shows(host), qPrintable(lastJob().stage));
        QVERIFY(m_user.shows("emulated by qemu-s390x"));
        m_user.inspect("certificate");
        m_user.click("Platforms: 2 passed, 1 failed");
        m_user.inspect("certificate-platforms");
    }

    void theDifferentialShowsWhatDiffersAndWhy()
    {
        if (!canRun(bigEndian))
            QSKIP("qemu-user or gcc-s390x-linux-gnu is not installed");
        m_user.trigger("platforms.differential");
        tick(bigEndian);
        m_user.click("Run the differential");
        m_user.settle();
        m_user.waitForJobs();
        QVERIFY2(m_user.shows("byte order"), qPrintable(lastJob().stage));
        m_user.inspect("differential", &dialog());
        m_user.click("Try it here");
        QCOMPARE(m_user.shownView(), "plans");
        m_user.session().jobs().cancelAll();
        m_user.waitForJobs();
    }

    void aPhoneComesAndGoesAndItsAppsCrashLeadsToFindings()
    {
        if (m_whyNoAndroid)
            QSKIP(m_whyNoAndroid->c_str());
        m_user.showView("devices");
        const AndroidStandIn phone;
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(phone.name), "Ready", patience);
        phone.unplug();
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(phone.name), "Lost", patience);
        phone.plug();
        QTRY_COMPARE_WITH_TIMEOUT(stateOf(phone.name), "Ready", patience);
        m_user.inspect("devices-phone");

        writeFile(m_user.home() / "pictures/crashes.png", "N");
        writeFile(m_user.home() / "pictures/opens.png", "fine");
        m_user.trigger("devices.app");
        m_user.enter("App", phone.app);
        m_user.enter("Files", "~/pictures");
        m_user.find<QSpinBox>("Watch each for").setValue(1);
        m_user.click("Open the files");
        m_user.waitForJobs();
        QVERIFY2(m_user.shows("Findings: 1."), qPrintable(lastJob().stage));
        m_user.inspect("app", &dialog());
        for (QAbstractButton* link : dialog().findChildren<QAbstractButton*>()) {
            if (link->text().endsWith("in Findings"))
                link->click();
        }
        QCOMPARE(m_user.shownView(), "findings");
        m_user.inspect("app-finding");
    }

    void aPhoneShowsAFaultThatOnlyItsSanitizerSees()
    {
        if (m_whyNoAndroid)
            QSKIP(m_whyNoAndroid->c_str());
        const AndroidStandIn phone;
        const StandInNdk ndk;
        writeFile(m_user.home() / "texts/harmless", "fine");
        writeFile(m_user.home() / "texts/silent", "silent overflow");
        m_user.trigger("platforms.phone");
        m_user.enter("Inputs", "~/texts");
        m_user.click("Run both builds");
        m_user.waitForJobs();
        QCOMPARE(lastJob().stage, "Inputs: 2. Faults with sanitizers: 1. Faults without: 0.");
        QVERIFY(lastJob().command.startsWith("assay run-on-device"));
        QVERIFY(m_user.shows("Faults without: 0."));
        m_user.inspect("phone-run", &dialog());
    }

    void fourTrialsOnSlurmAreFollowedLive()
    {
        if (const std::string why = SlurmCluster::whyUnavailable(); !why.empty())
            QSKIP(why.c_str());
        const SlurmCluster slurm;
        const auto beforeSlurmGoes = qScopeGuard([this] { stopAnyCampaign(); });
        startCampaign("slurm:main", 4, 600);
        waitFor([&] {
            return std::ranges::all_of(status().trials, [](const CampaignTrial& each) {
                return each.latest && each.latest->executions > 0;
            });
        });
        QCOMPARE(m_user.find<ui::TrialStrip>().accessibleDescription(), "4 running");
        QCOMPARE(std::ranges::count(slurm.jobsThatAre("RUNNING"), '\n'), 4);
        m_user.inspect("campaign-slurm");
        m_user.showView("devices");
        QTRY_COMPARE_WITH_TIMEOUT(stateOf("slurm:urgent"), "Ready", patience);
        m_user.inspect("devices-slurm");
        m_user.showView("campaigns");
        stopAnyCampaign();
        waitFor([&] { return status().campaign.state == CampaignState::Stopped; });
    }
};

QTEST_MAIN(DevicesViewTest)
#include "devices_view_test.moc"
