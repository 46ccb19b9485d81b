#include "ui/session/background.h"

#include <QTest>
#include <QThread>

#include <numeric>

using namespace assay;
using ui::Background;

class BackgroundTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void workRunsElsewhereAndItsValueComesBackHere()
    {
        Background background;
        QThread* worker = nullptr;
        QThread* receiver = nullptr;
        background.run(this, &QThread::currentThread, [&](QThread* thread) {
            worker = thread;
            receiver = QThread::currentThread();
        });
        QTRY_COMPARE(receiver, thread());
        QVERIFY(worker != thread());
    }

    void anErrorWithNoHandlerOfItsOwnIsAnnounced()
    {
        Background background;
        std::string said;
        connect(&background, &Background::failed, [&](const Error& error) { said = error.what(); });
        background.run(this, [] { throw std::runtime_error("no room"); }, [] { QFAIL("done"); });
        QTRY_COMPARE(said, "no room");
    }

    void nothingIsDeliveredToAContextThatIsGone()
    {
        Background background;
        bool delivered = false;
        {
            QObject context;
            background.run(&context, [] {}, [&] { delivered = true; });
        }
        QTRY_VERIFY(background.idle());
        QVERIFY(!delivered);
    }

    void writesKeepTheirOrderAndAreFinishedOnTheWayOut()
    {
        std::vector<int> expected(200);
        std::iota(expected.begin(), expected.end(), 0);
        std::vector<int> written;
        {
            Background background;
            background.inOrder(this, [] { QThread::msleep(20); }, [] {});
            for (const int number : expected)
                background.inOrder(this, [&, number] { written.push_back(number); }, [] {});
        }
        QVERIFY(written == expected);
    }
};

QTEST_GUILESS_MAIN(BackgroundTest)
#include "background_test.moc"
